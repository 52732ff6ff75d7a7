// The page's requests to `daekit serve`, which docs/reference/serving.md describes.
import { byId, say } from "./dom.js";

/** @import {Stop} from "./mechanism.js" */
/** @import {Diagnostic} from "./model.js" */

/** @typedef {{error?: string, diagnostics?: Diagnostic[], value?: number, stop?: Stop, world?: number}} Answer */

/**
 * Without a path, it only waits for its turn. There is no answer if the server is gone.
 * @typedef {{path?: string, body?: object, onAnswer?: (answer?: Answer) => void}} Request
 */

const STOPPED = "The server has stopped. If you start it again, open the new address that it prints.";
const RESTARTED = "The server was started again. Open the new address that it has printed.";

/** @param {string} message About the file or the server. Empty if all is well. */
export const showTrouble = (message) => (byId("trouble").textContent = message);

/**
 * As `fetch`. If the server is gone, it says so in one place, and gives nothing.
 * @param {string} path
 * @param {RequestInit} [settings]
 */
export async function ask(path, settings) {
  const response = await fetch(path, settings).catch(() => undefined);
  if (response && response.status !== 403) return response;
  showTrouble(response ? RESTARTED : STOPPED);
  say("");
  return undefined;
}

/**
 * The first error, with its place.
 * @param {Answer} answer
 */
export function faultOf({ error = "", diagnostics = [] }) {
  const first = diagnostics.find(({ severity }) => severity === "error");
  if (!first) return error;
  return first.line > 0 ? `${first.file.split("/").at(-1)}:${first.line}: ${first.message}` : first.message;
}

/** Posts one request at a time, so that they arrive in their order. */
export class Outbox {
  /** @type {Map<unknown, Request>} */
  #waiting = new Map();
  #isBusy = false;

  /**
   * @param {Request} request
   * @param {unknown} topic It takes the place of a request on this topic that still waits.
   */
  post(request, topic = request) {
    this.#waiting.set(topic, request);
    if (!this.#isBusy) void this.#empty();
  }

  /** Waits until all that has been posted so far is answered. */
  async drained() {
    await new Promise((onAnswer) => this.post({ onAnswer }));
  }

  async #empty() {
    this.#isBusy = true;
    for (const [topic, { path, body, onAnswer }] of this.#waiting) {
      this.#waiting.delete(topic);
      const response = path ? await ask(path, { method: "POST", body: JSON.stringify(body) }) : undefined;
      const answer = await response?.json().catch(() => undefined);
      onAnswer?.(answer);
    }
    this.#isBusy = false;
  }
}
