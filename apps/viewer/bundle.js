// Joins sources into one text with esbuild.
import { buildSync } from "esbuild";
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";

/**
 * @param {URL} entry
 * @param {import("esbuild").BuildOptions} options
 */
export function bundle(entry, options = {}) {
  const settings = {
    entryPoints: [fileURLToPath(entry)],
    bundle: true,
    minify: true,
    target: "es2022",
    ...options,
  };
  return buildSync({ ...settings, write: false }).outputFiles[0].text;
}

/**
 * How a content security policy names an inline script or style.
 * @param {string} text
 */
export const policyHash = (text) => `sha256-${createHash("sha256").update(text).digest("base64")}`;
