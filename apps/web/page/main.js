// Starts the page, and takes in files. When it is ready, the body's `data-state` is "ready", or else "failed".
import { byId, inputById } from "../../viewer/src/dom.js";
import { prepare } from "./daekit.js";
import { FileView } from "./file-view.js";
import { gather, itemsOf } from "./intake.js";
import { Listing } from "./listing.js";
import { fitToMissing, inPackages } from "./missing.js";
import { formatOf, isValidated, modelsIn, Workspace } from "./models.js";
import { complain, perform, Refusal } from "./tasks.js";

/** @type {Workspace} */
let workspace;
/** @type {Listing | undefined} */
let listing;
/** @type {FileView | undefined} */
let view;
let intake = new AbortController();

/** @param {string} path */
function choose(path) {
  view?.close();
  view = new FileView(workspace, path);
  listing?.mark(path);
  // A robot's row leaves out what the rows of its meshes say.
  view.open((diagnostics) => isValidated(path) || listing?.record(path, diagnostics));
}

/**
 * @param {string[]} models
 * @param {string} chosen
 */
function show(models, chosen, notice = "") {
  byId("notice").textContent = notice;
  listing?.close();
  /** @param {string} path */
  function onChoice(path) {
    choose(path);
    byId("verdict").focus();
  }
  listing = models.length > 1 ? new Listing(workspace, models, onChoice) : undefined;
  listing?.check();
  document.body.classList.add("in-use");
  choose(chosen);
  scrollTo(0, 0);
}

/**
 * Files among which there is no model are added to the one on show.
 * @param {(File | FileSystemEntry)[]} items
 * @param {boolean} adds
 */
function take(items, adds) {
  if (items.length === 0) return;
  complain("");
  intake.abort();
  intake = new AbortController();
  perform("Reading the files", intake.signal, async ({ signal }) => {
    const files = await gather(items, signal);
    signal.throwIfAborted();
    const models = modelsIn(files);
    if (view && (adds || (models.length === 0 && !byId("missing").hidden))) {
      const fitted = fitToMissing(files, view.ofLoading);
      const urdf = formatOf(view.path) === "URDF" ? workspace.files.get(view.path) : undefined;
      workspace.add(urdf ? await inPackages(fitted.files, urdf) : fitted.files, view.path);
      return show(listing?.paths ?? [], view.path, fitted.notice);
    }
    // The content tells what a single file is.
    const [first] = models.length === 0 && files.size === 1 ? files.keys() : models;
    if (first === undefined)
      throw new Refusal(
        "There is no model among these files. daekit opens .dae, .zae, .kmz, .urdf, .gltf, .glb, .obj and .stl.",
      );
    workspace = new Workspace(files);
    show(models, first);
  });
}

function listenForDrops() {
  /** @param {DragEvent} event */
  const isOnMissing = ({ target }) => target instanceof Node && byId("missing").contains(target);
  let leaving = 0;
  /** @param {"adds" | "opens"} effect */
  function expect(effect) {
    document.body.dataset.drop = effect;
    // There is no one event for leaving the window.
    clearTimeout(leaving);
    leaving = window.setTimeout(() => delete document.body.dataset.drop, 600);
  }
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    expect(isOnMissing(event) ? "adds" : "opens");
  });
  addEventListener("message", ({ data }) => data === "dragover" && expect("opens"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    delete document.body.dataset.drop;
    if (event.dataTransfer) take(itemsOf(event.dataTransfer), isOnMissing(event));
  });
}

function start() {
  for (const [button, id] of Object.entries({
    "pick-files": "files",
    "pick-folder": "folder",
    "add-files": "more-files",
  })) {
    const input = inputById(id);
    byId(button).onclick = () => input.click();
    input.onchange = () => {
      take([...(input.files ?? [])], id === "more-files");
      input.value = ""; // The same file may be picked again.
    };
  }
  byId("example").onclick = () => take([new File([BUILT.example.text], BUILT.example.name)], false);
  for (const button of byId("start").querySelectorAll("button")) button.disabled = false;
}

start();
listenForDrops();
prepare().then(
  () => (document.body.dataset.state = "ready"),
  (error) => {
    document.body.dataset.state = "failed";
    complain(`This browser cannot run daekit, which needs WebAssembly with exceptions. (${error})`);
  },
);
