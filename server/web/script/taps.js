/** Buttons and forms, and the shield that keeps a double tap from reaching whatever comes up under the finger. */
import { isTouched, one, reached, root, setVariables } from "./dom.js";

// Two taps that are closer together than this are one double tap.
const MS_OF_A_DOUBLE_TAP = 450;

export class Taps {
  /** @param {import("./link.js").Link} link @param {import("./talk.js").Talk} talk */
  constructor(link, talk) {
    this.link = link;
    this.talk = talk;
    this.timer = this.ticker = 0;
    /** The shield stays until this input has been answered. */
    this.awaited = 0;
    this.shield = Object.assign(document.createElement("div"), { id: "shield" });
    this.shield.addEventListener("pointerdown", () => this.holdTheShield());
    // A phone moves a tap to the nearest thing that listens for one.
    this.shield.addEventListener("click", () => {});
    this.shield.addEventListener("mousedown", (event) => event.preventDefault());
    /** @type {Record<string, (button: HTMLElement) => void>} */
    this.inThePage = {
      talk: () => talk.open(),
      hush: () => talk.close(),
      reload: () => location.reload(),
      copy,
      share,
    };
    root.classList.toggle("can-share", "share" in navigator);
    document.addEventListener("click", (event) => this.click(event));
    document.addEventListener("submit", (event) => this.submit(event));
  }

  /** @param {MouseEvent} event */
  click(event) {
    const button = reached(event, "button, .outside");
    if (!button || button.matches(".held")) return;
    const { dataset } = button;
    const own = this.inThePage[dataset.page || ""];
    if (dataset.do) this.link.send(dataset.do, button.getAttribute("value") || "");
    if (own) own(button);
    // A key or a screen reader presses a button with no finger. But a phone's keys are tapped too, and then go away.
    const hasAFinger = event.detail || (isTouched() && button.matches("form button"));
    if (hasAFinger && !("again" in dataset)) {
      this.shield.className = event.detail ? "" : "keyboard";
      setVariables(this.shield, { x: `${event.clientX}px`, y: `${event.clientY}px` });
      document.body.append(this.shield);
      this.awaited = this.link.sent;
      this.holdTheShield();
    }
  }

  /** @param {Event} event */
  submit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const field = Array.from(form.elements).find((each) => each instanceof HTMLInputElement);
    const verb = form.dataset.do || "";
    // Enter twice would say a line twice.
    if (!(field instanceof HTMLInputElement) || this.link.unanswered.some((input) => input.do === verb)) return;
    if (verb === "say") this.talk.say(field.value);
    // Nobody can correct a password that they can't see.
    else if (this.link.send(verb, field.value) && field.type === "password") field.value = "";
    this.awaited = this.link.sent;
  }

  /** @param {import("./link.js").Update} update */
  follow(update) {
    // On a slow link, what the first tap brings up comes later.
    if (update.answers === this.awaited && this.shield.isConnected) this.holdTheShield();
    const running = one("[data-ticks]");
    if (running && !this.ticker)
      this.ticker = setInterval(() => this.link.send("tick"), 1000 * Number(running.dataset.ticks));
    if (!running) {
      clearInterval(this.ticker);
      this.ticker = 0;
    }
  }

  holdTheShield() {
    clearTimeout(this.timer);
    const isAwaited = () => this.link.unanswered.some((input) => input.number === this.awaited);
    this.timer = setTimeout(() => (isAwaited() ? this.holdTheShield() : this.shield.remove()), MS_OF_A_DOUBLE_TAP);
  }
}

/** @param {HTMLElement} button */
const addressBeside = (button) => one(".address", button.closest(".invitation") || document);

/** Plain http has no clipboard API, but may copy what is selected. @param {HTMLElement} button */
function copy(button) {
  const [address, selection, label] = [addressBeside(button), getSelection(), one("span", button)];
  if (!address || !selection || !label) return;
  selection.selectAllChildren(address);
  label.textContent = document.execCommand("copy") ? "Copied" : "Selected";
}

/** @param {HTMLElement} button */
function share(button) {
  const address = addressBeside(button);
  // Closing the phone's own sheet counts as an error.
  if (address) navigator.share({ title: "Presidents", url: `${address.textContent}` }).catch(() => {});
}
