import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { launch, visit } from "../../viewer/test/browser.js";
import { FAULTY, folderWith, installed, root, serve } from "./support.js";

function project(files) {
  const folder = folderWith(files);
  cpSync(join(installed, "node_modules"), join(folder, "node_modules"), { recursive: true });
  return folder;
}

test("Vite bundles it without settings", async (context) => {
  const folder = project({
    "index.html": '<link rel="icon" href="data:,"><body><script type="module" src="main.js"></script>',
    "main.js": `import { validate } from "daekit";
      validate("a.dae", { files: { "a.dae": new Blob([${JSON.stringify(FAULTY)}]) } }).then(({ totals }) => {
        document.body.textContent = JSON.stringify(totals);
        document.body.dataset.state = "ready";
      });`,
  });
  await build({ root: folder, logLevel: "error" });
  const browser = await launch();
  context.after(() => browser.close());
  const { url } = await serve(join(folder, "dist"));
  assert.equal(await visit(browser, url, (page) => page.textContent("body")), '{"empty-library":1}');
});

test("TypeScript checks a caller", () => {
  const folder = project({
    "main.mts": `import { convert, validate } from "daekit";
      const line: number = (await validate(["a.dae"], { werror: true })).files[0].diagnostics[0].line;
      await convert("a.dae", "a.glb", { upAxis: "up" });`,
  });
  const tsc = join(root, "apps/viewer/node_modules/.bin/tsc");
  const { stdout } = spawnSync(tsc, ["--strict", "--noEmit", "--module", "nodenext", "main.mts"], {
    cwd: folder,
    encoding: "utf8",
  });
  assert.match(stdout, /^main.mts\(3,\d+\): error TS2322: Type '"up"'[^\n]*\n$/);
});
