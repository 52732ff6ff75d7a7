// The page in dist/web, in each browser. Every test also fails on an error in the console, or on a request.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { drawn, launch, launchFirefox, visit } from "../../viewer/test/browser.js";
import { example, FAULTY, folderWith, jsonOfGlb, PNG, robot, root, serve, triangle } from "./support.js";

const site = join(root, "dist/web");
const python = (cwd, ...words) =>
  execFileSync("python3", ["-B", ...words], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, PYTHONPATH: join(root, "bench/reading") },
  });
const namesInZip = (path) =>
  python(
    root,
    "-c",
    "import sys, zipfile; print(*sorted(zipfile.ZipFile(sys.argv[1]).namelist()))",
    path,
  ).trim();

const PACKAGE = {
  "boat/package.xml": "<package><name>boat</name></package>",
  "boat/urdf/boat.urdf": robot("package://boat/meshes/sail.dae"),
  "boat/meshes/sail.dae": triangle({ image: "../maps/red.png" }),
  "boat/meshes/old.dae": FAULTY,
  "boat/maps/red.png": PNG,
  "boat/.git/copy.dae": FAULTY,
};
const large = folderWith({});
python(large, "-c", "import generate, pathlib; generate.mesh(pathlib.Path('large.dae'), 800_000)");

const shows = (page, id, text) => page.locator(`#${id}`).filter({ hasText: text }).waitFor();
const press = (page, name, within = "body") => page.locator(within).getByRole("button", { name }).click();

function pick(page, files) {
  const folder = folderWith(files);
  return page.setInputFiles(
    "#files",
    Object.keys(files).map((name) => join(folder, name)),
  );
}

/** A drop that a script makes, which can hold only files. */
function drop(page, id, files) {
  const contents = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
  return page.locator(`#${id}`).evaluate((target, contents) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of contents) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, contents);
}

async function viewer(page) {
  const frame = page.frameLocator("iframe");
  await frame.locator("body[data-state=ready]").waitFor();
  return frame;
}

