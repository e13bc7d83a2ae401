import { BROWSERS } from "./browsers.mjs";

// The page is whole without these. Each has its name in MDN's data.
const ENHANCEMENTS = [
  // A screen with no notch needs no room for one. Its declaration is dropped whole, so it must hold nothing else.
  "types.env",
  // Without it, the focus ring shows after a tap too.
  "selectors.focus-visible",
  // Without it, the page behind a list may scroll.
  "properties.overscroll-behavior",
  // The Effects setting does the same.
  "at-rules.media.prefers-reduced-motion",
  // Only a phone flashes what is tapped or enlarges text, and phones have these.
  "properties.-webkit-tap-highlight-color",
  "properties.text-size-adjust",
  // It counts as partial where its corners are square.
  "properties.outline",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { browserslist: BROWSERS, allow: { features: ENHANCEMENTS } }],
    "at-rule-no-unknown": true,
    "property-no-unknown": true,
    "selector-pseudo-class-no-unknown": true,
    "selector-pseudo-element-no-unknown": true,
    "unit-no-unknown": true,

    // The rest are what the plugin misses. A flexbox has no gap in these browsers, and a grid has `grid-gap`.
    "property-disallowed-list": ["gap", "row-gap", "column-gap", /^appearance$/, /^mask/],
    "declaration-property-value-disallowed-list": {
      "/^overflow/": [/clip|anywhere/],
      "white-space": ["break-spaces"],
      "/^grid/": [/subgrid/],
      display: [/^[\w-]+ /],
      "/width|height|basis/": [/^fit-content/],
      "/./": [/\(\s*from /],
    },
    "function-allowed-list": [
      /^(var|calc|env|url|attr|counter|rgba?|hsla?|minmax|repeat|cubic-bezier|steps)$/,
      /^(repeating-)?(linear|radial)-gradient$/,
      /^(translate|scale|rotate|skew|matrix|perspective)(X|Y|Z|3d)?$/,
      /^(blur|brightness|contrast|drop-shadow|grayscale|hue-rotate|invert|opacity|saturate|sepia)$/,
    ],
    "unit-allowed-list": ["px", "em", "rem", "ch", "%", "vw", "vh", "vmin", "vmax", "fr", "deg", "turn", "s", "ms"],
    // `:not()` may hold only one simple selector.
    "selector-disallowed-list": [/:not\((?!([.#:]?[\w-]+|\[[^\]]*\])\))/],
    "max-nesting-depth": 0,
  },
};
