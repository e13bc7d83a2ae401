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
    /**
     * It sets off when it becomes a drag.
     * @type {{card: HTMLElement, from: PointerEvent, setOff: PointerEvent | null} | null}
     */
    this.grip = null;
    this.wasDragged = false;
    document.addEventListener("click", (event) => {
      const card = reached(event, ".held");
      if (card && !(this.wasDragged && event.detail)) this.turn(card, !isUp(card));
    });
    document.addEventListener("pointerdown", (event) => {
      const card = event.isPrimary && !event.button && reached(event, ".held");
      this.letGo();
      [this.grip, this.wasDragged] = [card ? { card, from: event, setOff: null } : null, false];
    });
    document.addEventListener("pointermove", (event) => this.drag(event));
    document.addEventListener("pointerup", (event) => this.drop(event));
    document.addEventListener("pointercancel", () => this.letGo());
  }

  /** @param {HTMLElement} card @param {boolean} up */
  turn(card, up) {
    if (this.link.send(up ? "lift" : "lower", card.getAttribute("value") || ""))
      this.tapped.set(this.link.sent, card.id);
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
    const { grip } = this;
    if (!grip) return;
    const [x, y] = [event.clientX - grip.from.clientX, event.clientY - grip.from.clientY];
    if (!grip.setOff && y < -PIXELS_TO_DRAG) {
      [grip.setOff, this.wasDragged] = [event, true];
      if (!isUp(grip.card)) this.turn(grip.card, true);
    }
    // A card that can't go has just said why, and must not throw the others.
    if (!grip.setOff || isDim(grip.card)) return;
    root.classList.add("dragging");
    root.classList.toggle("over-the-pile", isOverThePile(event));
    // On the whole hand, these would restyle every card's drawing at each move.
    for (const card of all(".held").filter(isUp)) setVariables(card, { x: `${x}px`, y: `${y}px` });
  }

  /** @param {PointerEvent} event */
  drop(event) {
    const [grip, hand] = [this.grip, one("#hand")];
    // The clock may have played the card from under the finger.
    if (grip && hand && grip.setOff && grip.card.isConnected && isUp(grip.card)) {
      // The finger may have rested on the card first.
      const isFast = [grip.from, grip.setOff].some((start) => speedOfRise(start, event) > SPEED_OF_A_FLICK);
      const isFlicked = isFast && grip.from.clientY - event.clientY > PIXELS_OF_A_FLICK;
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

/** @param {PointerEvent} from @param {PointerEvent} to */
const speedOfRise = (from, to) => (from.clientY - to.clientY) / (to.timeStamp - from.timeStamp);

/** @param {PointerEvent} event */
function isOverThePile(event) {
  const hand = one("#hand");
  return hand !== null && event.clientY < hand.getBoundingClientRect().top - PIXELS_CLEAR_OF_THE_HAND;
}
