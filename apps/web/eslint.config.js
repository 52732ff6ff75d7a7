import { configFor } from "../viewer/eslint.config.js";

export default configFor({
  browser: ["api/**", "page/**", "runtime/**", "test/**"],
  node: ["*.js", "api/{command,node}.js", "runtime/node-*", "test/**"],
  others: ["addToLibrary", "BUILT", "FileReaderSync"],
});
