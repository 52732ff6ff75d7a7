// Making pages of the examples, and using their sliders and their commands.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertNear, folder, program, slider, valueOf } from "./harness.js";

/** @import {Page} from "playwright-core" */

const env = { ...process.env, DAEKIT: program };

/** @param {string} line For a shell, in the folder of the examples. */
const run = (line) =>
  execFileSync("bash", ["-c", `daekit() { "$DAEKIT" "$@"; }; ${line}`], { cwd: folder, env, stdio: "pipe" });

/** @param {string} line A command that lacks only the name of its output. */
export function pageOf(line) {
  run(`daekit ${line} page.html`);
  return join(folder, "page.html");
}

/**
 * @param {string} name Of an example.
 * @param {(text: string) => string} edit
 */
export function pageOfEdited(name, edit) {
  writeFileSync(join(folder, "it's edited.dae"), edit(readFileSync(join(folder, name), "utf8")));
  return pageOf(`convert "it's edited.dae"`);
}

/**
 * Drags a slider from its middle to one end, and gives its values on the way.
 * @type {(page: Page, name: string, direction: number) => Promise<number[]>}
 */
export async function drag(page, name, direction) {
  await slider(page, name).scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await slider(page, name).boundingBox()) ?? assert.fail("no slider");
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  const values = [];
  for (let step = 1; step <= 25; step++) {
    await page.mouse.move(x + (width / 2) * (1 + (direction * step) / 25), y + height / 2);
    values.push(await valueOf(page, name));
  }
  await page.mouse.up();
  return values;
}

/**
 * Runs the page's command, and checks that it has a link where the page has it.
 * @type {(page: Page, link: string) => Promise<{joints: {path: string, q: number[]}[], diagnostics: unknown[]}>}
 */
export async function runCopied(page, link) {
  await page.locator("#tree").getByRole("button", { name: link, exact: true }).first().click();
  await page.click("#copy");
  const tree = JSON.parse(run(`${await page.inputValue("#command")} --format json`).toString());
  const [path, , position] = await page.locator("#picked dd").allTextContents();
  const { pose } = tree.links.find((/** @type {{path: string}} */ other) => other.path === path);
  position.split(",").forEach((shown, axis) => assertNear(parseFloat(shown), pose[axis], 2e-3));
  return tree;
}
