// Usage: node pose-collada.js FILE.dae '{"JOINT": VALUE}'
// Poses the file with three.js's ColladaLoader in a browser. Prints each node's position and rotation matrix, and
// the URLs of the images that it asks for.
import { evaluateWith } from "./collada-page.js";

const [file, values] = process.argv.slice(2);
const contents = `
  import { LoadingManager } from "three";
  import { ColladaLoader } from "three/addons/loaders/ColladaLoader.js";
  globalThis.pose = (text, values) => {
    const images = [];
    const manager = new LoadingManager().setURLModifier((url) => {
      images.push(url);
      return "data:,";
    });
    const { scene, kinematics } = new ColladaLoader(manager).parse(text, "");
    const source = new DOMParser().parseFromString(text, "text/xml");
    for (const [sid, joint] of Object.entries(kinematics.joints)) {
      const value = values[source.querySelector("joint[sid=" + sid + "]").getAttribute("name")];
      if (value === undefined) continue;
      // three.js refuses a value outside the limits, where a formula may well put a joint.
      if (joint.static || !(value >= joint.limits.min && value <= joint.limits.max))
        Object.assign(joint, { static: joint.static && value === joint.limits.min, limits: {} });
      kinematics.setJointValue(sid, value);
    }
    scene.rotation.set(0, 0, 0);
    scene.scale.set(1, 1, 1);
    scene.updateMatrixWorld(true);
    const poses = {};
    scene.traverse(({ name, matrixWorld: { elements } }) => {
      poses[name] ??= [12, 13, 14, 0, 4, 8, 1, 5, 9, 2, 6, 10].map((at) => elements[at]);
    });
    return JSON.stringify({ poses, images });
  };`;
const posed = `document.querySelector("input").files[0].text().then((text) => pose(text, ${values}))`;
console.log(await evaluateWith(contents, [file], posed));
