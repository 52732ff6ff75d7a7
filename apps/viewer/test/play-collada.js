// Usage: node play-collada.js FILE.dae '[[CLIP, SECONDS], ...]' [PICTURE.png]
// Plays the file with three.js's ColladaLoader in a browser. Prints the corners of its triangles in the stored pose
// and at each moment, the texture coordinates of those with a colour texture, and the images that it asks for. The
// picture shows the last pose.
import { readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { evaluateWith } from "./collada-page.js";

const [file, moments, picture] = process.argv.slice(2);
const contents = `
  import * as three from "three";
  import { ColladaLoader } from "three/addons/loaders/ColladaLoader.js";

  function cornersOf(scene) {
    const corners = [];
    scene.updateMatrixWorld(true);
    scene.traverse((mesh) => {
      for (let k = 0; mesh.isMesh && k < mesh.geometry.attributes.position.count; ++k)
        corners.push(...mesh.getVertexPosition(k, new three.Vector3()).applyMatrix4(mesh.matrixWorld));
    });
    return corners;
  }

  function texcoordsOf(scene) {
    const texcoords = [];
    scene.traverse(({ isMesh, geometry, material }) => {
      for (const { start, count, materialIndex } of isMesh ? geometry.groups : []) {
        const uv = (material[materialIndex] ?? material).map && geometry.attributes.uv;
        for (let k = start; k < start + count; ++k) texcoords.push(uv ? [uv.getX(k), uv.getY(k)] : null);
      }
    });
    return texcoords;
  }

  function draw(scene) {
    const { center, radius } = new three.Box3().setFromObject(scene, true).getBoundingSphere(new three.Sphere());
    const camera = new three.PerspectiveCamera(35, 1, radius / 10, radius * 10);
    camera.position.set(1.5, 1.2, 2.8).multiplyScalar(radius).add(center);
    camera.lookAt(center);
    const renderer = new three.WebGLRenderer({ antialias: true });
    renderer.setSize(400, 400);
    renderer.setClearColor(0xdde4ee);
    const lamp = new three.DirectionalLight(0xffffff, 1.5);
    lamp.position.set(1, 2, 3);
    scene.traverse((object) => (object.frustumCulled = false));
    renderer.render(new three.Scene().add(scene, lamp, new three.AmbientLight(0xffffff, 1.2)), camera);
    return renderer.domElement.toDataURL();
  }

  globalThis.play = async ([model, ...beside], moments, draws) => {
    const images = [];
    const manager = new three.LoadingManager().setURLModifier((url) => {
      images.push(url);
      const found = beside.find(({ name }) => name === url);
      return found ? URL.createObjectURL(found) : "data:,";
    });
    const loaded = new Promise((done) => (manager.onLoad = done));
    const { scene } = new ColladaLoader(manager).parse(await model.text(), "");
    if (images.length > 0) await loaded;
    const poses = [cornersOf(scene)];
    const mixer = new three.AnimationMixer(scene);
    for (const [clip, seconds] of moments) {
      mixer.stopAllAction().clipAction(scene.animations[clip]).setLoop(three.LoopOnce).play().clampWhenFinished = true;
      mixer.setTime(seconds);
      poses.push(cornersOf(scene));
    }
    return JSON.stringify({ poses, texcoords: texcoordsOf(scene), images, picture: draws ? draw(scene) : "" });
  };`;
const beside = readdirSync(dirname(file)).filter((name) => /\.(png|jpe?g|tga|bmp|gif)$/i.test(name));
const { picture: drawn, ...found } = JSON.parse(
  await evaluateWith(
    contents,
    [file, ...beside.map((name) => join(dirname(file), name))],
    `play([...document.querySelector("input").files], ${moments}, ${Boolean(picture)})`,
  ),
);
if (picture) writeFileSync(picture, Buffer.from(drawn.split(",")[1], "base64"));
console.log(JSON.stringify(found));
