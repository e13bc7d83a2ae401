/** Sends a laptop's keys as a terminal would. */

// A bare Esc would be held back in case it began a longer code.
export const ESCAPE = "\x1b[27u";
/** @type {Record<string, string>} */
const NAMED = {
  Enter: "\r",
  Escape: ESCAPE,
  Tab: "\t",
  Backspace: "\x7f",
  Delete: "\x1b[3~",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
  Home: "\x1b[H",
  End: "\x1b[F",
  PageUp: "\x1b[5~",
  PageDown: "\x1b[6~",
};
// The rest are left to the browser.
/** @type {Record<string, string>} */
const WITH_CONTROL = { c: "\x03", d: "\x04", l: "\x0c", q: "\x11" };
// An input does its own editing, and these are the keys that lead out of it.
const LEAVES_A_FIELD = /^(Enter|Escape|Tab|ArrowUp|ArrowDown)$/;
const MAY_REPEAT = /^(Arrow|Page)/;

/** @param {KeyboardEvent} event @returns {string | undefined} */
function keysOf(event) {
  // Windows reports AltGr as Ctrl and Alt together.
  const altGr = event.getModifierState("AltGraph");
  if (event.metaKey || (event.altKey && !altGr)) return undefined;
  if (event.ctrlKey && !altGr) return WITH_CONTROL[event.key];
  if (event.shiftKey && event.key === "Tab") return "\x1b[Z";
  return [...event.key].length === 1 ? event.key : NAMED[event.key];
}

/** A key may open or close the field, so the next waits for it. Otherwise a quick typist would miss the input. */
export class Keyboard {
  /** @param {import("./link.js").Link} link @param {import("./field.js").Field} field */
  constructor(link, field) {
    this.link = link;
    this.field = field;
    /** @type {string[]} */
    this.waiting = [];
    this.inDoubt = false;
    addEventListener("keydown", (event) => this.pressed(event));
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    // An autofill's events have no key, and an input method's Enter is for choosing a word.
    if (!event.key || event.isComposing || event.keyCode === 229 || !this.link.terminal) return;
    const { input, open } = this.field;
    const keys = keysOf(event);
    if (!keys || event.target instanceof HTMLButtonElement) return;
    if (open && !this.inDoubt) {
      const quitting = event.ctrlKey && event.key !== "d" && input.selectionStart === input.selectionEnd;
      if (!LEAVES_A_FIELD.test(event.key) && !quitting) return input.focus({ preventScroll: true });
    }
    event.preventDefault();
    // A key that makes a move counts once however long it is held, and no held key piles up.
    if (event.repeat && (this.inDoubt || !MAY_REPEAT.test(event.key))) return;
    this.waiting.push(keys);
    if (!this.inDoubt) this.carryOn();
  }

  /** Call whenever all that was sent has been acted on. */
  carryOn() {
    this.inDoubt = false;
    for (let keys; !this.inDoubt && (keys = this.waiting.shift()); ) {
      if (this.field.open && keys >= " ") this.field.type(keys);
      else {
        this.inDoubt = true;
        this.link.send({ keys, field: this.field.open?.number });
      }
    }
  }

  forget() {
    [this.waiting, this.inDoubt] = [[], false];
  }
}
