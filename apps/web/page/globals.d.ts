/** What build.js puts in the page's script. */
declare const BUILT: {
  /** The WebAssembly, as gzip in base 64. */
  program: string;
  /** The worker's script. */
  worker: string;
  codes: { code: string; summary: string; hint: string }[];
  example: { name: string; text: string };
};
