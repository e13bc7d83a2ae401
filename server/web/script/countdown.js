/** Counts the table's clock down, so that the server needn't send each second. */
import { all, setVariables } from "./dom.js";

const MS_BETWEEN_TICKS = 200;
let [endsAt, whole, ticker] = [0, 0, 0];

/** @param {number[] | undefined} clock The seconds that are left and how many there were, if they have changed. */
export function showCountdown(clock) {
  if (clock) {
    [endsAt, whole] = [performance.now() + 1000 * (clock[0] || 0), clock[1] || 0];
    clearInterval(ticker);
    if (whole) ticker = setInterval(tick, MS_BETWEEN_TICKS);
  }
  tick();
}

function tick() {
  // While a moment holds the table, its clock stands still at the start.
  const left = Math.max(0, Math.min(whole, (endsAt - performance.now()) / 1000));
  const seconds = whole ? `${Math.ceil(left)}` : "";
  for (const element of all("[data-countdown]")) {
    setVariables(element, { gone: whole && 1 - left / whole });
    if ("seconds" in element.dataset && element.textContent !== seconds) element.textContent = seconds;
  }
}
