// Repairing, converting and reporting, and the downloads that come of them.
import { counted, element } from "../../viewer/src/dom.js";
import { findingGroups } from "./findings.js";
import { nameOf, ranOutOfMemory, stemOf } from "./models.js";
import { tooLarge } from "./tasks.js";
import { zip } from "./zips.js";

/** @import {ConvertOptions, OutputFile, Report} from "../api/index.js" */
/** @import {Workspace} from "./models.js" */
/** @import {Watching} from "./tasks.js" */

/** @typedef {{label: string, extension: string, flags?: ConvertOptions}} Target */

/** @type {Target[]} */
export const TARGETS = [
  { label: "glTF (.glb)", extension: "glb" },
  { label: "COLLADA 1.4 (.dae)", extension: "dae", flags: { collada: "1.4" } },
  { label: "COLLADA 1.5 (.dae)", extension: "dae", flags: { collada: "1.5" } },
  { label: "COLLADA archive (.zae)", extension: "zae" },
  { label: "Wavefront (.obj)", extension: "obj" },
  { label: "STL (.stl)", extension: "stl" },
  { label: "URDF (.urdf)", extension: "urdf" },
  { label: "MuJoCo (.xml)", extension: "xml" },
  { label: "Web page (.html)", extension: "html" },
];
const MOST_DIFF_LINES = 1000;
const LONGEST_DIFF_LINE = 400;
const DOWNLOAD_MILLISECONDS = 60_000;

/** @param {Uint8Array | string} content */
export const blobOf = (content, type = "application/octet-stream") =>
  new Blob([/** @type {BlobPart} */ (content)], { type });

/** @type {(name: string, content: Blob) => void} */
function download(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(element("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/**
 * @param {OutputFile[]} files Several become a zip.
 * @param {string} zipName
 * @param {AbortSignal} signal
 */
async function downloadButton(files, zipName, signal) {
  const [name, content] =
    files.length === 1
      ? [nameOf(files[0].path), blobOf(files[0].bytes)]
      : [zipName, await zip(files, signal)];
  return Object.assign(element("button", "main", `Download ${name}`), {
    onclick: () => download(name, content),
  });
}

/** @type {(title: string, ...actions: Node[]) => HTMLElement} */
const heading = (title, ...actions) => element("div", "heading", element("h3", "", title), ...actions);

/** @param {string} diff */
function diffBox(diff) {
  const lines = diff.trimEnd().split(/\r?\n/);
  const kindOf = (/** @type {string} */ line) =>
    /^(---|\+\+\+|@@) /.test(line) ? "span" : line[0] === "+" ? "ins" : line[0] === "-" ? "del" : "div";
  const rows = lines
    .slice(0, MOST_DIFF_LINES)
    .map((line) =>
      element(
        kindOf(line),
        "",
        line.length > LONGEST_DIFF_LINE ? `${line.slice(0, LONGEST_DIFF_LINE)} …` : line,
      ),
    );
  if (lines.length > rows.length)
    rows.push(element("span", "", `… and ${counted(lines.length - rows.length, "more line")}`));
  return Object.assign(element("div", "diff", ...rows), {
    tabIndex: 0,
    role: "region",
    ariaLabel: "The changes",
  });
}

/** @type {(workspace: Workspace, paths: string[], watching: Watching) => Promise<Node[]>} */
export async function repair(workspace, paths, watching) {
  const { stdout, outputs } = await workspace.run(["fix", "--in-place", "--format=json"], paths, watching);
  const { files, diagnostics: general } = /** @type {Report} */ (JSON.parse(stdout));
  const diagnostics = [...files.flatMap((file) => file.diagnostics), ...general];
  const path = paths.length === 1 ? paths[0] : "";
  if (path && ranOutOfMemory(diagnostics)) throw tooLarge(nameOf(path));
  const failed = files.filter((file) => file.diagnostics.some(({ severity }) => severity === "error")).length;
  const groups = findingGroups(diagnostics, path, "error");
  const failure = `${path ? "This file has" : counted(failed, "file") + (failed === 1 ? " has" : " have")} a fault with no clear repair`;
  if (outputs.length === 0)
    return [heading(failed > 0 ? failure : "There is nothing that daekit would change"), ...groups];
  const { stdout: diff } = await workspace.run(
    ["fix", "--diff"],
    outputs.map((file) => file.path),
    watching,
  );
  const title = path
    ? "The file is mended"
    : `Mended ${counted(outputs.length, "file")}${failed > 0 ? `; ${failure}` : ""}`;
  return [
    heading(title, await downloadButton(outputs, "mended.zip", watching.signal)),
    diffBox(diff),
    ...groups,
  ];
}

/**
 * Starts the download too.
 * @type {(workspace: Workspace, path: string, target: Target, watching: Watching) => Promise<Node[]>}
 */
export async function convert(workspace, path, { label, extension, flags = {} }, watching) {
  const { written, ofLoading, ofWriting, outputs } = await workspace.convert(
    path,
    `${stemOf(path)}.${extension}`,
    flags,
    watching,
  );
  if (!written)
    return [
      heading(`It cannot be converted to ${label}`),
      ...findingGroups([...ofLoading, ...ofWriting], path, "error"),
    ];
  const button = await downloadButton(outputs, `${stemOf(path)}-${extension}.zip`, watching.signal);
  button.click();
  /** @type {(title: string, groups: Node[]) => Node[]} */
  const part = (title, groups) => (groups.length > 0 ? [element("h4", "", title), ...groups] : []);
  const remarks = [
    ...part("Left out or changed for this format", findingGroups(ofWriting, "", "note")),
    ...part("Left out or mended while loading", findingGroups(ofLoading, path, "error")),
  ];
  const title = `Converted to ${label}${outputs.length > 1 ? `, in ${outputs.length} files` : ""}`;
  return [
    heading(title, button),
    ...(remarks.length > 0 ? remarks : [element("p", "", "Nothing was left out.")]),
  ];
}

/** @type {(workspace: Workspace, paths: string[], format: "json" | "sarif", watching: Watching) => Promise<void>} */
export async function downloadReport(workspace, paths, format, watching) {
  const { stdout } = await workspace.run(["validate", `--format=${format}`], paths, watching);
  download(`${paths.length === 1 ? `${stemOf(paths[0])}-` : ""}report.${format}`, blobOf(stdout));
}

/**
 * @param {HTMLElement} box
 * @param {Node[]} content It starts with a heading.
 */
export function showResult(box, content) {
  const close = element("button", "", "Close");
  close.onclick = () => {
    box.hidden = true;
    box.parentElement?.querySelector("button")?.focus();
  };
  box.replaceChildren(...content);
  box.firstElementChild?.append(close);
  box.hidden = false;
  box.focus();
}
