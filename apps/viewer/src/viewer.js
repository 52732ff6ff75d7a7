// Wires the parts of the page together.
import { Box3 } from "three";
import { Address } from "./address.js";
import { Bars } from "./bars.js";
import { Bodies } from "./bodies.js";
import { Colliders } from "./colliders.js";
import { commandFor } from "./command.js";
import { byId, inputById, say, selectById } from "./dom.js";
import { Drive } from "./drive.js";
import { LinkTree } from "./link-tree.js";
import { Markers } from "./markers.js";
import { Mechanism } from "./mechanism.js";
import { decode, hasLoops, isMovable, readBlock, readModel } from "./model.js";
import { Playback } from "./playback.js";
import { Puppet } from "./puppet.js";
import { closuresOf, showClosures, showPicked, showSummary } from "./readouts.js";
import { Sliders } from "./sliders.js";
import { radiusOf } from "./space.js";
import { whyStopped } from "./stops.js";
import { Tracer } from "./tracer.js";
import { Traces } from "./traces.js";

/** @import {Mirror} from "./mirror.js" */
/** @import {Model} from "./model.js" */
/** @import {Slider} from "./slider.js" */
/** @import {Stage} from "./stage.js" */
/** @typedef {{model: Model, mechanism: Mechanism, spare?: Mechanism, puppet: Puppet, colliders: Float32Array}} Parts */

/**
 * What a viewer of a rebuilt model takes over from the one before.
 * @typedef {{isPlaying: boolean, picked?: string, drive?: string}} Handover
 */

/** @param {string} name */
const isChecked = (name) => inputById(`show-${name}`).checked;

/** @param {KeyboardEvent} event */
const fitAtHome = ({ key }) => key === "Home" && byId("fit").click();

export class Viewer {
  #model;
  #tree;
  #mechanism;
  #puppet;
  #bodies;
  #bars;
  #markers;
  #colliders;
  #traces;
  #stage;
  #sliders;
  #drive;
  #playback;
  #address;
  /** Only on a page of `daekit serve`. */
  #mirror;
  #tracer;
  #isCycleInView = false;
  /** What the sliders move. */
  #steered;
  /** The size of the model, in the file's unit. */
  #reach;
  #picked = -1;

  /**
   * @param {Document} page
   * @returns {Promise<Parts>}
   */
  static async prepare(page) {
    const model = readModel(page);
    const start = () => Mechanism.start(model, decode(SOLVER_BASE64), readBlock(page, "kinematics"));
    const mechanism = await start();
    const spare = page.getElementById("live") && hasLoops(model) ? await start() : undefined;
    const puppet = await Puppet.load(model, mechanism, readBlock(page, "shapes"));
    return { model, mechanism, spare, puppet, colliders: new Float32Array(readBlock(page, "colliders")) };
  }