for (const name of ["Chromium", "Firefox"]) {
  describe(name, () => {
    const downloads = folderWith({});
    const inChromium = { skip: name !== "Chromium" && "Playwright cannot do this in Firefox" };
    let browser;
    before(async () => (browser = await (name === "Chromium" ? launch() : launchFirefox(downloads))));
    after(() => browser.close());

    async function onPage(use, options) {
      const { url, requests } = await serve(site);
      await visit(browser, url, use, options);
      assert.deepEqual(requests.sort(), ["/index.html", "/page.css", "/page.js"]);
    }

    /** The path of the file that an action downloads. Firefox saves it itself, and tells Playwright nothing. */
    async function downloaded(page, file, action) {
      const path = join(downloads, file);
      fs.rmSync(path, { force: true });
      page.once(
        "download",
        (download) => name === "Chromium" && download.saveAs(join(downloads, download.suggestedFilename())),
      );
      await action();
      for (let tries = 0, size = 0; !size || size !== fs.statSync(path).size; tries++) {
        assert(tries < 300, `${file} is not downloaded`);
        size = fs.statSync(path, { throwIfNoEntry: false })?.size;
        await pause(200);
      }
      return path;
    }

    test("the example is one key away, and its joints move", () =>
      onPage(async (page) => {
        for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
        await shows(page, "verdict", "four-bar.dae is valid COLLADA 1.5.0");
        const frame = await viewer(page);
        const valueOf = (joint) => frame.getByLabel(new RegExp(`^Value of .*${joint}$`));
        await valueOf("drive").click();
        for (const key of ["Control+a", "2", "Enter"]) await valueOf("drive").press(key);
        assert.equal(await valueOf("follow").inputValue(), "1.879");
      }));

    test("a fault is explained, reported and repaired", () =>
      onPage(async (page) => {
        await pick(page, { "old.dae": FAULTY });
        await shows(page, "verdict", "old.dae is not valid: it has 1 error");
        assert.match(
          await page.textContent("#findings"),
          /empty-library.*holds none of the elements.*3<library_lights\/>.*Remove the library/,
        );
        const read = async (file, button) =>
          fs.readFileSync(await downloaded(page, file, () => press(page, button, "#file")), "utf8");
        assert.deepEqual(JSON.parse(await read("old-report.json", "JSON")).totals, { "empty-library": 1 });
        assert.equal(
          JSON.parse(await read("old-report.sarif", "SARIF")).runs[0].results[0].ruleId,
          "empty-library",
        );
        await press(page, "Repair");
        assert.equal(await page.textContent(".diff del"), "-<library_lights/>");
        assert.equal(await read("old.dae", "Download"), FAULTY.replace("<library_lights/>\n", ""));
      }));

    test("what cannot be read or mended says so", () =>
      onPage(async (page) => {
        await pick(page, { "photo.dae": PNG });
        await shows(page, "meaning", /cannot be read: .*PNG/);
        await shows(page, "model", "cannot be shown");
        await press(page, "Repair");
        await shows(page, "result", "no clear repair");
        await pick(page, { "cut.zip": "PK\x03\x04" });
        await shows(page, "trouble", "cut.zip cannot be unzipped");
        await pick(page, { "a.txt": "a", "b.txt": "b" });
        await shows(page, "trouble", "There is no model");
      }));

    test("a missing texture is named, and can be dropped in under any name", () =>
      onPage(async (page) => {
        for (const added of ["red sail.png", "other.png"]) {
          await drop(page, "start", { "a.dae": triangle({ image: "C:\\art\\red%20sail.png" }) });
          await shows(page, "missing", "sail.png");
          await drop(page, "missing", { [added]: PNG });
          await shows(
            page,
            "notice",
            added === "other.png" ? "other.png stands in for red sail.png" : "Added 1 file",
          );
          await viewer(page);
          assert(await page.isHidden("#missing"));
          const glb = await downloaded(page, "a.glb", () => press(page, "Convert"));
          assert.equal(jsonOfGlb(fs.readFileSync(glb)).images.length, 1);
        }
      }));

    test("a robot's mesh can be added without its package", () =>
      onPage(async (page) => {
        await pick(page, { "boat.urdf": PACKAGE["boat/urdf/boat.urdf"] });
        await shows(page, "missing", "sail.dae");
        await drop(page, "missing", { "sail.dae": triangle() });
        await shows(page, "verdict", "boat.urdf is valid URDF");
        await pick(page, { "boat.urdf": robot("/home/author/sail.dae"), "sail.dae": triangle() });
        await shows(page, "findings", "is taken from");
        await viewer(page);
        assert(await page.isHidden("#missing"));
      }));

    test("each format downloads, with what it leaves out, and glTF goes back to COLLADA", () =>
      onPage(async (page) => {
        await pick(page, { "tree.dae": example("sapling.dae") });
        const convert = (label, file) =>
          downloaded(page, file, async () => {
            await page.selectOption("#format", { label });
            await page.click("#convert");
          });
        assert.equal(namesInZip(await convert("Wavefront (.obj)", "tree-obj.zip")), "tree.mtl tree.obj");
        await shows(page, "result", /OBJ cannot hold 1 skin/);
        assert.match(namesInZip(await convert("URDF (.urdf)", "tree-urdf.zip")), /tree\.urdf/);
        assert.match(namesInZip(await convert("MuJoCo (.xml)", "tree-xml.zip")), /tree\.xml/);
        assert.match(namesInZip(await convert("COLLADA archive (.zae)", "tree.zae")), /manifest\.xml/);
        assert.match(fs.readFileSync(await convert("Web page (.html)", "tree.html"), "utf8"), /<title>tree</);
        assert.equal(fs.statSync(await convert("STL (.stl)", "tree.stl")).size % 50, 84 % 50);
        await page.setInputFiles("#files", await convert("glTF (.glb)", "tree.glb"));
        await shows(page, "verdict", "tree.glb loads");
        await (await viewer(page)).locator("#play").waitFor();
        for (const version of ["1.4", "1.5"])
          assert.match(
            fs.readFileSync(await convert(`COLLADA ${version} (.dae)`, "tree.dae"), "utf8"),
            new RegExp(`version="${version}.*<skin `, "s"),
          );
      }));

    async function checkPackage(page) {
      await shows(page, "listing-title", "3 models: 2 valid, 1 not valid");
      await shows(page, "verdict", "boat.urdf is valid URDF");
      await viewer(page);
      assert(await page.isHidden("#missing"));
      await press(page, "old.dae");
      await shows(page, "verdict", "old.dae is not valid");
    }

    test("a zip gets a table, and all its files can be repaired", () =>
      onPage(async (page) => {
        const folder = folderWith(PACKAGE);
        python(folder, "-m", "zipfile", "-c", "boat.zip", "boat");
        await page.setInputFiles("#files", join(folder, "boat.zip"));
        await checkPackage(page);
        await press(page, "Repair all");
        await shows(page, "listing-result", "Mended 1 file");
      }));

    test("a folder can be picked", inChromium, () =>
      onPage(async (page) => {
        await page.setInputFiles("#folder", join(folderWith(PACKAGE), "boat"));
        await checkPackage(page);
      }),
    );

    test("a folder can be dropped, on the viewer too", inChromium, () =>
      onPage(async (page) => {
        await press(page, "Try an example");
        await viewer(page);
        const session = await page.context().newCDPSession(page);
        const data = { items: [], files: [join(folderWith(PACKAGE), "boat")], dragOperationsMask: 1 };
        const drag = (type) => session.send("Input.dispatchDragEvent", { type, x: 640, y: 500, data });
        for (const type of ["dragEnter", "dragOver"]) await drag(type);
        // The frame now lets the drag through, so it enters the page.
        await page.waitForSelector("body[data-drop]");
        await drawn(page);
        for (const type of ["dragEnter", "dragOver", "drop"]) await drag(type);
        await checkPackage(page);
      }),
    );

    test("it works from a disk, without a server", inChromium, () =>
      visit(browser, join(site, "index.html"), async (page) => {
        await press(page, "Try an example");
        await viewer(page);
      }),
    );

    test("text from a file stays text, and fits a phone", () =>
      onPage(
        async (page) => {
          const markup = "<img src=x onerror=alert(1)>";
          const library = `<library_lights><![CDATA[${markup}${"w".repeat(300)}]]></library_lights>`;
          await pick(page, {
            [`${markup}.dae`]: triangle({ library, image: "&lt;img src=y&gt;" }),
            "z.dae": FAULTY,
          });
          await shows(page, "verdict", markup);
          await shows(page, "missing", "<img src=y>");
          await press(page, /^Repair$/);
          await shows(page, "result", markup);
          assert.equal(await page.locator("img").count(), 0);
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth > innerWidth), false);
        },
        { viewport: { width: 340, height: 700 } },
      ));

    test("the deepest nesting that is allowed is shown", () =>
      onPage(async (page) => {
        await pick(page, {
          "a.dae": triangle()
            .replace("<node ", `${"<node>".repeat(985)}<node `)
            .replace("</node>", "</node>".repeat(986)),
        });
        await shows(page, "verdict", "is valid");
        await viewer(page);
      }));

    test("work on 50 MB shows its progress, and can be cancelled and done again", () =>
      onPage(async (page) => {
        assert(fs.statSync(join(large, "large.dae")).size > 50e6);
        await page.evaluate(() =>
          new MutationObserver((_, observer) => {
            if (!document.querySelector("progress[value]")) return;
            document.querySelector("#tasks button").click();
            observer.disconnect();
          }).observe(document.body, { subtree: true, attributes: true }),
        );
        await page.setInputFiles("#files", join(large, "large.dae"));
        await shows(page, "meaning", "Checking large.dae was cancelled");
        await page.setInputFiles("#files", join(large, "large.dae"));
        await shows(page, "verdict", "large.dae is valid");
        await viewer(page);
      }));

    test("a file that is too large is refused, and the page goes on", () =>
      onPage(async (page) => {
        const path = join(folderWith({ "huge.dae": triangle() }), "huge.dae");
        fs.truncateSync(path, 5e9);
        await page.setInputFiles("#files", path);
        await shows(page, "meaning", "huge.dae is too large for a browser");
        await press(page, "Try an example");
        await shows(page, "verdict", "is valid");
      }));
  });
}
