/** A laptop's keys. At a table they go to the server, as a terminal's do. Elsewhere each presses its button. */
import { all, one, reached, topLayer } from "./dom.js";

/** @type {Record<string, string | undefined>} Their names in the keymap. Tab is left to move the focus. */
const NAMES = {
  Enter: "enter",
  Escape: "escape",
  Backspace: "backspace",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
};
const FOCUSABLE = "button, input, [tabindex='0']";
// A dialog may come up in the middle of a sentence, whose next letter must not answer it.
const MS_TO_STOP_TYPING = 1200;

/** @param {import("./link.js").Link} link @param {import("./talk.js").Talk} talk */
export function listenForKeys(link, talk) {
  let typedAt = -Infinity;

  // After a click on a card, Enter should play it and not press that card again.
  document.addEventListener("mousedown", (event) => {
    if (reached(event, "[data-takes-keys] button")) event.preventDefault();
  });

  document.addEventListener("keydown", (event) => {
    const [layer, key] = [topLayer(), event.key || ""];
    const isALetter = Array.from(key).length === 1;
    const presses = key === "Enter" || key === " ";
    if (event.metaKey || event.isComposing || event.ctrlKey !== event.altKey || one("#link.ended")) return;
    if (key === "Tab") {
      if (layer.matches(".veil")) moveTheFocus(event, layer, event.shiftKey ? -1 : 1);
    } else if (key === "Escape" && !layer.matches(".veil") && (talk.isOpen || reached(event, "#line"))) talk.close();
    else if (reached(event, "input") && key !== "Escape") typedAt = isALetter ? event.timeStamp : -Infinity;
    else if ((isALetter || presses) && layer.matches(".veil") && event.timeStamp - typedAt < MS_TO_STOP_TYPING) {
      typedAt = event.timeStamp;
      event.preventDefault();
    } else if (event.repeat && !key.startsWith("Arrow")) event.preventDefault();
    else if (!(presses && reached(event, "button"))) press(event, layer, link);
  });
}

/** @param {KeyboardEvent} event @param {HTMLElement} layer @param {import("./link.js").Link} link */
function press(event, layer, link) {
  const { key } = event;
  const button = all("[data-key]", layer).find((each) => [key, key.toLowerCase()].includes(`${each.dataset.key}`));
  const name = Array.from(key).length === 1 ? key : NAMES[key];
  if (button && key !== " ") {
    event.preventDefault();
    button.click();
  } else if (one("[data-takes-keys]", layer)) {
    if (!name || (key.startsWith("Arrow") && reached(event, "[tabindex='0']"))) return;
    event.preventDefault();
    // The next Enter belongs to the table too.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    link.send("key", name);
  } else if ((key === "ArrowDown" || key === "ArrowUp") && !one(".body[tabindex]", layer)) {
    moveTheFocus(event, layer, key === "ArrowDown" ? 1 : -1, ".entry, .way, .listing button, .foot button");
  }
}

/** It goes round, and never leaves the layer. @param {Event} event @param {HTMLElement} layer @param {number} step */
function moveTheFocus(event, layer, step, selector = FOCUSABLE) {
  const stops = all(selector, layer).filter((each) => each.offsetParent);
  const at = stops.findIndex((each) => each === document.activeElement);
  const next = stops[(Math.max(at, step < 0 ? 0 : -1) + step + stops.length) % stops.length];
  event.preventDefault();
  if (next) next.focus();
}
