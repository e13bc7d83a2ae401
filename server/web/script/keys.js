/**
 * A laptop's keys. At a table they go to the server, as a terminal's do. Elsewhere each presses its button.
 * What a key means depends on the answer to the one before, so a quick typist's keys wait for that.
 */
import { all, isTouched, one, reached, topLayer } from "./dom.js";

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

export class Keys {
  /** @param {import("./link.js").Link} link @param {import("./talk.js").Talk} talk */
  constructor(link, talk) {
    this.link = link;
    this.talk = talk;
    /** @type {{key: string, at: number}[]} */
    this.typedAhead = [];
    this.typedAt = -Infinity;
    document.addEventListener("keydown", (event) => this.hear(event));
    document.addEventListener("mousedown", (event) => {
      if (!reached(event, "[data-takes-keys] button")) return;
      // After a click on a card, Enter should play it, and not press that card or whatever had the focus.
      event.preventDefault();
      if (!reached(event, "#talk")) focused().blur();
    });
  }

  /** @param {KeyboardEvent} event */
  hear(event) {
    const [layer, key, at] = [topLayer(), event.key || "", performance.now()];
    const isInAField = focused().matches("input");
    // A phone's own keyboard corrects and completes what it has typed, so nothing is kept from it.
    const mustWait = this.link.unanswered.length && (isALetter(key) || NAMES[key]) && !(isInAField && isTouched());
    if (event.metaKey || event.isComposing || event.ctrlKey !== event.altKey || one("#link.ended")) return;
    if (key === "Tab") {
      if (!layer.matches(".veil")) return;
      moveTheFocus(layer, event.shiftKey ? -1 : 1);
    } else if (event.repeat && (key === "Enter" || key === "Escape" || (isALetter(key) && !isInAField))) {
      // A key that is held down would go on to answer whatever it had brought up.
    } else if (mustWait) this.typedAhead.push({ key, at });
    else if (!this.press(key, at)) return;
    event.preventDefault();
  }

  /** Call once an update has been drawn. */
  follow() {
    while (!this.link.unanswered.length) {
      const next = this.typedAhead.shift();
      if (!next) return;
      this.link.asOf(next.at, () => this.press(next.key, next.at) || doAsTheBrowserWould(next.key));
    }
  }

  /** False if the key is left to the browser. @param {string} key @param {number} at */
  press(key, at) {
    const [layer, presses] = [topLayer(), key === "Enter" || key === " "];
    const isADialog = layer.matches(".veil");
    if (key === "Escape" && !isADialog && (this.talk.isOpen || focused().matches("#line"))) this.talk.abandon();
    else if (key !== "Escape" && focused().matches("input")) {
      this.typedAt = key === "Enter" ? -Infinity : at;
      return false;
    } else if ((isALetter(key) || presses) && isADialog && at - this.typedAt < MS_TO_STOP_TYPING) this.typedAt = at;
    else return !(presses && focused().matches("button")) && this.pressIn(layer, key);
    return true;
  }

  /** @param {HTMLElement} layer @param {string} key */
  pressIn(layer, key) {
    const button = all("[data-key]", layer).find((each) => [key, key.toLowerCase()].includes(`${each.dataset.key}`));
    const name = isALetter(key) ? key : NAMES[key];
    if (button && key !== " ") button.click();
    else if (one("[data-takes-keys]", layer)) {
      if (!name || (key.startsWith("Arrow") && focused().matches("[tabindex='0']"))) return false;
      // The next Enter belongs to the table too.
      focused().blur();
      if (this.talk.isOpen) this.talk.close();
      this.link.send("key", name);
    } else if ((key === "ArrowDown" || key === "ArrowUp") && !one(".body[tabindex]", layer)) {
      moveTheFocus(layer, key === "ArrowDown" ? 1 : -1, ".entry, .way, .listing button, .foot button");
    } else return false;
    return true;
  }
}

/** @param {string} key */
const isALetter = (key) => Array.from(key).length === 1;

const focused = () => (document.activeElement instanceof HTMLElement ? document.activeElement : document.body);

/** @param {string} key */
function doAsTheBrowserWould(key) {
  const element = focused();
  if (!(element instanceof HTMLInputElement)) {
    if (element.matches("button") && (key === "Enter" || key === " ")) element.click();
  } else if (isALetter(key)) document.execCommand("insertText", false, key);
  else if (key === "Backspace") document.execCommand("delete");
  else if (key === "Enter" && element.form)
    element.form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
}

/** It goes round, and never leaves the layer. @param {HTMLElement} layer @param {number} step */
function moveTheFocus(layer, step, selector = FOCUSABLE) {
  const stops = all(selector, layer).filter((each) => each.offsetParent);
  const at = stops.indexOf(focused());
  const next = stops[(Math.max(at, step < 0 ? 0 : -1) + step + stops.length) % stops.length];
  if (next) next.focus();
}
