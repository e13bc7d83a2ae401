/** Sends taps, swipes and the wheel as a terminal reports its mouse. */

// A finger that moves further than this, in CSS pixels, is scrolling.
const SLACK = 12;
const [WHEEL_UP, WHEEL_DOWN] = [64, 65];
const MOST_ROWS_AT_ONCE = 20;

/** @param {HTMLElement} screen @param {import("./painter.js").Painter} painter @param {import("./link.js").Link} link */
export function followPointer(screen, painter, link) {
  /** @type {{press: PointerEvent, lastY: number, swiping: boolean} | null} */
  let touch = null;
  // How far there is to scroll, in CSS pixels. It builds up while the link is busy.
  let unscrolled = 0;

  /** @param {number} button @param {MouseEvent} at */
  function report(button, at, letter = "M") {
    const { left, top } = screen.getBoundingClientRect();
    const [x, y] = [(at.clientX - left) / painter.cell.width, (at.clientY - top) / painter.cell.height];
    return `\x1b[<${button};${Math.floor(x) + 1};${Math.floor(y) + 1}${letter}`;
  }

  /** @param {number} pixels @param {MouseEvent} at @param {boolean} last */
  function scroll(pixels, at, last = false) {
    unscrolled += pixels;
    const rows = Math.trunc(unscrolled / painter.cell.height);
    if (!rows || (link.outbox.length > 1 && !last)) return;
    unscrolled -= rows * painter.cell.height;
    link.send({ keys: report(rows < 0 ? WHEEL_UP : WHEEL_DOWN, at).repeat(Math.min(MOST_ROWS_AT_ONCE, Math.abs(rows))) });
  }

  screen.addEventListener("pointerdown", (press) => {
    if (press.isPrimary && press.button === 0) [touch, unscrolled] = [{ press, lastY: press.clientY, swiping: false }, 0];
  });
  screen.addEventListener("pointermove", (event) => {
    if (!touch || !event.isPrimary) return;
    touch.swiping ||= Math.hypot(event.clientX - touch.press.clientX, event.clientY - touch.press.clientY) > SLACK;
    if (!touch.swiping) return;
    scroll(touch.lastY - event.clientY, touch.press);
    touch.lastY = event.clientY;
  });
  addEventListener("pointerup", (event) => {
    if (!touch || !event.isPrimary) return;
    if (touch.swiping) scroll(0, touch.press, true);
    else link.send({ keys: report(0, touch.press) + report(0, touch.press, "m") });
    touch = null;
  });
  addEventListener("pointercancel", () => (touch = null));
  screen.addEventListener("wheel", (event) => scroll(event.deltaY / 2, event), { passive: true });

  // These would take the focus from the input, open a menu, or zoom.
  for (const name of ["mousedown", "touchend", "contextmenu"]) screen.addEventListener(name, prevent);
  addEventListener("gesturestart", prevent);
}

/** @param {Event} event */
function prevent(event) {
  if (event.cancelable) event.preventDefault();
}
