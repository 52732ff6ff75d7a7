// The page's GLB (see `puppet_glb` in src/formats/gltf/glb.hpp), whose nodes follow the mechanism or a clip.
import { AnimationMixer, Group, Matrix4 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { widenSkins } from "./skins.js";
import { toMatrix } from "./space.js";

/** @import {AnimationAction, Camera, Object3D} from "three" */
/** @import {GLTF, GLTFLoaderPlugin, GLTFParser} from "three/addons/loaders/GLTFLoader.js" */
/** @import {Model, Moment} from "./model.js" */
/** @import {Mechanism} from "./mechanism.js" */

/**
 * three.js finds what it animates by name, and a file's names may repeat.
 * @param {GLTFParser} parser
 * @returns {GLTFLoaderPlugin}
 */
function uniqueNames({ json }) {
  for (const [index, node] of (json.nodes ?? []).entries()) node.name = `node${index}`;
  for (const mesh of json.meshes ?? []) delete mesh.name;
  return { name: "uniqueNames" };
}

export class Puppet {
  /** The file's world, turned so that y is up. */
  world = new Group();
  /** @type {Group[]} The frame of each link. Unlike its node, it neither scales nor shears. */
  frames = [];
  /** @type {{name: string, camera: Camera}[]} */
  cameras;
  #model;
  #mechanism;
  /** @type {{node: Object3D, linkFromNode: Matrix4, nodeFromLink: Matrix4}[]} */
  #nodes = [];
  #skins;
  #mixer;
  #animations;
  /** @type {AnimationAction | undefined} */
  #action;

  /**
   * @param {Model} model
   * @param {Mechanism} mechanism In its first pose.
   * @param {ArrayBuffer} glb
   */
  static async load(model, mechanism, glb) {
    return new Puppet(model, mechanism, await new GLTFLoader().register(uniqueNames).parseAsync(glb, ""));
  }

  /**
   * @param {Model} model
   * @param {Mechanism} mechanism
   * @param {GLTF} gltf
   */
  constructor(model, mechanism, { scene, animations, cameras, parser }) {
    this.#model = model;
    this.#mechanism = mechanism;
    this.#skins = widenSkins(scene);
    this.#mixer = new AnimationMixer(scene);
    this.#animations = new Map(animations.map((animation) => [Number(animation.name), animation]));
    this.cameras = cameras.map((camera, index) => ({ name: parser.json.cameras[index].name ?? "", camera }));
    scene.updateMatrixWorld();
    scene.traverse((node) => {
      const { link } = node.userData;
      if (link === undefined) return;
      const linkFromNode = new Matrix4();
      if (node.parent !== scene)
        linkFromNode.fromArray(mechanism.matrix(link)).invert().multiply(node.matrixWorld);
      this.#nodes[link] = { node, linkFromNode, nodeFromLink: linkFromNode.clone().invert() };
    });
    this.frames = model.links.map(() => Object.assign(new Group(), { matrixAutoUpdate: false }));
    this.world.applyMatrix4(toMatrix(model.turn));
    for (const child of [scene, ...this.frames]) this.world.add(child);
  }

  /** @param {number} link -1 for the world. */
  frame(link) {
    return link < 0 ? this.world : this.frames[link];
  }

  /** @param {Moment | null} moment Where a clip does not move the nodes, the mechanism does. */
  pose(moment) {
    const animation = moment && this.#animations.get(moment.clip);
    const action = animation ? this.#mixer.clipAction(animation) : undefined;
    if (action !== this.#action) this.#action?.stop();
    this.#action = action;
    if (moment && action) {
      Object.assign(action.play(), { paused: true, time: moment.time });
      this.#mixer.update(0);
    }
    if (moment && this.#model.clips[moment.clip].movesNodes) this.#followNodes();
    else this.#followMechanism();
    this.world.updateMatrixWorld(true);
    for (const skin of this.#skins) skin.update();
  }

  #followMechanism() {
    this.#nodes.forEach(({ node, linkFromNode }, link) => {
      const frame = this.frames[link].matrix.fromArray(this.#mechanism.matrix(link));
      node.matrixWorldAutoUpdate = false;
      node.matrixWorld.multiplyMatrices(this.world.matrix, frame).multiply(linkFromNode);
    });
  }

  #followNodes() {
    for (const { node } of this.#nodes) node.matrixWorldAutoUpdate = true;
    this.world.updateMatrixWorld(true);
    const unturn = this.world.matrix.clone().invert();
    const moved = new Matrix4();
    this.#nodes.forEach(({ node, nodeFromLink }, link) => {
      moved.multiplyMatrices(unturn, node.matrixWorld);
      const frame = this.frames[link].matrix.multiplyMatrices(moved, nodeFromLink);
      frame.extractRotation(frame).copyPosition(moved);
    });
  }
}
