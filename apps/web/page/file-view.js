// One model: its verdict, findings and picture, and what can be done with it.
import { byId, element, selectById } from "../../viewer/src/dom.js";
import { findingGroups } from "./findings.js";
import { showMissing } from "./missing.js";
import { formatOf, isValidated, nameOf, ranOutOfMemory, stemOf } from "./models.js";
import { blobOf, convert, downloadReport, repair, showResult, TARGETS } from "./results.js";
import { perform, Refusal, tooLarge } from "./tasks.js";
import { wordsForLoading, wordsForVerdict } from "./verdicts.js";

/** @import {Diagnostic} from "../api/index.js" */
/** @import {Workspace} from "./models.js" */
/** @import {Watching} from "./tasks.js" */

const MOST_VIEWER_BYTES = 300e6;

export class FileView {
  #workspace;
  #scope = new AbortController();
  /** @type {Diagnostic[]} */
  ofLoading = [];

  /**
   * @param {Workspace} workspace
   * @param {string} path
   */
  constructor(workspace, path) {
    this.#workspace = workspace;
    this.path = path;
    const name = nameOf(path);
    /** @type {(id: string, label: string, work: (watching: Watching) => Promise<Node[] | void>) => unknown} */
    const offer = (id, label, work) =>
      (byId(id).onclick = () =>
        perform(label, this.#scope.signal, async (watching) => {
          const result = await work(watching);
          watching.signal.throwIfAborted();
          if (result) showResult(byId("result"), result);
        }));
    offer("repair", `Repairing ${name}`, (watching) => repair(workspace, [path], watching));
    offer("convert", `Converting ${name}`, (watching) =>
      convert(workspace, path, TARGETS[selectById("format").selectedIndex], watching),
    );
    for (const format of /** @type {const} */ (["json", "sarif"]))
      offer(format, "Writing the report", (watching) => downloadReport(workspace, [path], format, watching));
    selectById("format").replaceChildren(...TARGETS.map(({ label }) => new Option(label)));
    selectById("format").selectedIndex = formatOf(path) === "glTF" ? 1 : 0;
    byId("repair").hidden = formatOf(path) !== "COLLADA";
    byId("reports").hidden = !isValidated(path);
  }

  /** @param {(diagnostics: Diagnostic[]) => void} onVerdict */
  async open(onVerdict) {
    const [path, name] = [this.path, nameOf(this.path)];
    byId("file").hidden = false;
    for (const id of ["result", "missing", "model", "file-actions"]) byId(id).hidden = true;
    this.#show({ tone: "pending", title: name, meaning: "Checking…" }, []);
    /** @param {string} meaning */
    const giveUp = (meaning) =>
      this.#show({ tone: "pending", title: `${name} was not checked`, meaning }, []);
    let hasVerdict = false;
    /** @type {(wording: import("./verdicts.js").Wording, diagnostics: Diagnostic[]) => void} */
    const judge = (wording, diagnostics) => {
      hasVerdict = true;
      byId("file-actions").hidden = false;
      this.#show(wording, diagnostics);
      onVerdict(diagnostics);
    };

    /** @param {Watching} watching */
    const check = async (watching) => {
      const [verdict] = (await this.#workspace.validate([path], watching)).files;
      if (ranOutOfMemory(verdict.diagnostics)) throw tooLarge(name);
      judge(wordsForVerdict(path, verdict), verdict.diagnostics);
    };
    /** @param {Watching} watching */
    const load = async (watching) => {
      if (hasVerdict) this.#sayOfModel("Loading the model…");
      const { written, ofLoading, ofWriting, outputs } = await this.#workspace.convert(
        path,
        `${stemOf(path)}.html`,
        {},
        watching,
      );
      if (!hasVerdict) judge(wordsForLoading(path, ofLoading), ofLoading);
      this.ofLoading = ofLoading;
      showMissing(ofLoading);
      const cause = [...ofLoading, ...ofWriting].find(({ severity }) => severity === "error");
      if (!written) throw new Refusal(`The model cannot be shown: ${cause?.message}`);
      if (outputs[0].bytes.length > MOST_VIEWER_BYTES)
        throw new Refusal("The model is too large to show here. It can still be converted.");
      this.#showModel(outputs[0].bytes);
    };
    if (isValidated(path)) await perform(`Checking ${name}`, this.#scope.signal, check, giveUp);
    if (hasVerdict || !isValidated(path))
      await perform(`Loading ${name}`, this.#scope.signal, load, (text) =>
        hasVerdict ? this.#sayOfModel(text) : giveUp(text),
      );
  }

  /** Ends its work, and frees the model. */
  close() {
    this.#scope.abort();
    byId("file").hidden = true;
    byId("model").replaceChildren();
  }

  /** @type {(wording: import("./verdicts.js").Wording, diagnostics: Diagnostic[]) => void} */
  #show({ tone, title, meaning }, diagnostics) {
    byId("summary").dataset.tone = tone;
    byId("verdict").textContent = title;
    byId("meaning").textContent = meaning;
    byId("repair").className = tone === "error" ? "main" : "";
    byId("findings").replaceChildren(
      ...findingGroups(diagnostics, this.path, tone === "good" ? "note" : "warning"),
    );
  }

  /** @param {string} text */
  #sayOfModel(text) {
    byId("model").hidden = false;
    byId("model").replaceChildren(element("p", "", text));
  }

  /** @param {Uint8Array} page */
  #showModel(page) {
    const frame = element("iframe", "");
    frame.sandbox.add("allow-scripts");
    frame.title = `${nameOf(this.path)} in 3D`;
    frame.src = URL.createObjectURL(blobOf(page, "text/html"));
    this.#scope.signal.addEventListener("abort", () => URL.revokeObjectURL(frame.src));
    byId("model").hidden = false;
    byId("model").replaceChildren(frame);
  }
}
