import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import { BROWSERS, missingGlobals, missingMembers, missingStatics } from "./browsers.mjs";

// The plugin knows `document.x` and `navigator.x`, but not a method of an element or of anything else in a variable.
const HELD_IN_VARIABLES =
  /^(Node|NodeList|(HTML\w*|SVG)?Element|Document|DOMTokenList|Window|Navigator|Crypto|Selection|Range|URL\w*|Response|(UI|Mouse|Pointer|Keyboard|Input|Submit)?Event|EventTarget|Abort(Controller|Signal)|Animation|(Base)?AudioContext)$/;

// The page is whole without these.
const ENHANCEMENTS = [
  // Without it, a video keeps the screen awake.
  "navigator.wakeLock",
  // Without it, the button is hidden and the link can be copied.
  "navigator.share",
  // Without it, the sound and the title still call the player.
  "navigator.vibrate",
  // Only an iPhone needs it, and has it.
  "video.playsInline",
  // Safari 14.0 has it with a prefix, which is tried next.
  "AudioContext",
];

const MAKES_MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "createContextualFragment"];
const TOO_NEW = `One of these lacks it: ${BROWSERS.join(", ")}.`;
const tooNew = (names) => names.filter((name) => !ENHANCEMENTS.some((each) => each.split(".").pop() === name));

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2018, sourceType: "module", globals: globals.browser },
    // Without the last, anything inside an `if` passes.
    settings: { browsers: BROWSERS, polyfills: ENHANCEMENTS, lintAllEsApis: true, ignoreConditionalChecks: true },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // ES2018 makes a `catch` name what it catches.
      "no-unused-vars": ["error", { caughtErrorsIgnorePattern: "^_" }],
      "no-restricted-globals": ["error", ...tooNew(missingGlobals()).map((name) => ({ name, message: TOO_NEW }))],
      "no-restricted-properties": [
        "error",
        ...MAKES_MARKUP.map((property) => ({ property, message: "Players' text must stay text." })),
        ...tooNew(missingMembers(HELD_IN_VARIABLES)).map((property) => ({ property, message: TOO_NEW })),
        ...missingStatics().map((member) => ({ ...member, message: TOO_NEW })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: String.raw`:matches(Literal[raw=/\(\?<[=!]/], TemplateElement[value.raw=/\(\?<[=!]/])`,
          message: "A lookbehind is ES2018, but Safari has had it only since 16.4.",
        },
      ],
    },
  },
  {
    // It speaks to the browsers that can't run the rest.
    files: ["**/too_old.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
];
