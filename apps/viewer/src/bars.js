// Bars that stand for the links of a linkage without geometry.
import { Box3, CylinderGeometry, Group, Mesh, MeshStandardMaterial, Vector3 } from "three";
import { hasLoops, isMovable } from "./model.js";
import { anchorAt, inWorld, radiusOf } from "./space.js";

/** @import {Bodies} from "./bodies.js" */
/** @import {Model} from "./model.js" */
/** @import {Puppet} from "./puppet.js" */
/** @import {Anchor} from "./space.js" */

const MOST_BARS = 20_000;
const UP = new Vector3(0, 1, 0);
const rod = new CylinderGeometry(1, 1, 1, 10).translate(0, 0.5, 0);
const paints = [0x56657a, 0x8a6d3b, 0x3f7f77, 0x7d5a86].map((color) => new MeshStandardMaterial({ color }));

/**
 * For each link, where it meets its joints, closures and subframes. The joint that it hangs on comes first.
 * @param {Model} model
 */
function anchorsOf({ links, joints }) {
  const anchors = links.map(({ joint }, link) => [
    anchorAt(link, joint >= 0 && isMovable(joints[joint]) ? joints[joint].inChild : undefined),
  ]);
  for (const { closure, parent, child, inParent, inChild } of joints) {
    if (!closure) continue;
    anchors[parent]?.push(anchorAt(parent, inParent));
    anchors[child]?.push(anchorAt(child, inChild));
  }
  links.forEach(({ carrier, joint, subframes }, link) => {
    const slides = joints[joint]?.dofs.some(({ component }) => component.startsWith("t"));
    if (slides) anchors[carrier]?.push(anchorAt(carrier, joints[joint].inParent));
    anchors[carrier]?.push(anchors[link][0]);
    for (const origin of subframes) anchors[link].push(anchorAt(link, origin));
  });
  return anchors;
}

export class Bars {
  /** It goes in the scene as it is. */
  group = new Group();
  #puppet;
  #radius;
  /** @type {{bar: Mesh, from: Anchor, to: Anchor}[]} */
  #bars = [];

  /**
   * There are no bars if the bodies have a shape. Else the bodies adopt them.
   * @param {Model} model
   * @param {Puppet} puppet Posed.
   * @param {Bodies} bodies
   */
  constructor(model, puppet, bodies) {
    this.#puppet = puppet;
    const anchors = bodies.isEmpty ? anchorsOf(model) : [];
    const points = anchors.flat().map((anchor) => inWorld(puppet, anchor));
    this.#radius = radiusOf(new Box3().setFromPoints(points)) / 90;
    // A plate of a mechanism shows all its edges. A bone, or a link with many ends, shows spokes.
    const hasPlates = hasLoops(model);
    anchors.forEach((ends, link) => {
      const hubs = hasPlates && ends.length <= 4 ? ends : ends.slice(0, 1);
      hubs.forEach((from, hub) => {
        for (const to of ends.slice(hub + 1, hub + 1 + MOST_BARS - this.#bars.length)) {
          const bar = new Mesh(rod, paints[hasPlates ? link % paints.length : 0]);
          this.#bars.push({ bar, from, to });
          this.group.add(bar);
          bodies.adopt(bar, link);
        }
      });
    });
  }

  /** Follows the puppet, which must be posed. */
  update() {
    for (const { bar, from, to } of this.#bars) {
      bar.position.copy(inWorld(this.#puppet, from));
      const span = inWorld(this.#puppet, to).sub(bar.position);
      bar.scale.set(this.#radius, Math.max(span.length(), this.#radius / 100), this.#radius);
      bar.quaternion.setFromUnitVectors(UP, span.lengthSq() > 0 ? span.normalize() : UP);
    }
    this.group.updateMatrixWorld();
  }
}
