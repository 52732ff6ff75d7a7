// Skins with more bones on a vertex than the four that three.js takes.
import { Bone, BufferAttribute, Matrix4, Skeleton, SkinnedMesh } from "three";

/** @import {BufferGeometry, Object3D} from "three" */
/** @typedef {[bone: number, weight: number][]} Influences */

/** @param {Influences} influences */
const weightOf = (influences) => influences.reduce((sum, [, weight]) => sum + weight, 0);

/**
 * For each vertex, the heaviest first. GLTFLoader scales the first four weights to a sum of 1, though all do
 * sum to that.
 * @param {BufferGeometry} geometry
 * @returns {Influences[]}
 */
function influencesOf({ attributes }) {
  const sets = [[attributes.skinIndex, attributes.skinWeight]];
  while (attributes[`joints_${sets.length}`])
    sets.push([attributes[`joints_${sets.length}`], attributes[`weights_${sets.length}`]]);
  return Array.from({ length: attributes.skinIndex.count }, (_, vertex) => {
    /** @type {Influences} */
    const all = sets.flatMap(([bones, weights]) =>
      [0, 1, 2, 3].map(
        (k) =>
          /** @type {Influences[0]} */ ([bones.getComponent(vertex, k), weights.getComponent(vertex, k)]),
      ),
    );
    const rest = weightOf(all.slice(4));
    for (const influence of all.slice(0, 4)) influence[1] *= 1 - rest;
    return all.filter(([, weight]) => weight > 0);
  });
}

/**
 * Skinning is linear, so all but the first three bones of such a vertex act as one further bone, whose matrix
 * is their weighted mean.
 */
class WideSkin {
  #original;
  /** @type {{bone: Bone, parts: Influences}[]} */
  #blends = [];

  /** @param {SkinnedMesh} mesh It gets a geometry and a skeleton of its own. */
  constructor(mesh) {
    const { bones, boneInverses } = (this.#original = mesh.skeleton);
    const influences = influencesOf(mesh.geometry);
    const [indices, weights] = [0, 1].map(() => new Float32Array(4 * influences.length));
    /** @type {Map<string, number>} */
    const places = new Map();
    influences.forEach((own, vertex) => {
      if (own.length > 4) {
        const rest = weightOf(own.slice(3));
        const parts = own.splice(3);
        for (const part of parts) part[1] /= rest;
        const key = parts.join();
        if (!places.has(key))
          places.set(key, bones.length + this.#blends.push({ bone: new Bone(), parts }) - 1);
        own.push([places.get(key) ?? 0, rest]);
      }
      own.forEach(
        ([bone, weight], k) => ([indices[4 * vertex + k], weights[4 * vertex + k]] = [bone, weight]),
      );
    });
    mesh.geometry = mesh.geometry.clone();
    mesh.geometry.setAttribute("skinIndex", new BufferAttribute(indices, 4));
    mesh.geometry.setAttribute("skinWeight", new BufferAttribute(weights, 4));
    const blends = this.#blends.map(({ bone }) => bone);
    mesh.skeleton = new Skeleton(
      [...bones, ...blends],
      [...boneInverses, ...blends.map(() => new Matrix4())],
    );
  }

  update() {
    this.#original.update();
    const matrices = this.#original.boneMatrices ?? [];
    for (const { bone, parts } of this.#blends) {
      const sum = bone.matrixWorld.elements.fill(0);
      for (const [part, weight] of parts)
        for (let k = 0; k < 16; k++) sum[k] += weight * matrices[16 * part + k];
    }
  }
}

/**
 * Call `update` on each after the bones have moved.
 * @param {Object3D} scene As GLTFLoader gives it.
 */
export function widenSkins(scene) {
  /** @type {WideSkin[]} */
  const skins = [];
  scene.traverse((mesh) => {
    if (mesh instanceof SkinnedMesh && mesh.geometry.hasAttribute("joints_1")) skins.push(new WideSkin(mesh));
  });
  return skins;
}
