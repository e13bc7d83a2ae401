/** Sizes what CSS can't, in the browsers that this is written for: the hand's cards, the pile, and long names. */
import { all, one, setVariables } from "./dom.js";

// A covered card shows a strip that is wide enough for a finger. The rest are in pixels too.
const [STRIP, GAP_BETWEEN_RANKS, LIFT] = [44, 5, 16];
const CARD_WIDTHS = [116, 100, 88, 78, 70, 62];
const SHARE_FOR_THE_HAND = 0.27;

/** @type {WeakMap<HTMLElement, string>} What each was last fitted for. */
const fitted = new WeakMap();

export function fit() {
  const hand = one("#hand[data-throw]");
  if (hand) fitHand(hand);
  for (const box of all("[data-measure]")) {
    const height = Math.min(box.clientHeight, box.clientWidth / Number(box.dataset.measure));
    box.style.fontSize = `${height}px`;
  }
  all("[data-fit]").forEach(fitText);
}

/** A name is never cut, since its end may be all that tells it from another. @param {HTMLElement} element */
function fitText(element) {
  const now = `${element.clientWidth} ${innerHeight} ${element.textContent}`;
  if (fitted.get(element) === now) return;
  fitted.set(element, now);
  element.style.fontSize = "";
  const share = element.clientWidth / element.scrollWidth;
  if (share < 1) element.style.fontSize = `${Math.floor(parseFloat(getComputedStyle(element).fontSize) * share * 4 - 1) / 4}px`;
}

/** The largest cards that need no more rows than the smallest, in rows of about equal length. @param {HTMLElement} hand */
function fitHand(hand) {
  const ranks = all(".rank", hand).map((rank) => rank.childElementCount);
  const layouts = CARD_WIDTHS.map((card) => {
    const strip = Math.max(STRIP, card * 0.52);
    const widths = ranks.map((count) => count * strip + GAP_BETWEEN_RANKS);
    const room = hand.clientWidth - (card - strip);
    const rows = rowsFor(widths, room);
    const row = rows > 3 ? STRIP + 4 : card * 0.84;
    return { card, strip, widths, room, rows, row, height: LIFT + (rows - 1) * row + card * 1.05 };
  });
  const best = layouts.reduceRight((smaller, each) =>
    each.rows <= smaller.rows && each.height <= innerHeight * SHARE_FOR_THE_HAND && each.card <= innerHeight / 8 ? each : smaller,
  );
  let { room } = best;
  while (room > Math.max(...best.widths) + 4 && rowsFor(best.widths, room - 4) <= best.rows) room -= 4;
  setVariables(hand, { card: `${best.card}px`, strip: `${best.strip}px`, row: `${best.row}px`, room: `${room}px` });
}

/** @param {number[]} widths @param {number} room */
function rowsFor(widths, room) {
  let [rows, left] = [0, 0];
  for (const width of widths) {
    if (width > left) [rows, left] = [rows + 1, room];
    left -= width;
  }
  return rows;
}

addEventListener("resize", fit);
