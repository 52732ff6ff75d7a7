import js from "@eslint/js";
import globals from "globals";

/** The files that run in a browser and in Node, and the further globals that they have. */
export const configFor = ({ browser, node, others }) => [
  js.configs.recommended,
  {
    rules: { eqeqeq: "error", "prefer-const": "error" },
    languageOptions: { globals: Object.fromEntries(others.map((name) => [name, "readonly"])) },
  },
  { files: browser, languageOptions: { globals: globals.browser } },
  { files: node, languageOptions: { globals: globals.node } },
];

export default configFor({ browser: ["src/**"], node: ["*.js", "test/**"], others: ["SOLVER_BASE64"] });
