import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // This is what Safari 14 and Chrome 85 can run, since the script is served as it is written.
    languageOptions: { ecmaVersion: 2021, sourceType: "module", globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // The script reads and writes escape codes.
      "no-control-regex": "off",
      // Players' text must stay text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
