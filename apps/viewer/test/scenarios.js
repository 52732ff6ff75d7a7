// Usage: node scenarios.js DAEKIT
// Uses the pages of the examples as people do, and compares what they show with what daekit computes.
import assert from "node:assert/strict";
import { drawn, launch, picture, ready, shows, visit } from "./browser.js";
import { assertNear, browser, passes, PHONE, runAll, slider, type, valueOf } from "./harness.js";
import { drag, pageOf, pageOfEdited, runCopied } from "./pages.js";
import { posing } from "./posing.js";

/** @type {Record<string, () => Promise<unknown>>} */
const scenarios = {
  "a four-bar stops at its reach": () =>
    visit(browser, pageOf("convert four-bar.dae"), async (page) => {
      const values = await drag(page, "/follow", 1);
      for (const value of values.slice(12)) assertNear(value, 2.434, 2e-3);
      assert.match(await page.innerText("#status"), /does not assemble/);
      const elbow = await valueOf(page, "/elbow");
      await slider(page, "/follow").press("End");
      assertNear(await valueOf(page, "/elbow"), elbow, 0.05);
    }),

  "a Stewart platform does not pass through its base": () =>
    visit(browser, pageOf("convert stewart-platform.dae"), async (page) => {
      const values = await drag(page, "/float.tz", -1);
      assert(values[0] > values[24] && Math.min(...values) > -0.14, `${values}`);
      assertNear(values[24], values[20], 1e-3);
      assert.match(await page.innerText("#status"), /does not assemble/);
      assert.equal(await page.locator("#closures .open").count(), 0);
    }),

  "the copied command gives the pose exactly": () =>
    visit(browser, pageOf("convert walker.dae --set leg_2/drive=1 --solve"), async (page) => {
      await type(page, "leg/drive", "0,5");
      await type(page, "leg_2/drive", "90°");
      const { joints, diagnostics } = await runCopied(page, "foot");
      assert.deepEqual(diagnostics, []);
      const values = new Map(joints.map(({ path, q }) => [path, q[0]]));
      assert.deepEqual([values.get("/leg/drive"), values.get("/leg_2/drive")], [0.5, Math.PI / 2]);
      assertNear(await valueOf(page, "/leg/hip"), values.get("/leg/hip") ?? NaN, 1e-12);
    }),

  "names stay text in the command": () =>
    visit(
      browser,
      pageOfEdited("sapling.dae", (text) => text.replace('name="sway"', `name="$(false) 'a'; &quot;b"`)),
      async (page) => {
        await page.fill("#time", "0.5");
        await runCopied(page, "top");
      },
    ),

  "a clip plays, pauses and is where daekit has it": () =>
    visit(browser, pageOf("convert sapling.dae"), async (page) => {
      const still = await picture(page);
      await page.click("#play");
      await passes(page.locator("#time"), 0.1);
      await page.click("#play");
      assert(!still.equals(await picture(page)), "playing moves nothing");
      assert(!(await shows(page, () => page.waitForTimeout(200))), "it moves while it is paused");
      await page.fill("#time", "1.25");
      await runCopied(page, "top");
      await page.selectOption("#clip", "grow");
      assert(await shows(page, () => page.fill("#time", "1")), "the morph does not show");
      assert(await shows(page, () => page.selectOption("#camera", "eye")), "the file's camera does not show");
    }),

  "a sweep plays with its loop shut": () =>
    visit(browser, pageOf("sweep four-bar.dae --vary drive=0:6:30 --animate"), async (page) => {
      await page.fill("#time", "1");
      assertNear(await valueOf(page, "/drive"), 1.5, 1e-3);
      assert.equal(await page.locator("#closures .open").count(), 0);
      await runCopied(page, "coupler");
    }),

  "a drive turns and leaves a path": () =>
    visit(browser, pageOf("convert four-bar.dae --no-geometry"), async (page) => {
      await page.selectOption("#speed", "4");
      await page.click("#play");
      await passes(slider(page, "/drive"), 8);
      await page.click("#play");
      assert.equal(await page.locator("#closures .open").count(), 0);
      assert(await shows(page, () => page.uncheck("#show-paths")), "there is no path");
    }),

  "collision shapes show, and a crane settles around the slider that was moved": () =>
    visit(browser, pageOf("convert crane.urdf"), async (page) => {
      assert(await shows(page, () => page.check("#show-colliders")), "the shapes do not show");
      await type(page, "luff", "0.5");
      await page.check("#settle");
      assertNear(await valueOf(page, "/swing"), 0.5, 1e-6);
      await type(page, "luff", "-0.5");
      assertNear(await valueOf(page, "/swing"), -0.5, 1e-6);
      assertNear(await valueOf(page, "/extend"), 0.3, 1e-9);
      await runCopied(page, "grab");
    }),

  "a reload keeps the pose, and a mistyped value changes nothing": () =>
    visit(browser, pageOf("convert four-bar.dae"), async (page) => {
      await type(page, "drive", "2");
      await type(page, "drive", "two");
      assert.match(await page.innerText("#status"), /not a number/);
      const follow = await valueOf(page, "/follow");
      await page.waitForURL(/drive=2/);
      await page.reload();
      await ready(page);
      assert.deepEqual([await valueOf(page, "/drive"), await valueOf(page, "/follow")], [2, follow]);
      await page.click("#reset");
      assertNear(await valueOf(page, "/drive"), 1.047, 1e-3);
    }),

  "the filter and the keys work": () =>
    visit(browser, pageOf("convert walker.dae"), async (page) => {
      await page.fill("#filter", "DRIVE");
      assert.equal(await page.locator(".slider:visible").count(), 4);
      await page.focus("#view");
      for (const key of ["ArrowLeft", "Shift+ArrowUp", "+", "Home"])
        assert(await shows(page, () => page.keyboard.press(key)), `${key} does nothing`);
    }),

  "a finger that scrolls moves no joint, and one that slides does": () =>
    visit(
      browser,
      pageOf("convert walker.dae"),
      async (page) => {
        const touch = await page.context().newCDPSession(page);
        /** @type {(across: number, down: number) => Promise<number>} */
        const swipe = async (across, down) => {
          await slider(page, "/leg/drive").evaluate((input) => input.scrollIntoView({ block: "center" }));
          const { x, y, width } =
            (await slider(page, "/leg/drive").boundingBox()) ?? assert.fail("no slider");
          for (let step = 0; step <= 6; step++) {
            const touchPoints = [{ x: x + width / 4 + step * across, y: y + 8 + step * down }];
            await touch.send("Input.dispatchTouchEvent", {
              type: step ? "touchMove" : "touchStart",
              touchPoints,
            });
          }
          await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
          await drawn(page);
          return valueOf(page, "/leg/drive");
        };
        const first = await valueOf(page, "/leg/drive");
        const slid = await swipe(20, 0);
        assert.notEqual(slid, first);
        // Scrolling comes last, as the page coasts on and would carry the slider away from a later finger.
        assert.equal(await swipe(1, -15), slid);
      },
      PHONE,
    ),

  "the tree, the findings and the sliders need no WebGL": async () => {
    const path = pageOfEdited("four-bar.dae", (text) => text.replace("<scene>", "<library_lights/><scene>"));
    const blind = await launch(["--disable-3d-apis"]);
    await visit(blind, path, async (page) => {
      assert(await page.isVisible("#no-picture"));
      assert.equal(await page.innerText("#findings"), "1 warning");
      assert(await page.isVisible("#diagnostics .hint"));
      await type(page, "drive", "2");
      await runCopied(page, "coupler");
    }).finally(() => blind.close());
  },
};

await runAll({ ...scenarios, ...posing });
