// The paths that points of a mechanism have taken while a joint moved.
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Group,
  Line,
  LineBasicMaterial,
  Matrix4,
  Vector3,
} from "three";
import { anchorAt, toMatrix } from "./space.js";

/** @import {Bodies} from "./bodies.js" */
/** @import {Model} from "./model.js" */
/** @import {Puppet} from "./puppet.js" */
/** @import {Anchor} from "./space.js" */

const MOST_PATHS = 24;
const MOST_POINTS = 4000;
const ink = new LineBasicMaterial({ color: 0xc2185b, depthTest: false, transparent: true });

/**
 * @param {Model} model
 * @returns {(anchor: Anchor) => boolean}
 */
function isOffAxes({ links, joints, meter }) {
  /** @type {import("./model.js").Pose[][]} */
  const frames = links.map(() => []);
  for (const { parent, child, inParent, inChild, dofs } of joints) {
    if (dofs.length === 0) continue;
    frames[parent]?.push(inParent);
    frames[child]?.push(inChild);
  }
  return ({ link, point }) =>
    frames[link].every((frame) => {
      const { x, y } = point.clone().applyMatrix4(toMatrix(frame).invert());
      return Math.hypot(x, y) > 1e-6 * meter;
    });
}

export class Traces {
  /** It goes in the scene as it is. */
  group = new Group();
  #model;
  #puppet;
  #bodies;
  /** @type {{anchor: Anchor, points: BufferAttribute, geometry: BufferGeometry}[]} */
  #paths = [];
  #count = 0;

  /**
   * @param {Model} model
   * @param {Puppet} puppet
   * @param {Bodies} bodies
   */
  constructor(model, puppet, bodies) {
    this.#model = model;
    this.#puppet = puppet;
    this.#bodies = bodies;
  }

  clear() {
    for (const { geometry } of this.#paths.splice(0)) geometry.dispose();
    this.group.clear();
    this.#count = 0;
  }

  get isEmpty() {
    return this.#count === 0;
  }

  /** Around the paths. */
  bounds() {
    const box = new Box3();
    for (const { points } of this.#paths)
      box.union(new Box3().setFromArray(points.array.subarray(0, 3 * this.#count)));
    return box;
  }

  /**
   * Adds a pose to each path.
   * @param {import("./mechanism.js").Mechanism} mechanism
   * @param {number} picked If it is a link when the paths begin, only that is traced.
   */
  extend(mechanism, picked) {
    if (this.#count === 0) this.#paths = this.#anchors(picked).map((anchor) => this.#begin(anchor));
    const isFull = this.#count === MOST_POINTS;
    if (!isFull) this.#count++;
    for (const { anchor, points, geometry } of this.#paths) {
      if (isFull) points.array.copyWithin(0, 3);
      const frame = new Matrix4()
        .fromArray(mechanism.matrix(anchor.link))
        .premultiply(this.#puppet.world.matrix);
      anchor.point
        .clone()
        .applyMatrix4(frame)
        .toArray(points.array, 3 * (this.#count - 1));
      points.needsUpdate = true;
      geometry.setDrawRange(0, this.#count);
    }
  }

  /**
   * The subframes, or without any, the middles of the links that carry no other. Subframes on the axis of a
   * joint count only if there are no others.
   * @param {number} picked
   */
  #anchors(picked) {
    const { links } = this.#model;
    const chosen = picked < 0 ? [...links.keys()].filter((link) => !this.#bodies.hidden[link]) : [picked];
    const subframes = chosen.flatMap((link) => links[link].subframes.map((origin) => anchorAt(link, origin)));
    const free = picked < 0 ? subframes.filter(isOffAxes(this.#model)) : [];
    if (subframes.length > 0) return (free.length > 0 ? free : subframes).slice(0, MOST_PATHS);
    const tips = chosen.filter((link) => link === picked || links[link + 1]?.carrier !== link);
    return tips.slice(0, MOST_PATHS).map((link) => ({
      link,
      point: this.#puppet.frames[link].worldToLocal(this.#bodies.bounds(link).getCenter(new Vector3())),
    }));
  }

  /** @param {Anchor} anchor */
  #begin(anchor) {
    const points = new BufferAttribute(new Float32Array(3 * MOST_POINTS), 3);
    const geometry = new BufferGeometry().setAttribute("position", points);
    this.group.add(Object.assign(new Line(geometry, ink), { frustumCulled: false }));
    return { anchor, points, geometry };
  }
}
