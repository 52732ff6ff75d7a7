// The scenarios in which a page must stop, hold, trace and remember a pose as it says.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { drawn, picture, ready, shows, visit } from "./browser.js";
import { assertNear, browser, folder, passes, PHONE, slider, type, valueOf } from "./harness.js";
import { drag, pageOf, runCopied } from "./pages.js";

/** @import {Page} from "playwright-core" */

const LEGS = [1, 2, 3, 4, 5, 6].map((leg) => `stroke${leg}`);

/** @type {(name: string, joints: [name: string, more: string][]) => string} Of a robot with a link on each joint. */
function pageOfRobot(name, joints) {
  const parts = joints.map(
    ([joint, more]) => `<link name="${joint}_link"/><joint name="${joint}" type="revolute">
      <parent link="base"/><child link="${joint}_link"/><origin xyz="1 0 0"/>${more}
      <limit lower="-2.7" upper="-0.8" effort="1" velocity="1"/></joint>`,
  );
  writeFileSync(join(folder, name), `<robot name="r"><link name="base"/>${parts.join("")}</robot>`);
  return pageOf(`convert ${name}`);
}

/** @type {(page: Page, hash: string) => Promise<void>} */
async function openAt(page, hash) {
  await page.goto(`${page.url().split("#")[0]}#${hash}`);
  await page.reload();
  await ready(page);
}

/**
 * A triangle in one plane whose tip hangs on six bones. The last two have a quarter of the weight.
 * @param {number[]} moves Along x, by bone.
 */
function skinned(moves) {
  /** @type {(id: string, kind: string, type: string, values: unknown[], stride?: number) => string} */
  const source = (id, kind, type, values, stride = 1) =>
    `<source id="${id}"><${kind}_array id="${id}a" count="${values.length}">${values.join(" ")}</${kind}_array>
      <technique_common><accessor source="#${id}a" count="${values.length / stride}" stride="${stride}">
      ${`<param name="P" type="${type}"/>`.repeat(stride === 3 ? 3 : 1)}</accessor></technique_common></source>`;
  const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const names = ["root", ...moves.map((_, bone) => `b${bone}`)];
  const bones = moves.map(
    (x, bone) => `<node id="b${bone}" sid="b${bone}" type="JOINT"><translate>${x} 0 0</translate></node>`,
  );
  const text = `<COLLADA xmlns="http://www.collada.org/2008/03/COLLADASchema" version="1.5.0">
    <asset><created>2026-01-01T00:00:00Z</created><modified>2026-01-01T00:00:00Z</modified></asset>
    <library_geometries><geometry id="g"><mesh>${source("p", "float", "float", [-2, 0, 0, 2, 0, 0, 0, 3, 0], 3)}
      <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
      <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
    </mesh></geometry></library_geometries>
    <library_controllers><controller id="c"><skin source="#g">${source("j", "Name", "name", names)}
      ${source(
        "m",
        "float",
        "float4x4",
        names.flatMap(() => identity),
        16,
      )}
      ${source("w", "float", "float", [1, 0.1875, 0.125])}
      <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#m"/></joints>
      <vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/>
        <input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 6</vcount><v>0 0 0 0 1 1 2 1 3 1 4 1 5 2 6 2</v>
      </vertex_weights></skin></controller></library_controllers>
    <library_visual_scenes><visual_scene id="s"><node id="root" sid="root" type="JOINT">${bones.join("")}</node>
      <node><instance_controller url="#c"><skeleton>#root</skeleton></instance_controller></node>
    </visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>`;
  writeFileSync(join(folder, "skin.dae"), text);
  return visit(browser, pageOf("convert skin.dae"), picture);
}

