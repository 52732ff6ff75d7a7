// The page's requests to `daekit serve`, which docs/reference/serving.md describes.

/** @import {Diagnostic} from "./model.js" */

/** @typedef {{error?: string, diagnostics?: Diagnostic[], value?: number, arrived?: boolean}} Answer */
/** @typedef {{path: string, body: object, onAnswer: (answer: Answer) => void}} Request */

export const NO_SERVER = "The server does not answer.";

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

  async #empty() {
    this.#isBusy = true;
    for (const [topic, { path, body, onAnswer }] of this.#waiting) {
      this.#waiting.delete(topic);
      const sent = fetch(path, { method: "POST", body: JSON.stringify(body) });
      onAnswer(await sent.then((response) => response.json()).catch(() => ({ error: NO_SERVER })));
    }
    this.#isBusy = false;
  }
}
