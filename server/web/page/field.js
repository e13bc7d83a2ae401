/** The real input that all text is typed into. It lies over the game's own line, and replaces that line's text. */

/** @import {Link, TextField} from "./link.js" */

// To the end of the line, erase it all, and paste.
const REPLACE = "\x05\x15\x1b[200~";
const PASTED = "\x1b[201~";
// One row is too low for an input, in CSS pixels.
const LOWEST = 32;

export class Field {
  /**
   * @param {HTMLFormElement} form @param {HTMLInputElement} input
   * @param {Link} link @param {import("./painter.js").Painter} painter
   */
  constructor(form, input, link, painter) {
    this.form = form;
    this.input = input;
    this.link = link;
    this.painter = painter;
    /** @type {TextField | null} */
    this.open = null;
    /** What was being typed when the link was lost. */
    this.draft = { label: "", value: "" };
    input.addEventListener("input", () => this.sendText());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.press("\r");
    });
  }

  /** @param {TextField | null} field */
  show(field) {
    const { form, input } = this;
    const fresh = field?.number !== this.open?.number;
    this.open = field;
    form.hidden = !field;
    this.place();
    if (!fresh) return;
    input.value = field?.value ?? "";
    if (!field) return input.blur();
    Object.assign(input, { type: field.secret ? "password" : "text", placeholder: field.label, maxLength: field.limit });
    input.setAttribute("aria-label", field.label);
    input.focus({ preventScroll: true });
    if (field.selected) input.select();
    if (this.draft.label === field.label && this.draft.value) {
      this.type(this.draft.value);
      this.draft.value = "";
    }
  }

  /** Closes it, and keeps its text for the next time that it opens. */
  suspend() {
    if (this.open && !this.open.secret) this.draft = { label: this.open.label, value: this.input.value };
    this.show(null);
  }

  place() {
    const [place, cell] = [this.open?.place, this.painter.cell];
    this.form.classList.toggle("placed", Boolean(place));
    if (!place) return this.form.removeAttribute("style");
    const [left = 0, top = 0, width = 0, height = 0] = place.map((cells, at) => cells * (at % 2 ? cell.height : cell.width));
    const more = Math.max(0, LOWEST - height);
    const box = { left, top: top - more, width, height: height + more };
    for (const [side, pixels] of Object.entries(box)) this.form.style.setProperty(side, `${pixels}px`);
  }

  /** For keys that were pressed before the input was there to take them. @param {string} key */
  type(key) {
    const { input } = this;
    const [start, end] = [input.selectionStart ?? 0, input.selectionEnd ?? 0];
    if (key !== "\x7f") input.setRangeText(key, start, end, "end");
    else input.setRangeText("", Math.max(0, start === end ? start - 1 : start), end, "end");
    this.sendText();
  }

  /** @param {string} keys */
  press(keys) {
    if (this.open) this.link.send({ keys, field: this.open.number });
  }

  sendText() {
    const field = this.open?.number;
    const keys = REPLACE + this.input.value.replace(/[\p{Cc}\p{Cs}]/gu, " ") + PASTED;
    this.link.sendLatest({ keys, field }, (other) => other.field === field && Boolean(other.keys?.startsWith(REPLACE)));
  }
}
