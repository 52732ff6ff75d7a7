// A page of `daekit serve`: it follows the world, and sends clicks and keys to it.
// The body's `data-revision` is that of the model that it shows.
import { byId, element, inputById, say } from "./dom.js";
import { download, offerFormats } from "./download.js";
import { subscribe } from "./feed.js";
import { keepingFocus } from "./fields.js";
import { Form } from "./form.js";
import { forwardKeys, modifiersOf } from "./keys.js";
import { Mirror, SELECTION } from "./mirror.js";
import { readJson } from "./model.js";
import { showDiagnostics } from "./readouts.js";
import { ask, faultOf, Outbox, showTrouble } from "./server.js";
import { Viewer } from "./viewer.js";

/** @import {Recipe} from "./form.js" */
/** @import {Interfaces, LiveObject} from "./mirror.js" */
/** @import {Stage} from "./stage.js" */
/** @typedef {{world: number, revision: number}} Version */

const MOST_MESSAGES = 6;

/** The parts of the page that a Viewer fills. */
const FILLED = ["tree", "camera", "playback", "motion"];

export class Live {
  #stage;
  #outbox = new Outbox();
  #form = new Form(this.#outbox);
  #unfilled = FILLED.map((id) => byId(id).cloneNode(true));
  /** @type {(Version & {viewer: Viewer, mirror: Mirror}) | undefined} */
  #shown;
  /** @type {Version} */
  #served = { world: 0, revision: 0 };
  /** @type {Map<number, Interfaces>} By oid, in the served world. */
  #objects = new Map();
  #isLoading = false;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  async start() {
    byId("served").hidden = false;
    byId("download").onclick = () => download(this.#form.build());
    await this.#show(document);
    subscribe(`subscribe?select=${SELECTION}`, (name, data) =>
      this.#handlers[name](data && JSON.parse(data)),
    );
    this.#stage.onPress = (ray, event) => this.#press(ray, event);
    forwardKeys((event) => this.#send(event));
  }

  /** @param {Document} page */
  async #show(page) {
    /** @type {Version & {objects: LiveObject[], form?: Recipe}} */
    const { world, revision, objects, form } = readJson(page, "live");
    const parts = await Viewer.prepare(page);
    document.body.classList.toggle("entity", form?.entity !== undefined);
    byId("entity").textContent = form?.entity ?? "";
    offerFormats(form?.entity !== undefined);
    keepingFocus(() => {
      const handover = this.#shown?.viewer.close();
      const [filter, scrolled] = [inputById("filter").value, byId("motion").scrollTop];
      FILLED.forEach((id, place) => byId(id).replaceWith(this.#unfilled[place].cloneNode(true)));
      inputById("filter").value = filter;
      const mirror = new Mirror(parts.model, parts.mechanism, objects, this.#outbox);
      this.#shown = { world, revision, viewer: new Viewer(parts, this.#stage, mirror, handover), mirror };
      byId("motion").scrollTop = scrolled;
      this.#form.show(form, world);
    });
    this.#follow();
    document.body.dataset.revision = String(revision);
  }

  async #catchUp() {
    if (this.#isLoading) return;
    this.#isLoading = true;
    try {
      while (this.#served.revision > (this.#shown?.revision ?? 0)) {
        const response = await ask(".");
        if (!response) return;
        if (!response.ok) return void say(faultOf(await response.json()));
        await this.#show(new DOMParser().parseFromString(await response.text(), "text/html"));
      }
    } catch (error) {
      say(`The model could not be shown: ${error}`);
    } finally {
      this.#isLoading = false;
    }
  }

  /** @type {Record<string, (data: any) => void>} By the name of the event. */
  #handlers = {
    open: () => (this.#served = { world: 0, revision: 0 }),
    lost: async () => {
      const isThere = await ask("vocabulary");
      if (isThere && !this.#served.world) showTrouble("The server takes no more subscribers just now.");
    },
    model: (/** @type {Version} */ version) => {
      if (version.world !== this.#served.world) {
        this.#objects.clear();
        byId("messages").replaceChildren();
      }
      this.#served = version;
      void this.#catchUp();
    },
    update: (/** @type {{objects: {oid: number, interfaces: Record<string, object> | null}[]}} */ update) => {
      for (const { oid, interfaces } of update.objects) {
        const known = new Map(Object.entries(this.#objects.get(oid) ?? {}));
        for (const [name, changes] of Object.entries(interfaces ?? {})) {
          const merged = Object.entries({ ...known.get(name), ...changes });
          known.set(name, Object.fromEntries(merged.filter(([, value]) => value !== null)));
          if (!changes) known.delete(name);
        }
        this.#objects.set(oid, /** @type {Interfaces} */ (Object.fromEntries(known)));
        if (!interfaces) this.#objects.delete(oid);
      }
      this.#follow();
    },
    message: (/** @type {{text: string}} */ { text }) => {
      const list = byId("messages");
      list.append(element("li", "", text));
      if (list.children.length > MOST_MESSAGES) list.children[0].remove();
    },
    diagnostics: (/** @type {Parameters<typeof showDiagnostics>[0]} */ diagnostics) => {
      showDiagnostics(diagnostics);
      showTrouble(faultOf({ diagnostics }));
    },
  };

  #follow() {
    if (this.#shown?.world !== this.#served.world) return;
    this.#shown.mirror.take(this.#objects);
    this.#shown.viewer.follow();
  }

  /** @type {Stage["onPress"]} */
  #press(ray, press) {
    const hit = this.#shown?.viewer.hit(ray);
    const object = hit && this.#shown?.mirror.clickable(hit.link);
    if (!hit || !object) return undefined;
    const click = { object, point: hit.point, button: press.button + 1 };
    this.#send({ type: "GRAB", ...click, modifiers: modifiersOf(press) });
    return (release) => this.#send({ type: "RELEASE", ...click, modifiers: modifiersOf(release) });
  }

  /** @param {object} body */
  #send(body) {
    this.#outbox.post({ path: "events", body });
  }
}
