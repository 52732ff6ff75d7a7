// Usage: node build.js PROGRAM_FOLDER OUT LICENCE
// Writes the npm package into OUT/npm, and the page into OUT/web. PROGRAM_FOLDER has Emscripten's daekit.js,
// daekit.wasm and daekit.wasm.gz, and LICENCE is the SPDX expression of the whole.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { bundle, policyHash } from "../viewer/bundle.js";

const [program, output, license] = process.argv.slice(2);
const [npm, web] = ["npm", "web"].map((name) => join(output, name));
const EXAMPLE = "four-bar.dae";

/** @param {string} path */
const source = (path) => new URL(path, import.meta.url);
const alias = { "daekit-program": resolve(program, "daekit.js") };

/** @returns {Promise<typeof import("./api/index.js")>} */
async function writePackage() {
  const inNode = ["api/node.js", "api/command.js", "runtime/node-worker.js"];
  for (const entry of [...inNode, "api/browser.js", "runtime/browser-worker.js"]) {
    const platform = inNode.includes(entry) ? "node" : "browser";
    const text = bundle(source(entry), {
      alias,
      platform,
      format: "esm",
      minify: false,
      minifyWhitespace: true,
    });
    writeFileSync(join(npm, entry.split("/")[1]), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
  copyFileSync(join(program, "daekit.wasm"), join(npm, "daekit.wasm"));
  for (const name of ["index.d.ts", "README.md"]) copyFileSync(source(`api/${name}`), join(npm, name));
  copyFileSync(source("../../LICENSE"), join(npm, "LICENSE"));

  const manifest = JSON.parse(readFileSync(source("api/manifest.json"), "utf8"));
  writeFileSync(join(npm, "package.json"), JSON.stringify(manifest));
  const daekit = await import(pathToFileURL(join(npm, "node.js")).href);
  const version = (await daekit.run(["--version"])).stdout.trim().split(" ")[1];
  writeFileSync(join(npm, "package.json"), `${JSON.stringify({ ...manifest, version, license }, null, 2)}\n`);
  return daekit;
}

/** @param {typeof import("./api/index.js")} daekit */
async function writePage({ convert, run }) {
  const example = readFileSync(source(`../../examples/${EXAMPLE}`), "utf8");
  // The viewer's frame has the page's policy as well as its own.
  const { outputs } = await convert(EXAMPLE, "viewer.html", { files: { [EXAMPLE]: example } });
  const viewer = new TextDecoder().decode(outputs[0].bytes);
  const inline = (/** @type {string} */ tag) => policyHash(viewer.split(`<${tag}>`)[1].split(`</${tag}>`)[0]);

  // All is in the one script, so the page fetches nothing, and its policy can forbid that.
  /** @type {typeof BUILT} */
  const built = {
    program: readFileSync(join(program, "daekit.wasm.gz"), "base64"),
    worker: bundle(source("runtime/browser-worker.js"), { alias, format: "iife" }),
    codes: JSON.parse((await run(["explain", "--list", "--format=json"])).stdout).codes,
    example: { name: EXAMPLE, text: example },
  };
  const script = bundle(source("page/main.js"), { format: "iife", define: { BUILT: JSON.stringify(built) } });
  writeFileSync(join(web, "page.js"), script);
  writeFileSync(join(web, "page.css"), bundle(source("page/page.css")));
  /** @type {Record<string, string>} */
  const parts = {
    script: inline("script"),
    style: inline("style"),
    version: (await run(["--version"])).stdout.trim(),
  };
  const page = readFileSync(source("page/index.html"), "utf8");
  writeFileSync(
    join(web, "index.html"),
    page.replace(/\/\*(\w+)\*\//g, (_, name) => parts[name]),
  );
}

for (const folder of [npm, web]) mkdirSync(folder, { recursive: true });
await writePage(await writePackage());
