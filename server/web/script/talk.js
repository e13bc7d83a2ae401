/** The line for talk, which keeps its draft, and the log above it. On a phone they open over the table. */
import { one, root } from "./dom.js";

const PIXELS_FROM_THE_END = 30;

export class Talk {
  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.link = link;
    /** @type {HTMLInputElement | null} */
    this.known = null;
    /** @type {string | null} The draft from before the line opened by itself, for what was typed at the table. */
    this.untyped = null;
    /** @type {string | null} What is on its way to being said. */
    this.sending = null;
    document.addEventListener("input", () => this.keep());
    addEventListener("resize", () => this.showTheLatest());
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
    if (this.untyped !== null) this.link.queue("stop_talking");
    this.untyped = null;
    this.showTheLatest();
  }

  /** Keys that were taken for talk may have been meant for the cards, so they are not kept as a draft. */
  abandon() {
    if (this.line && this.untyped !== null) this.line.value = this.untyped;
    this.keep();
    this.close();
  }

  /** It stays in the line until it has been said, since it may be refused. @param {string} text */
  say(text) {
    if (this.link.send("say", text)) this.sending = text;
  }

  /** @param {import("./link.js").Update} update */
  follow({ draft, said }) {
    const { line } = this;
    if (line && line !== this.known) line.value = stored();
    if (this.isOpen && !one("#talk")) this.close();
    this.known = line;
    const answered = this.link.unanswered.some((input) => input.do === "say") ? null : this.sending;
    if (answered !== null) this.sending = null;
    if (!line) return;
    if (said) {
      // On a slow link they may have begun their next line.
      line.value = line.value.startsWith(answered || "") ? line.value.slice((answered || "").length) : line.value;
      this.untyped = null;
      if (one("#talk") && !line.value) this.close();
    } else if (draft !== undefined) {
      this.untyped = line.value;
      line.value = apart(line.value) + draft;
      this.open();
    } else if (answered === line.value && this.untyped !== null) line.value = apart(line.value);
    else return;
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

/** A space keeps the next remark apart from this one. @param {string} text */
const apart = (text) => text.replace(/\S$/, "$& ");

/** The draft outlasts a reload, unless the browser refuses to store it. @param {string} [draft] */
function stored(draft) {
  try {
    if (draft !== undefined) sessionStorage.setItem("draft", draft);
    return sessionStorage.getItem("draft") || "";
  } catch (_refused) {
    return "";
  }
}
