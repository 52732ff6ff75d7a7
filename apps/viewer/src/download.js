// The download of a served model.
import { byId, element, selectById } from "./dom.js";
import { ask, faultOf } from "./server.js";

/** @import {Diagnostic} from "./model.js" */

const MODEL_FORMATS = ["glb", "dae", "zae", "obj", "stl", "urdf", "mjcf", "html"];
const ENTITY_FORMATS = ["xml", "json"];

/** @param {Pick<Diagnostic, "severity" | "message">[]} findings Of the last download. */
function show(findings) {
  const items = findings.map(({ severity, message }) =>
    element("li", "", element("b", severity, severity), ` ${message}`),
  );
  byId("exported").replaceChildren(...items);
  items[0]?.scrollIntoView({ block: "nearest" });
}

/** @param {boolean} isEntity Whether the recipe makes one that is no linkage. */
export function offerFormats(isEntity) {
  const formats = isEntity ? ENTITY_FORMATS : MODEL_FORMATS;
  const list = selectById("format");
  if (!formats.includes(list.value)) list.replaceChildren(...formats.map((format) => new Option(format)));
}

/** @param {Promise<boolean>} isBuilt Whether the server has built what the page shows. */
export async function download(isBuilt) {
  show([]);
  if (!(await isBuilt))
    return show([{ severity: "error", message: "Nothing was downloaded, as the form is not built." }]);
  const response = await ask(`download?format=${selectById("format").value}`);
  if (!response) return;
  if (!response.ok) return show([{ severity: "error", message: faultOf(await response.json()) }]);
  const { diagnostics, more } = JSON.parse(decodeURIComponent(response.headers.get("Daekit-Findings") ?? ""));
  const rest = { severity: "note", message: `The server's terminal has ${more} more.` };
  const link = element("a", "");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition")?.split('"')[1] ?? "");
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  URL.revokeObjectURL(link.href);
  show(more > 0 ? [...diagnostics, rest] : diagnostics);
}
