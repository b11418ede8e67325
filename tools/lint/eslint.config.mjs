// The packages are installed outside the tree. Only require() searches NODE_PATH, which tools/lint/run sets.
import { createRequire } from "node:module";

const loadPackage = createRequire(import.meta.url);
const globals = loadPackage("globals");

export default [
  loadPackage("@eslint/js").configs.recommended,
  {
    // Tests run in Node and pass functions to a browser, so both sets of globals apply.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["**/*.js"], languageOptions: { sourceType: "script" } },
];
