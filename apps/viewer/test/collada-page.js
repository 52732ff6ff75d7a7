// A page on which three.js's ColladaLoader reads files.
import { build } from "esbuild";
import { fileURLToPath } from "node:url";
import { launch } from "./browser.js";

/**
 * Runs a script that may import three.js, and then an expression. The files are those of the page's one input,
 * as a large one would not fit in a message to the browser.
 * @param {string} contents
 * @param {string[]} files
 * @param {string} expression
 * @returns {Promise<string>}
 */
export async function evaluateWith(contents, files, expression) {
  const resolveDir = fileURLToPath(new URL(".", import.meta.url));
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, write: false });
  const browser = await launch();
  try {
    const page = await browser.newPage();
    await page.setContent('<input type="file" multiple>');
    await page.setInputFiles("input", files);
    await page.addScriptTag({ content: outputFiles[0].text });
    return await page.evaluate(expression);
  } finally {
    await browser.close();
  }
}
