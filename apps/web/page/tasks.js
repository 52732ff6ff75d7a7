// Work that takes time, each piece with its progress and a Cancel button.
import { byId, element } from "../../viewer/src/dom.js";
import { STAGES } from "../runtime/messages.js";

/** @import {Progress} from "../api/index.js" */

/** @typedef {{signal: AbortSignal, onProgress: (progress: Progress) => void}} Watching */

/** A failure whose message is written for the page. */
export class Refusal extends Error {}

/** @param {string} name */
export const tooLarge = (name) =>
  new Refusal(`${name} is too large for a browser. The native daekit program takes files of up to 4 GiB.`);

/** @param {string} message Empty to say nothing. */
export function complain(message) {
  const trouble = byId("trouble");
  trouble.textContent = message;
  if (message) trouble.scrollIntoView({ block: "nearest" });
}

/** @param {Progress} progress */
const shareDone = ({ stage, done, filesDone, files }) =>
  (filesDone + (STAGES.indexOf(stage) + done) / STAGES.length) / files;

/**
 * Shows a failure, and never rejects.
 * @param {string} label
 * @param {AbortSignal} scope It ends the work without a word.
 * @param {(watching: Watching) => Promise<void>} work
 * @param {(message: string) => void} [onFailure] It is told of a cancellation too.
 */
export async function perform(label, scope, work, onFailure) {
  if (scope.aborted) return;
  const stop = new AbortController();
  const cancel = () => stop.abort();
  scope.addEventListener("abort", cancel);
  const bar = Object.assign(element("progress", ""), { ariaLabel: label });
  const button = Object.assign(element("button", "", "Cancel"), { onclick: cancel });
  const row = element("li", "card", element("span", "", label), bar, button);
  byId("tasks").append(row);
  const focused = document.activeElement;
  try {
    await work({
      signal: stop.signal,
      onProgress: (progress) => (bar.value = Math.max(bar.value, shareDone(progress))),
    });
  } catch (error) {
    if (scope.aborted) return;
    const cause = error instanceof Error ? error.message : String(error);
    if (stop.signal.aborted) onFailure?.(`${label} was cancelled.`);
    else (onFailure ?? complain)(error instanceof Refusal ? cause : `${label} failed: ${cause}`);
  } finally {
    scope.removeEventListener("abort", cancel);
    if (document.activeElement === button && focused instanceof HTMLElement) focused.focus();
    row.remove();
  }
}
