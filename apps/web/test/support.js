// What the tests share. DAEKIT_INSTALLED names a folder in which npm has installed the package.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const installed =
  process.env.DAEKIT_INSTALLED ?? assert.fail("Run these tests with apps/web/test/run.");
export const command = join(installed, "node_modules/daekit/command.js");
export const example = (name) => readFileSync(join(root, "examples", name), "utf8");

const scratch = mkdtempSync(join(tmpdir(), "daekit-web-"));
// This comes after the tests' own hooks, which stop what may still write there.
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function folderWith(files) {
  const folder = mkdtempSync(join(scratch, "case-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const daekit = (cwd, words, options = {}) =>
  spawnSync(process.execPath, [command, ...words], { cwd, encoding: "utf8", ...options });

/** Serves a folder as the plainest web server would, and notes each request. */
export async function serve(folder) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    try {
      const content = readFileSync(join(folder, url));
      response
        .writeHead(200, { "Content-Type": types[extname(url)] ?? "application/octet-stream" })
        .end(content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.unref().listen(0, "127.0.0.1", listening));
  return { url: new URL(`http://127.0.0.1:${server.address().port}/index.html`), requests };
}

/** One red pixel. */
export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC",
  "base64",
);

const source = (id, values, names, stride = names.length) => `<source id="${id}">
<float_array id="${id}-array" count="${values.length}">${values.join(" ")}</float_array>
<technique_common><accessor source="#${id}-array" count="${values.length / names.length}" stride="${stride}">
${[...names].map((name) => `<param name="${name}" type="float"/>`).join("")}</accessor></technique_common></source>`;

/** A valid triangle, with a texture if an image is named. Line 3 holds `library`. */
export const triangle = ({
  image,
  name = "sail",
  library = "",
  stride = 3,
  offset = 0,
} = {}) => `<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset><created>2026-01-01T00:00:00Z</created><modified>2026-01-01T00:00:00Z</modified></asset>
${library}
${image ? `<library_images><image id="cloth"><init_from>${image}</init_from></image></library_images>` : ""}
<library_effects><effect id="effect"><profile_COMMON>${
  image
    ? `<newparam sid="surface"><surface type="2D"><init_from>cloth</init_from></surface></newparam>
<newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>`
    : ""
}<technique sid="common"><lambert><diffuse>${image ? '<texture texture="sampler" texcoord="uv"/>' : "<color>0 0 1 1</color>"}</diffuse></lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="paint"><instance_effect url="#effect"/></material></library_materials>
<library_geometries><geometry id="shape"><mesh>${source("places", [0, 0, 0, 1, 0, 0, 0, 1, 0], "XYZ", stride)}${source("uv", [0, 0, 1, 0, 0, 1], "ST")}
<vertices id="corners"><input semantic="POSITION" source="#places"/></vertices>
<triangles count="1" material="paint"><input semantic="VERTEX" source="#corners" offset="0"/><input semantic="TEXCOORD" source="#uv" offset="${offset}" set="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene"><node name="${name}"><instance_geometry url="#shape"><bind_material><technique_common>
<instance_material symbol="paint" target="#paint"><bind_vertex_input semantic="uv" input_semantic="TEXCOORD" input_set="0"/></instance_material>
</technique_common></bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>
`;

/** Its one fault is an empty library, on line 3. */
export const FAULTY = triangle({ library: "<library_lights/>" });

export const robot = (mesh) =>
  `<robot name="boat"><link name="hull"><visual><geometry><mesh filename="${mesh}"/></geometry></visual></link></robot>`;

export const jsonOfGlb = (bytes) => {
  const buffer = Buffer.from(bytes);
  return JSON.parse(buffer.toString("utf8", 20, 20 + buffer.readUInt32LE(12)));
};