/** @type {Record<string, () => Promise<unknown>>} */
export const posing = {
  "a Stewart platform stops at a singular pose, and comes back level": () =>
    visit(browser, pageOf("convert stewart-platform.dae"), async (page) => {
      await type(page, "stroke1", "0.028");
      await type(page, "stroke2", "-0.032");
      await drag(page, "/float.tx", 1);
      assert.match(await page.innerText("#status"), /singular pose/);
      await type(page, "float.tx", "0");
      for (const leg of LEGS) await type(page, leg, "0");
      for (const axis of ["tx", "ex", "ey"]) assertNear(await valueOf(page, `/float.${axis}`), 0, 1e-6);
      await page.click("#reset");
      await slider(page, "/float.ez").press("End");
      assertNear(await valueOf(page, "/float.ez"), Math.PI / 2, 2e-3);
    }),

  "a typed value leaves the other legs, and a crank takes many turns": async () => {
    await visit(browser, pageOf("convert stewart-platform.dae"), async (page) => {
      await page.uncheck("#show-paths");
      await type(page, "stroke1", "0.04");
      await type(page, "stroke2", "-0.08");
      const values = await Promise.all(LEGS.map((leg) => valueOf(page, `/${leg}`)));
      assert.deepEqual(values, [0.04, -0.08, 0, 0, 0, 0]);
    });
    await visit(browser, pageOf("convert four-bar.dae"), async (page) => {
      await type(page, "drive", "200");
      assertNear(await valueOf(page, "/drive"), 200, 1e-9);
      assert.equal(await page.innerText("#status"), "");
      await type(page, "drive", "1e9");
      assert.match(await page.innerText("#status"), /as far as one move/);
    });
  },

  "a moved joint leaves a path": () =>
    visit(browser, pageOf("convert four-bar.dae"), async (page) => {
      await type(page, "drive", "4");
      assert(await shows(page, () => page.uncheck("#show-paths")), "there is no path");
    }),

  "Play takes a real drive": async () => {
    const drives = {
      "stewart-platform.dae": "stroke1",
      "recipes/stewart.entityrecipe": "leg1",
      "recipes/delta.entityrecipe": "shoulder1",
    };
    for (const [file, drive] of Object.entries(drives)) {
      await visit(browser, pageOf(`convert ${file}`), async (page) => {
        assert.equal(await page.inputValue("#clip"), `Joint ${drive}`);
        const first = await valueOf(page, `/${drive}`);
        await page.click("#play");
        await passes(slider(page, `/${drive}`), first);
      });
    }
  },

  "a joint that starts outside its limits keeps to them, as the address does": () =>
    visit(browser, pageOfRobot("calf.urdf", [["calf", ""]]), async (page) => {
      const field = page.getByLabel("Value of calf");
      assert.deepEqual(await page.locator(".slider .end").allInnerTexts(), ["-2.7", "-0.8"]);
      assert.equal(await field.inputValue(), "0");
      assert(await page.getByText("outside its limits").isVisible());
      await drag(page, "/calf", 1);
      assert.equal(await field.inputValue(), "-0.8");
      await openAt(page, "/calf=-9");
      assert.equal(await field.inputValue(), "-2.7");
      assert.match(await page.innerText("#status"), /calf has a limit at -2.7/);
    }),

  "a value that is typed into the address shuts the loop": () =>
    visit(browser, pageOf("convert four-bar.dae"), async (page) => {
      await openAt(page, "/drive=3");
      assert.equal(await valueOf(page, "/drive"), 3);
      assert.equal(await page.locator("#closures .open").count(), 0);
    }),

  "after a reload, Settle holds just the joints that were posed": () =>
    visit(browser, pageOf("convert crane.urdf"), async (page) => {
      await page.check("#settle");
      await type(page, "luff", "0.5");
      await page.waitForURL(/luff=0.5/);
      await page.reload();
      await ready(page);
      await page.check("#settle");
      assertNear(await valueOf(page, "/luff"), 0.5, 1e-9);
      await type(page, "luff", "-0.5");
      assertNear(await valueOf(page, "/swing"), -0.5, 1e-6);
    }),

  "the command gives the pose of another clip than the page was made with": () =>
    visit(browser, pageOf("convert sapling.dae --clip sway --time 0.5"), async (page) => {
      await runCopied(page, "top");
      await page.selectOption("#clip", "grow");
      await runCopied(page, "top");
    }),

  "a page holds none of its maker's folders": async () => {
    mkdirSync(join(folder, "my models"));
    const mesh = (/** @type {string} */ url) =>
      `<visual><geometry><mesh filename="${url}"/></geometry></visual>`;
    const urls = [
      join(folder, "my models/gone.stl"),
      "gone.obj",
      "package://lost/a.stl",
      "file:///Users/me/b.stl",
    ];
    const robot = join(folder, "my models/r.urdf");
    writeFileSync(robot, `<robot name="r"><link name="base">${urls.map(mesh).join("")}</link></robot>`);
    const text = readFileSync(pageOf(`convert --keep-going --search-path "$PWD" "${robot}"`), "utf8");
    assert.match(text, /gone\.stl/);
    for (const secret of [folder, "my models", "/Users/me"]) assert(!text.includes(secret), secret);
  },

  "working sliders come before formulas, the filter takes any order, and a key unpicks": () => {
    /** @type {[string, string][]} */
    const followers = [..."abcdefgh"].map((name) => [`${name}_finger`, '<mimic joint="knee_left"/>']);
    return visit(browser, pageOfRobot("hand.urdf", [...followers, ["knee_left", ""]]), async (page) => {
      assert.equal(await page.locator(".slider label").first().innerText(), "knee_left");
      for (const words of ["left knee", "left_knee"]) {
        await page.fill("#filter", words);
        assert.equal(await page.locator(".slider:visible").count(), 1);
      }
      for (const key of ["Escape", "Enter"]) {
        await page.locator("#tree .name").first().click();
        assert(await page.isVisible("#picked"));
        await page.keyboard.press(key);
        assert(await page.isHidden("#picked"), `${key} does not unpick`);
      }
    });
  },

  "on a phone, a tap moves a slider and the toolbar leaves the model free": () =>
    visit(
      browser,
      pageOf("convert four-bar.dae"),
      async (page) => {
        await slider(page, "/drive").scrollIntoViewIfNeeded();
        const [track, bar, view] = await Promise.all(
          [slider(page, "/drive"), page.locator("#toolbar"), page.locator("#view")].map(
            async (part) => (await part.boundingBox()) ?? assert.fail("it is hidden"),
          ),
        );
        assert(bar.y + bar.height <= view.y, "the toolbar covers the model");
        await page.touchscreen.tap(track.x + 0.75 * track.width, track.y + track.height / 2);
        await drawn(page);
        assertNear(await valueOf(page, "/drive"), 1.047 + Math.PI / 2, 0.3);
      },
      PHONE,
    ),

  "a skin follows all of its bones": async () => {
    const [still, some, all] = [
      await skinned([0, 0, 0, 0, 0, 0]),
      await skinned([0, 0, 0, 0, 4, 4]),
      await skinned([1, 1, 1, 1, 1, 1]),
    ];
    assert(!some.equals(still), "the lightest bones do nothing");
    assert(some.equals(all), "the tip is not where the weights put it");
  },
};
