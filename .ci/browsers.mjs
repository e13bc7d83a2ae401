/** The oldest browsers that the page is for, and what MDN says that they lack. */
import data from "@mdn/browser-compat-data" with { type: "json" };
import browserslist from "browserslist";

export const BROWSERS = browserslist.loadConfig({ path: import.meta.dirname });

const OLDEST = browserslist(BROWSERS);
const NAMES_AT_MDN = { ios_saf: "safari_ios" };

function isEverywhere({ __compat: { support } }) {
  return OLDEST.every((browser) => {
    const [name, version] = browser.split(" ");
    return [support[NAMES_AT_MDN[name] ?? name]].flat().some((entry) => {
      const isPlain = !entry.prefix && !entry.alternative_name && !entry.flags;
      return isPlain && parseFloat(`${entry.version_added}`.replace("≤", "")) <= parseFloat(version);
    });
  });
}

const membersOf = (interfaces) =>
  Object.entries(data.api)
    .filter(([name]) => interfaces.test(name))
    .flatMap(([, api]) => Object.entries(api).filter(([name]) => name !== "__compat"));

/** A linter can't tell whose member a name is, so a name passes if any interface has it in every browser. */
export function missingMembers(interfaces) {
  const present = new Set(membersOf(/./).flatMap(([name, member]) => (isEverywhere(member) ? [name] : [])));
  return [...new Set(membersOf(interfaces).map(([name]) => name))].filter((name) => !present.has(name));
}

export function missingGlobals() {
  const interfaces = Object.keys(data.api).filter((name) => !isEverywhere(data.api[name]));
  return [...new Set([...interfaces, ...missingMembers(/^Window$/)])];
}

export function missingStatics() {
  return Object.entries(data.api).flatMap(([object, api]) =>
    Object.keys(api)
      .filter((name) => name.endsWith("_static") && !isEverywhere(api[name]))
      .map((name) => ({ object, property: name.replace(/_static$/, "") })),
  );
}
