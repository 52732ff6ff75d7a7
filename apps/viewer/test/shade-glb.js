// Usage: node shade-glb.js FILE.glb...
// Renders each file with three.js, by its own camera and lights. Prints the linear colour in the middle of each.
import { evaluateWith } from "./collada-page.js";

const contents = `
  import * as three from "three";
  import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

  globalThis.shade = async (files) => {
    const renderer = new three.WebGLRenderer();
    renderer.outputColorSpace = three.LinearSRGBColorSpace;
    renderer.setSize(9, 9);
    const colours = [];
    for (const file of files) {
      const { scene, cameras } = await new GLTFLoader().parseAsync(await file.arrayBuffer(), "");
      renderer.render(new three.Scene().add(scene), cameras[0]);
      const gl = renderer.getContext();
      const pixel = new Uint8Array(4);
      gl.readPixels(4, 4, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      colours.push([...pixel.subarray(0, 3)].map((level) => level / 255));
    }
    return JSON.stringify(colours);
  };
`;
console.log(
  await evaluateWith(contents, process.argv.slice(2), 'shade(document.querySelector("input").files)'),
);
