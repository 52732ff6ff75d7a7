// Headless Chromium (the one on PATH, or $CHROMIUM) or Firefox, kept off the network.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @import {Browser, BrowserContextOptions, Page} from "playwright-core" */

/** @param {string[]} names */
function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return candidates.find(existsSync) ?? assert.fail(`${names[0]} is not on PATH`);
}

const findChromium = () => process.env.CHROMIUM ?? onPath(["chromium", "chromium-browser"]);

/**
 * Waits until the page has handled its input and has been drawn.
 * @param {Page} page
 */
export const drawn = (page) =>
  page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");

/**
 * The canvas alone, once it has been drawn. The gradient behind it is left out, as its pixels vary between shots.
 * @param {Page} page
 */
export async function picture(page) {
  await drawn(page);
  const clip = (await page.locator("#view").boundingBox()) ?? undefined;
  return page.screenshot({ clip, style: "#top, #bottom { visibility: hidden } main { background: #fff }" });
}

/**
 * Whether an action changes the picture.
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 */
export async function shows(page, action) {
  const before = await picture(page);
  await action();
  return !before.equals(await picture(page));
}

/** @param {string[]} graphics The default draws without a graphics card. */
export const launch = (graphics = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]) =>
  chromium.launch({ executablePath: findChromium(), args: ["--disable-quic", ...graphics] });

/**
 * Playwright drives a stock Firefox by WebDriver BiDi. From 1.66 on it uses a command that Firefox 157 lacks.
 * @param {string} downloadsPath
 */
export const launchFirefox = (downloadsPath) =>
  firefox.launch({
    channel: "moz-firefox",
    executablePath: onPath(["firefox", "firefox-esr"]),
    downloadsPath,
  });

/** @param {Page} page */
export async function ready(page) {
  await page.waitForSelector("body[data-state]");
  assert.equal(await page.locator("body").getAttribute("data-state"), "ready");
}

/**
 * `refusals` matches the failed requests that a served page is expected to make.
 * @typedef {BrowserContextOptions & {refusals?: RegExp}} VisitOptions
 */

/**
 * Opens a file or a served page for `use`, and fails if it logs an error or asks any but its own server.
 * @template Seen
 * @param {Browser} browser
 * @param {string | URL} path
 * @param {(page: Page) => Promise<Seen>} use
 * @param {VisitOptions} options
 */
export async function visit(browser, path, use, { refusals = /status of 422/, ...options } = {}) {
  const server = path instanceof URL ? path.href : undefined;
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    offline: !server,
    ...options,
  });
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const faults = [];
  // The browser itself logs each request that a server refuses, or is not there for.
  const isFault = (/** @type {string} */ text) =>
    !(server && text.startsWith("Failed to load resource") && refusals.test(text));
  page.on(
    "console",
    (message) => message.type() === "error" && isFault(message.text()) && faults.push(message.text()),
  );
  page.on("pageerror", (error) => faults.push(String(error)));
  const isForeign = (/** @type {string} */ url) =>
    /^https?:/.test(url) && !(server && url.startsWith(new URL(".", server).href));
  page.on("request", (request) => isForeign(request.url()) && faults.push(`fetches ${request.url()}`));
  try {
    await page.goto(server ?? pathToFileURL(String(path)).href);
    await ready(page);
    return await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}
