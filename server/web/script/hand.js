/** Lifts a card as it is tapped, before the server has heard, and lets the lifted ones be thrown onto the pile. */
import { all, one, reached, root, setVariables } from "./dom.js";

const PIXELS_TO_DRAG = 14;
// A throw goes this far above the hand, or less far but fast. The speed is in pixels a millisecond.
const [PIXELS_CLEAR_OF_THE_HAND, PIXELS_OF_A_FLICK, SPEED_OF_A_FLICK] = [30, 45, 0.45];

export class Hand {
  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.link = link;
    /** @type {Map<number, string>} The card that each input was for. */
    this.tapped = new Map();
    /** @type {{card: HTMLElement, from: PointerEvent, isDragging: boolean} | null} */
    this.grip = null;
    this.wasDragged = false;
    document.addEventListener("click", (event) => {
      const card = reached(event, ".held");
      if (card && !(this.wasDragged && event.detail)) this.turn(card, !isUp(card));
    });
    document.addEventListener("pointerdown", (event) => {
      const card = event.isPrimary && !event.button && reached(event, ".held");
      this.letGo();
      [this.grip, this.wasDragged] = [card ? { card, from: event, isDragging: false } : null, false];
    });
    document.addEventListener("pointermove", (event) => this.drag(event));
    document.addEventListener("pointerup", (event) => this.drop(event));
    document.addEventListener("pointercancel", () => this.letGo());
  }

  /** @param {HTMLElement} card @param {boolean} up */
  turn(card, up) {
    if (this.link.send(up ? "lift" : "lower", card.getAttribute("value") || "")) this.tapped.set(this.link.sent, card.id);
    this.showLifted();
  }

  /** The server's choice, with the taps that it has yet to answer. */
  showLifted() {
    const waiting = new Map(this.link.unanswered.map((input) => [this.tapped.get(input.number), input.do === "lift"]));
    if (!waiting.size) this.tapped.clear();
    for (const card of all(".held")) {
      const up = waiting.has(card.id) && !isDim(card) ? waiting.get(card.id) : card.classList.contains("chosen");
      if (up !== isUp(card)) card.setAttribute("aria-pressed", `${up}`);
    }
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const [grip, hand] = [this.grip, one("#hand")];
    if (!grip || !hand) return;
    const [x, y] = [event.clientX - grip.from.clientX, event.clientY - grip.from.clientY];
    if (!grip.isDragging && y < -PIXELS_TO_DRAG) {
      grip.isDragging = this.wasDragged = true;
      if (!isUp(grip.card)) this.turn(grip.card, true);
    }
    // A card that can't go has just said why, and must not throw the others.
    if (!grip.isDragging || isDim(grip.card)) return;
    root.classList.add("dragging");
    root.classList.toggle("over-the-pile", isOverThePile(event));
    setVariables(hand, { x: `${x}px`, y: `${y}px` });
  }

  /** @param {PointerEvent} event */
  drop(event) {
    const [grip, hand] = [this.grip, one("#hand")];
    if (grip && hand && grip.isDragging && isUp(grip.card)) {
      const rise = grip.from.clientY - event.clientY;
      const isFlicked = rise > PIXELS_OF_A_FLICK && rise / (event.timeStamp - grip.from.timeStamp) > SPEED_OF_A_FLICK;
      if (isFlicked || isOverThePile(event)) this.link.send("control", hand.dataset.throw);
    }
    this.letGo();
  }

  letGo() {
    this.grip = null;
    root.classList.remove("dragging", "over-the-pile");
  }
}

/** @param {HTMLElement} card */
const isUp = (card) => card.getAttribute("aria-pressed") === "true";

/** @param {HTMLElement} card */
const isDim = (card) => card.hasAttribute("aria-disabled");

/** @param {PointerEvent} event */
function isOverThePile(event) {
  const hand = one("#hand");
  return hand !== null && event.clientY < hand.getBoundingClientRect().top - PIXELS_CLEAR_OF_THE_HAND;
}
