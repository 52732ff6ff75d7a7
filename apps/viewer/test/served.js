// Usage: node served.js DAEKIT [FOLDER]
// Uses the pages of `daekit serve` as people do. Screenshots go into the folder, if one is given.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { picture, ready, shows, visit } from "./browser.js";
import {
  assertNear,
  browser,
  folder,
  passes,
  PHONE,
  program,
  runAll,
  slider,
  type,
  valueOf,
} from "./harness.js";

/* global createImageBitmap, OffscreenCanvas -- in functions that the page runs */
/** @import {Page} from "playwright-core" */

/** @param {string[]} words After `serve`. */
async function start(...words) {
  const server = spawn(program, ["serve", ...words], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(server, "exit");
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  return { url: new URL(line), stop: () => server.kill() && ended };
}

/**
 * @param {string} file
 * @param {(page: Page, url: URL, stop: () => unknown) => Promise<unknown>} use
 * @param {import("./browser.js").VisitOptions} [options]
 */
async function serve(file, use, options) {
  const { url, stop } = await start(file);
  try {
    await visit(browser, url, (page) => use(page, url, stop), options);
  } finally {
    await stop();
  }
}

/**
 * Writes a copy of a file.
 * @type {(file: string, edit: (text: string) => string) => string}
 */
function edited(file, edit) {
  const name = `edited${extname(file)}`;
  writeFileSync(join(folder, name), edit(readFileSync(join(folder, file), "utf8")));
  return name;
}

/** @type {(url: URL, path: string, body?: object) => Promise<any>} */
const askServer = async (url, path, body) =>
  (await fetch(new URL(path, url), body && { method: "POST", body: JSON.stringify(body) })).json();

/** @type {(page: Page, adapter: string) => import("playwright-core").Locator} */
const field = (page, adapter) => page.locator(`#adapters input[name="${adapter}"]`);

/** @param {Page} page */
const built = (page) => page.locator("#unbuilt:empty").waitFor({ state: "attached" });

/** @type {(page: Page, name: string) => Promise<unknown>} */
const keepScreenshot = async (page, name) =>
  process.argv[3] && page.screenshot({ path: join(process.argv[3], `${name}.png`) });

/** @type {(page: Page, text: string) => Promise<void>} */
const hears = (page, text) => page.locator("#messages").getByText(text).last().waitFor();

/**
 * Does something that makes the server build the model anew, and waits for the page to show that.
 * @type {(page: Page, action: () => Promise<unknown>) => Promise<void>}
 */
async function rebuilds(page, action) {
  const revision = await page.locator("body").getAttribute("data-revision");
  await action();
  await page.waitForSelector(`body:not([data-revision="${revision}"])`);
}

/**
 * The middle of the red pixels, in the page. Nothing if there are none.
 * @param {Page} page
 */
async function redSpot(page) {
  const corner = (await page.locator("#view").boundingBox()) ?? assert.fail("no picture");
  const { x, y, count } = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas?.drawImage(image, 0, 0);
      const pixels = canvas?.getImageData(0, 0, image.width, image.height).data ?? [];
      const sum = { x: 0, y: 0, count: 0 };
      for (let place = 0; 4 * place < pixels.length; place++) {
        if (pixels[4 * place] < 100 || pixels[4 * place] < 4 * pixels[4 * place + 1]) continue;
        sum.x += place % image.width;
        sum.y += Math.floor(place / image.width);
        sum.count++;
      }
      return sum;
    },
    [...(await picture(page))],
  );
  return count > 50 ? { x: corner.x + x / count, y: corner.y + y / count } : undefined;
}

/** @type {(page: Page, adapter: string, text: string) => Promise<void>} */
async function enter(page, adapter, text) {
  await field(page, adapter).fill(text);
  await page.keyboard.press("Enter");
}

