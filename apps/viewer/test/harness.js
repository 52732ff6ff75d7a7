// What the browser tests share: one browser, a copy of the examples, and the program that the first argument names.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "./browser.js";

/** @import {Page} from "playwright-core" */

export const program = resolve(process.argv[2]);
export const folder = mkdtempSync(join(tmpdir(), "daekit-viewer-"));
cpSync(fileURLToPath(new URL("../../../examples", import.meta.url)), folder, { recursive: true });
export const browser = await launch();
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
export const slider = (page, name) => page.locator(`input[name="${name}"]`);

/** @type {(page: Page, name: string) => Promise<number>} */
export const valueOf = async (page, name) => Number(await slider(page, name).inputValue());

/** @type {(page: Page, name: string, text: string) => Promise<void>} */
export async function type(page, name, text) {
  const field = page.getByLabel(`Value of ${name}`, { exact: true });
  await field.fill(text);
  await field.press("Enter");
}

/**
 * Waits until an input's value is above `least`. The page's policy forbids the scripts of `waitForFunction`.
 * @type {(input: import("playwright-core").Locator, least: number) => Promise<void>}
 */
export async function passes(input, least) {
  for (let tries = 0; Number(await input.inputValue()) <= least; tries++) {
    assert(tries < 600, `the value stays at or below ${least}`);
    await input.page().waitForTimeout(50);
  }
}

/** @type {(found: number, wanted: number, margin: number) => void} */
export const assertNear = (found, wanted, margin) =>
  assert(Math.abs(found - wanted) <= margin, `${found} is not ${wanted}`);

/**
 * Runs those whose names match $SCENARIOS, or all. Ends with the line `N passed, N failed`.
 * @param {Record<string, () => Promise<unknown>>} scenarios
 */
export async function runAll(scenarios) {
  const chosen = Object.entries(scenarios).filter(([name]) => name.match(process.env.SCENARIOS ?? ""));
  let failed = 0;
  for (const [name, scenario] of chosen) {
    await scenario().catch((error) => {
      console.log(`FAILED ${name}: ${error.stack}`);
      failed++;
    });
  }
  await browser.close();
  rmSync(folder, { recursive: true });
  console.log(`${chosen.length - failed} passed, ${failed} failed`);
  process.exitCode = failed > 0 ? 1 : 0;
}