  /**
   * @param {Parts} parts
   * @param {Stage} stage
   * @param {Mirror} [mirror]
   * @param {Handover} [handover]
   */
  constructor({ model, mechanism, spare, puppet, colliders }, stage, mirror, handover) {
    showSummary(model, mechanism);
    this.#model = model;
    this.#tree = new LinkTree(byId("tree"), model, (link) => this.pick(link));
    this.#mirror = mirror;
    this.#steered = mirror ?? mechanism;
    this.#mechanism = mechanism;
    this.#puppet = puppet;
    puppet.pose(null);
    const bodies = (this.#bodies = new Bodies(model, puppet));
    this.#bars = new Bars(model, puppet, bodies);
    this.#bars.update();
    bodies.dress(this.#picked, isChecked("hidden"));
    const radius = radiusOf(bodies.bounds());
    this.#reach = radius / model.meter;
    const movable = model.joints.filter(isMovable).length;
    this.#markers = new Markers(model, puppet, bodies, radius * (movable > 20 ? 0.13 : 0.25));
    this.#colliders = new Colliders(model, puppet, bodies, colliders);
    this.#traces = new Traces(model, puppet, bodies);
    const cycling = mirror?.isPassive ? spare : undefined;
    this.#tracer = new Tracer(this.#traces, mechanism, cycling, (isDone) => this.#showCycle(isDone));
    this.#stage = stage;
    stage.onClick = (ray) => this.pick(bodies.pick(ray)?.link ?? -1);
    stage.onSteer = () => this.#lookThrough(-1);
    stage.show(puppet.world, this.#bars.group, this.#markers.free, this.#traces.group);
    this.#sliders = new Sliders(model, this.#steered, this.#reach, {
      onMove: (slider, value) => this.#move(slider, value),
      onMistake: say,
    });
    for (const slider of this.#sliders.all)
      if (mirror?.canMove(slider.axis.dof.slot) === false) slider.disable();
    this.#drive = new Drive(model, this.#steered, this.#sliders.all);
    this.#drive.slider =
      this.#sliders.all.find(({ label }) => label === handover?.drive) ?? this.#drive.slider;
    this.#mark(
      model.links.findIndex(({ path }) => path === handover?.picked),
      false,
    );
    this.#playback = new Playback(model.clips, {
      onMoment: () => this.#showMoment(),
      onDrive: (seconds) => this.#advanceDrive(seconds),
    });
    if (this.#drive.slider) this.#playback.offerDrive(this.#drive.slider.label);
    const isShut = () => closuresOf(model, mechanism, this.#reach).every((closure) => closure.isShut);
    this.#address = mirror ? undefined : new Address(model, mechanism, isShut);
    if (mirror) mirror.onStop = (slot, direction, stop) => this.#turnBack(slot, direction, stop);
    this.#connect();
    const travelled = this.#boundsOfFirstClip();
    this.#readAddress();
    stage.keepInView(bodies.bounds().union(travelled).union(this.#traces.bounds()));
    if (handover?.isPlaying) byId("play").click();
  }

  /** @returns {Handover} */
  close() {
    const { isPlaying } = this.#playback;
    this.#playback.stop();
    this.#tracer.stop();
    return { isPlaying, picked: this.#model.links[this.#picked]?.path, drive: this.#drive.slider?.label };
  }

  /** Shows what the mirror has taken. */
  follow() {
    this.#mirror?.place();
    this.#mirror?.paint(this.#bodies);
    if (!this.#traces.isEmpty) this.#tracer.extend();
    this.#refresh();
  }

  /**
   * The link under a ray, and the point on it in the file's axes and unit.
   * @param {import("three").Raycaster} ray
   */
  hit(ray) {
    const found = this.#bodies.pick(ray);
    if (!found) return undefined;
    const point = this.#puppet.world.worldToLocal(found.point).divideScalar(this.#model.meter);
    return { link: found.link, point: point.toArray() };
  }

  /** @param {number} link -1 for none. */
  pick(link) {
    if (link === this.#picked) return;
    this.#mark(link, true);
    this.#beginTraces();
    this.#refresh();
  }

  /**
   * @param {number} link
   * @param {boolean} scrolls Whether the lists scroll to it.
   */
  #mark(link, scrolls) {
    this.#picked = link;
    const rows = [this.#tree.mark(link), this.#sliders.mark(link < 0 ? -1 : this.#model.links[link].joint)];
    if (scrolls) for (const row of rows) row?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #readAddress() {
    const { moment = null, mistake = "" } = this.#address?.read() ?? {};
    this.#playback.seek(moment);
    if (mistake) say(mistake);
  }

  /** So that a character does not walk out of the first picture. */
  #boundsOfFirstClip() {
    const box = new Box3();
    const [first] = this.#model.clips;
    for (const part of first?.movesNodes ? [0, 0.25, 0.5, 0.75, 1] : []) {
      this.#puppet.pose({ clip: 0, time: part * first.seconds });
      this.#bars.update();
      box.union(this.#bodies.bounds());
    }
    return box;
  }

  #connect() {
    const camera = selectById("camera");
    for (const { name } of this.#puppet.cameras) camera.add(new Option(name || `Camera ${camera.length}`));
    camera.onchange = () => this.#lookThrough(camera.selectedIndex - 1);
    byId("toolbar").onchange = () => this.#refresh();
    byId("settle").onchange = () => {
      this.#playback.stop();
      say(this.#settle());
    };
    byId("fit").onclick = () => {
      this.#lookThrough(-1);
      this.#stage.fit(this.#bodies.bounds());
    };
    byId("view").addEventListener("keydown", fitAtHome);
    byId("reset").onclick = () => {
      this.#playback.stop();
      this.#steered.reset();
      this.#showMoment();
    };
    byId("copy").onclick = () => this.#copyCommand();
    window.onhashchange = () => this.#address && this.#readAddress();
    document.onkeydown = ({ key }) => void (key === "Escape" && this.pick(-1));

    const hasClosures = hasLoops(this.#model);
    const hasSliders = this.#sliders.all.length > 0;
    const needed = {
      camera: camera.length > 1,
      "closures-section": hasClosures,
      "closures-option": hasClosures,
      "sliders-section": hasSliders,
      "axes-option": hasSliders,
      "paths-option": this.#drive.slider !== undefined,
      "colliders-option": this.#colliders.all.length > 0,
      "settle-option":
        hasSliders &&
        !this.#mirror &&
        (this.#model.links.some(({ mass }) => mass?.kilograms) ||
          this.#model.joints.some(({ sprung }) => sprung)),
      motion: hasClosures || hasSliders,
      copy: !this.#mirror,
      toolbar: this.#model.links.length > 0,
      keys: this.#stage.canDraw && this.#model.links.length > 0,
      "no-picture": !this.#stage.canDraw,
    };
    for (const [id, isNeeded] of Object.entries(needed)) byId(id).hidden = !isNeeded;
  }

  /** @param {number} index Among the file's cameras, or -1. */
  #lookThrough(index) {
    selectById("camera").selectedIndex = index + 1;
    this.#stage.lookThrough(this.#puppet.cameras[index]?.camera);
  }

  /**
   * @param {Slider} slider
   * @param {number} value
   */
  #move(slider, value) {
    this.#playback.stop();
    const isNew = slider !== this.#drive.slider;
    this.#drive.slider = slider;
    if (isNew) this.#beginTraces();
    this.#playback.offerDrive(slider.label);
    const { axis } = slider;
    if (this.#traces.isEmpty) this.#tracer.extend();
    const inPieces = isChecked("paths") && !this.#mirror && !inputById("settle").checked;
    const stop = inPieces
      ? this.#tracer.move(slider, value)
      : this.#steered.move(axis.joint, axis.index, value);
    say(whyStopped(axis, stop) || this.#settle());
    this.#tracer.extend();
    this.#refresh();
  }

  /** @type {Mirror["onStop"]} */
  #turnBack(slot, direction, stop) {
    const { slider } = this.#drive;
    if (slider?.axis.dof.slot !== slot) return;
    this.#drive.direction = direction || 1;
    if (!this.#playback.isPlaying) say(whyStopped(slider.axis, stop));
    this.#sliders.update();
  }

  #beginTraces() {
    this.#tracer.begin(this.#drive.slider, this.#picked);
  }

  /** @param {boolean} isDone */
  #showCycle(isDone) {
    if (isDone && !this.#isCycleInView)
      this.#stage.keepInView(this.#bodies.bounds().union(this.#traces.bounds()));
    this.#isCycleInView ||= isDone;
    this.#stage.redraw();
  }

  /** Settles the mechanism if the switch is on, and gives what there is to say of that. */
  #settle() {
    return inputById("settle").checked ? this.#mechanism.settle() : "";
  }

  /** @param {number} seconds */
  #advanceDrive(seconds) {
    this.#drive.advance(seconds);
    say(this.#settle());
    this.#refresh();
    this.#tracer.extend();
  }

  #showMoment() {
    if (this.#playback.moment) this.#mechanism.play(this.#playback.moment);
    this.#beginTraces();
    say(this.#playback.moment ? "" : this.#settle());
    this.#refresh();
  }

  async #copyCommand() {
    const field = inputById("command");
    field.value = commandFor(this.#model, this.#mechanism, this.#playback.moment);
    field.hidden = false;
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      say("The browser keeps its clipboard shut. The command is selected, for you to copy.");
    }
  }

  #refresh() {
    const shown = {
      axes: isChecked("axes"),
      closures: isChecked("closures"),
      masses: isChecked("masses"),
      hidden: isChecked("hidden"),
    };
    this.#puppet.pose(this.#playback.moment);
    this.#bars.update();
    this.#bodies.dress(this.#picked, shown.hidden);
    const closures = closuresOf(this.#model, this.#mechanism, this.#reach);
    showClosures(closures, this.#model.unit);
    this.#markers.update(
      shown,
      closures.map(({ isShut }) => isShut),
    );
    this.#colliders.show(isChecked("colliders"), shown.hidden);
    this.#traces.group.visible = isChecked("paths");
    this.#sliders.update();
    showPicked(this.#model, this.#puppet, this.#picked);
    byId("command").hidden = true;
    this.#address?.write(this.#playback.moment);
    this.#stage.redraw();
  }
}
