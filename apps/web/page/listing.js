// The table of a folder's models.
import { byId, counted, element } from "../../viewer/src/dom.js";
import { countOf } from "./findings.js";
import { folderOf, formatOf, isValidated, nameOf, ranOutOfMemory } from "./models.js";
import { downloadReport, repair, showResult } from "./results.js";
import { perform } from "./tasks.js";
import { toneOf } from "./verdicts.js";

/** @import {Diagnostic} from "../api/index.js" */
/** @import {Workspace} from "./models.js" */

/** @param {number} bytes */
const sizeText = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

export class Listing {
  #workspace;
  #scope = new AbortController();
  /** @type {Map<string, HTMLTableRowElement>} */
  #rows = new Map();
  #validated;

  /**
   * @param {Workspace} workspace
   * @param {string[]} paths
   * @param {(path: string) => void} onChoice
   */
  constructor(workspace, paths, onChoice) {
    this.#workspace = workspace;
    this.paths = paths;
    const validated = (this.#validated = paths.filter((path) => isValidated(path) && workspace.fits(path)));
    for (const path of paths) {
      const button = Object.assign(
        element("button", "", element("small", "", folderOf(path)), nameOf(path)),
        { onclick: () => onChoice(path) },
      );
      const cells = [
        workspace.fits(path) ? "not checked" : "too large",
        "",
        "",
        sizeText(workspace.sizeOf(path)),
      ];
      const name = Object.assign(element("th", "", button), { scope: "row" });
      this.#rows.set(path, element("tr", "", name, ...cells.map((text) => element("td", "", text))));
    }
    byId("rows").replaceChildren(...this.#rows.values());
    byId("listing-title").textContent = counted(paths.length, "model");
    byId("listing-result").hidden = true;
    byId("listing").hidden = false;

    const { signal } = this.#scope;
    const repairable = validated.filter((path) => formatOf(path) === "COLLADA");
    byId("repair-all").hidden = repairable.length === 0;
    byId("repair-all").onclick = () =>
      perform(`Repairing ${counted(repairable.length, "file")}`, signal, async (watching) =>
        showResult(byId("listing-result"), await repair(workspace, repairable, watching)),
      );
    for (const format of /** @type {const} */ (["json", "sarif"])) {
      byId(`all-${format}`).hidden = validated.length === 0;
      byId(`all-${format}`).onclick = () =>
        perform("Writing the report", signal, (watching) =>
          downloadReport(workspace, validated, format, watching),
        );
    }
  }

  async check() {
    const paths = this.#validated;
    if (paths.length === 0) return;
    await perform(`Checking ${counted(paths.length, "file")}`, this.#scope.signal, async (watching) => {
      const { files } = await this.#workspace.validate(paths, watching);
      files.forEach(({ diagnostics }, index) => this.record(paths[index], diagnostics));
      const invalid = files.filter(({ valid, diagnostics }) => !valid && !ranOutOfMemory(diagnostics)).length;
      const valid = files.filter(({ valid }) => valid).length;
      byId("listing-title").textContent =
        `${counted(this.#rows.size, "model")}: ${valid} valid, ${invalid} not valid`;
    });
  }

  /** @type {(path: string, diagnostics: Diagnostic[]) => void} */
  record(path, diagnostics) {
    const [, verdict, errors, warnings] = this.#rows.get(path)?.cells ?? [];
    if (ranOutOfMemory(diagnostics)) return verdict.replaceChildren("too large");
    const tone = toneOf(diagnostics);
    const [good, bad] = isValidated(path) ? ["valid", "not valid"] : ["loads", "does not load"];
    verdict.replaceChildren(element("span", `badge ${tone}`, tone === "error" ? bad : good));
    errors.textContent = String(countOf(diagnostics, "error"));
    warnings.textContent = String(countOf(diagnostics, "warning"));
  }

  /** @param {string} chosen */
  mark(chosen) {
    for (const [path, row] of this.#rows) row.ariaCurrent = String(path === chosen);
  }

  close() {
    this.#scope.abort();
    byId("listing").hidden = true;
  }
}