await runAll({
  "a click on the robot's hand paints it, on every page": () =>
    serve("robot.dae", async (page, url) => {
      await page.uncheck("#show-axes");
      const event = { type: "GRAB", object: "left_hand" };
      await fetch(new URL("events", url), { method: "POST", body: JSON.stringify(event) });
      await hears(page, "You clicked my left hand.");
      const hand = (await redSpot(page)) ?? assert.fail("the hand is not red");
      await rebuilds(page, () => fetch(new URL("reset", url), { method: "POST" }));
      assert.equal(await redSpot(page), undefined);

      await visit(browser, url, async (other) => {
        await page.mouse.click(hand.x, hand.y);
        await hears(other, "You clicked my left hand.");
        assert(await redSpot(other), "the other page does not show the paint");
        await type(other, "left_shoulder_joint", "1");
        await passes(slider(page, "/left_shoulder_joint"), 0.99);
      });
      const raised = (await redSpot(page)) ?? assert.fail("the click paints nothing");
      assert(raised.y < hand.y - 20, "the hand is not raised");
      await keepScreenshot(page, "robot");
    }),

  "a length in the form changes the Jansen leg and its curve": () =>
    serve("recipes/jansen.entityrecipe", async (page) => {
      assert(await shows(page, () => page.uncheck("#show-paths")), "there is no curve");
      await page.check("#show-paths");
      await keepScreenshot(page, "jansen");
      assert(await shows(page, () => rebuilds(page, () => enter(page, "crank", "10"))), "nothing changes");
      assert.equal(await page.locator("#closures .open").count(), 0);
      await keepScreenshot(page, "jansen-short-crank");

      await page.selectOption("#format", "glb");
      const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
      assert.equal(download.suggestedFilename(), "jansen.glb");
      assert.equal(readFileSync(await download.path(), "latin1").slice(0, 4), "glTF");

      await enter(page, "crank", "500");
      await page.locator("#fault:not(:empty)").waitFor();
      await keepScreenshot(page, "jansen-refused");
    }),

  "on a phone, Download waits for the typed value and shows its warnings": () =>
    serve(
      "recipes/jansen.entityrecipe",
      async (page, url) => {
        for (const label of await page.locator("#adapters label span").all())
          assert(((await label.boundingBox())?.width ?? 0) > 80, "a label has no room");
        await page.selectOption("#format", "urdf");
        await field(page, "crank").fill("12");
        const [download] = await Promise.all([page.waitForEvent("download"), page.tap("#download")]);
        const later = await (await fetch(new URL("download?format=urdf", url))).arrayBuffer();
        assert.deepEqual((await askServer(url, "recipe")).with, { crank: "12" });
        assert(readFileSync(await download.path()).equals(Buffer.from(later)), "the file is an old one");
        await page.locator("#exported").getByText("closure").first().waitFor();
        await keepScreenshot(page, "phone");
      },
      PHONE,
    ),

  "the form is built as it is shown, or is marked": () =>
    serve("recipes/four-bar.entityrecipe", async (page, url) => {
      await page.locator("#tree").getByRole("button", { name: "coupler", exact: true }).click();
      await enter(page, "base", "200");
      await page.locator("#fault:not(:empty)").waitFor();
      await rebuilds(page, () => askServer(url, "reset", {}));
      assert.notEqual(await page.innerText("#fault"), "");
      assert.match(await page.innerText("#unbuilt"), /^Not built: Distance/);
      await page.click("#download");
      await page.locator("#exported").getByText("not built").waitFor();
      await keepScreenshot(page, "unbuilt");
      await enter(page, "coupler", "200");
      await built(page);
      assert.deepEqual((await askServer(url, "recipe")).with, { base: "200", coupler: "200" });
      assert.equal(await page.innerText("#fault"), "");
      assert.match(await page.innerText("#picked"), /coupler/);

      await field(page, "crank").focus();
      await rebuilds(page, () => askServer(url, "recipe", { with: { crank: 18, rocker: 55 } }));
      assert.deepEqual(
        [await field(page, "crank").inputValue(), await field(page, "rocker").inputValue()],
        ["20", "55"],
      );
      assert.equal(await page.innerText("#unbuilt"), "Not built: Crank");
      const joint = page.getByLabel("Value of drive");
      await joint.fill("0.");
      await rebuilds(page, () => askServer(url, "reset", {}));
      await page.keyboard.type("5\n");
      assert.equal(await joint.inputValue(), "0.5");

      await rebuilds(page, () => page.getByLabel("Reset Rocker to its default").click());
      assert.deepEqual((await askServer(url, "recipe")).with, { base: "200", coupler: "200", crank: "18" });
      await page.click("#defaults");
      await built(page);
      assert.deepEqual((await askServer(url, "recipe")).with, {});
    }),

  "keys reach the world after a slider, and are let go in a field": () => {
    const keys = `<handler event="KEY_DOWN" function="say"/><handler event="KEY_UP" function="say"/>
      <script>function say(_, event) message(event.type, event.key) end</script></behaviour><behaviour>`;
    return serve(
      edited("robot.dae", (text) => text.replace("<behaviour>", `<behaviour>${keys}`)),
      async (page) => {
        await slider(page, "/left_shoulder_joint").click();
        await page.keyboard.down("w");
        await page.getByLabel("Value of left_shoulder_joint").focus();
        await page.keyboard.press("1");
        await page.keyboard.up("w");
        await hears(page, "KEY_UP w");
        assert.deepEqual(await page.locator("#messages li").allInnerTexts(), ["KEY_DOWN w", "KEY_UP w"]);
      },
    );
  },

  "eight tabs work, also when the first is closed": () =>
    serve(
      "robot.dae",
      async (page, url) => {
        const tabs = [];
        while (tabs.length < 7) {
          const tab = await page.context().newPage();
          await tab.goto(url.href);
          await ready(tab);
          tabs.push(tab);
        }
        await type(tabs[6], "left_shoulder_joint", "1");
        await passes(slider(page, "/left_shoulder_joint"), 0.99);
        await page.close();
        await askServer(url, "events", { type: "GRAB", object: "head" });
        for (const tab of tabs) await hears(tab, "You clicked my head.");
      },
      { viewport: { width: 500, height: 400 } },
    ),

  "the curve is finished in the background, and a crank that does not go round is named": () =>
    serve("recipes/four-bar.entityrecipe", async (page) => {
      const whole = await picture(page);
      await page.evaluate("{ let time = 0; performance.now = () => (time += 20); } 0");
      await rebuilds(page, () => page.click("#reset"));
      await page.locator("#cycle:empty").waitFor({ state: "attached" });
      assert(whole.equals(await picture(page)), "a slow machine shows another curve");
      await enter(page, "crank", "70");
      await page.locator("#cycle").getByText("drive does not go round").waitFor();
      await keepScreenshot(page, "rocking");
    }),

  "a stopped or restarted server gets one message": () =>
    serve(
      "recipes/four-bar.entityrecipe",
      async (page, url, stop) => {
        await stop();
        await type(page, "drive", "1");
        await enter(page, "crank", "10");
        await page.locator("#trouble").getByText("has stopped").waitFor();
        assert.deepEqual(await page.locator("#status, #fault").allTextContents(), ["", ""]);
        const again = await start("robot.dae", `--port=${url.port}`);
        try {
          await page.locator("#trouble").getByText("was started again").waitFor();
          await page.reload();
          assert.match(await page.innerText("body"), /^daekit cannot show this page/);
        } finally {
          await again.stop();
        }
      },
      {
        refusals:
          /ERR_CONNECTION_(REFUSED|RESET)|ERR_EMPTY_RESPONSE|ERR_INCOMPLETE_CHUNKED_ENCODING|status of 403/,
      },
    ),

  "a recipe that is no linkage shows its entity, and no empty view": () =>
    serve("recipes/orchard.entityrecipe", async (page) => {
      await rebuilds(page, () => page.getByLabel("Suggestions for Fruit").selectOption("plum"));
      assert.match(await page.innerText("#entity"), /plum/);
      assert(await page.isHidden("#view"));
      await keepScreenshot(page, "orchard");
    }),

  "a saved fault shows its line, the model stays, and text stays text": () =>
    serve("robot.dae", async (page) => {
      const path = join(folder, "robot.dae");
      const sound = readFileSync(path, "utf8");
      const line = sound.slice(0, sound.indexOf("function on_click")).split("\n").length;
      const still = await picture(page);
      writeFileSync(path, sound.replace("function on_click", "function ! on_click"));
      await page.locator("#trouble").getByText(`robot.dae:${line}:`).waitFor();
      assert(still.equals(await picture(page)), "the model has gone");
      await keepScreenshot(page, "fault");
      const marked = sound.replace("function on_click", 'message("</script><b>hi</b>") function on_click');
      await rebuilds(page, async () => writeFileSync(path, marked));
      await hears(page, "</script><b>hi</b>");
      assert.equal(await page.innerText("#trouble"), "");
    }),

  "the walker stops at a wall, and a key turns it round": () =>
    serve("recipes/patrol.entityrecipe", async (page) => {
      await hears(page, "has touched the east wall");
      await keepScreenshot(page, "patrol");
      const stopped = await valueOf(page, "/walker/shaft");
      await page.waitForTimeout(300);
      assertNear(await valueOf(page, "/walker/shaft"), stopped, 1e-9);
      await page.keyboard.press("t");
      await hears(page, "has touched the west wall");
    }),
});
