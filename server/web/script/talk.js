/** The line for talk, which keeps its draft, and the log above it. On a phone they open over the table. */
import { one, root } from "./dom.js";

const PIXELS_FROM_THE_END = 30;

export class Talk {
  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.link = link;
    /** @type {HTMLInputElement | null} */
    this.known = null;
    /** It opened because of what was typed at the table, so the server must hear when it closes. */
    this.wasTyped = false;
    document.addEventListener("input", () => this.keep());
  }

  get line() {
    return /** @type {HTMLInputElement | null} */ (one("#line"));
  }

  get isOpen() {
    return root.classList.contains("talking");
  }

  /** A phone shows its keyboard only if this is called while a tap is being handled. */
  open() {
    root.classList.toggle("talking", one("#talk") !== null);
    if (this.line) this.line.focus();
    this.showTheLatest();
  }

  close() {
    root.classList.remove("talking");
    if (this.line) this.line.blur();
    if (this.wasTyped) this.link.send("stop_talking");
    this.wasTyped = false;
    this.showTheLatest();
  }

  /** @param {import("./link.js").Update} update */
  follow({ draft, said }) {
    const { line } = this;
    if (line && line !== this.known) line.value = stored();
    if (this.isOpen && !one("#talk")) this.close();
    this.known = line;
    if (line && said) {
      [line.value, this.wasTyped] = ["", false];
      if (one("#talk")) this.close();
    } else if (line && draft !== undefined) {
      // These keys were on their way when the server saw that they are talk.
      const late = this.link.unanswered.filter((input) => input.do === "key" && Array.from(input.value).length === 1);
      line.value += draft + late.map((input) => input.value).join("");
      this.wasTyped = true;
      this.open();
    } else return;
    this.keep();
  }

  /** Somebody who has scrolled back is left there. @param {() => void} change */
  keepingItsPlace(change) {
    const log = one("#log");
    const isAtTheEnd = !log || log.scrollHeight - log.scrollTop - log.clientHeight < PIXELS_FROM_THE_END;
    change();
    if (isAtTheEnd) this.showTheLatest();
  }

  showTheLatest() {
    const log = one("#log");
    if (log) log.scrollTop = log.scrollHeight;
  }

  keep() {
    if (this.line) stored(this.line.value);
  }
}

/** The draft outlasts a reload, unless the browser refuses to store it. @param {string} [draft] */
function stored(draft) {
  try {
    if (draft !== undefined) sessionStorage.setItem("draft", draft);
    return sessionStorage.getItem("draft") || "";
  } catch (_refused) {
    return "";
  }
}
