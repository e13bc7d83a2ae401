/** The page is a small terminal. The game runs on the server, which sends the cells to draw. */

import { Alerts } from "./alerts.js";
import { Field } from "./field.js";
import { Grid } from "./grid.js";
import { ESCAPE, Keyboard } from "./keyboard.js";
import { Link } from "./link.js";
import { Painter, touch } from "./painter.js";
import { followPointer } from "./pointer.js";

/** @template {HTMLElement} T @param {string} id @param {new () => T} kind @returns {T} */
function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${id}`);
}

const stage = element("stage", HTMLElement);
const screen = element("screen", HTMLElement);
const status = element("status", HTMLElement);
const again = element("again", HTMLButtonElement);

let path = location.pathname;
const alerts = new Alerts();
const grid = new Grid(alerts);
const painter = new Painter(element("picture", HTMLCanvasElement), screen, grid);
/** @returns {[number, number]} */
const size = () => [grid.columns, grid.rows.length];

/** @type {Link} */
const link = new Link(touch, {
  size,
  hear(message) {
    if (message.kind === "hello") {
      // The last picture stays up until the new one comes.
      grid.note = "";
      link.send({ size: size() });
    } else if (message.kind === "output") {
      grid.write(message.text);
      status.hidden = true;
    } else if (message.kind === "followed") history.replaceState(history.state, "", (path = "/"));
    else if (message.kind === "sound") alerts.bell(message.notes);
    else showEnd(message);
    painter.paint();
  },
  typing(wanted) {
    field.show(wanted);
    fit();
  },
  idle: () => keyboard.carryOn(),
  lost() {
    stopTyping();
    Object.assign(status, { hidden: false, textContent: "Reconnecting… Are you on the host's Wi-Fi?" });
  },
});
const field = new Field(element("form", HTMLFormElement), element("field", HTMLInputElement), link, painter);
const keyboard = new Keyboard(link, field);

/** @param {import("./link.js").End} end */
function showEnd(end) {
  stopTyping();
  alerts.title("");
  if (end.note) grid.showNote(end.note);
  if (end.again) return;
  status.hidden = true;
  Object.assign(again, { hidden: false, textContent: end.button });
}

function stopTyping() {
  keyboard.forget();
  field.suspend();
}

const viewport = window.visualViewport;
let fitted = { width: 0, height: 0, scale: 0 };

/** A phone's keyboard doesn't resize the screen, which slides up to keep the input above it. */
function fit() {
  const [width, height, scale] = [stage.clientWidth, stage.clientHeight, devicePixelRatio];
  const sameWidth = width === fitted.width && scale === fitted.scale;
  const underAKeyboard = touch && field.open && height < fitted.height;
  if (!sameWidth || (height !== fitted.height && !underAKeyboard)) {
    fitted = { width, height, scale };
    painter.fit(width, height);
    field.place();
    link.sendLatest({ size: size() }, (other) => Boolean(other.size));
  }
  stage.style.transform = "";
  const visible = viewport ? viewport.offsetTop + viewport.height : innerHeight;
  const hidden = field.form.getBoundingClientRect().bottom - visible;
  if (field.open && hidden > 0) stage.style.transform = `translateY(${-hidden}px)`;
}

followPointer(screen, painter, link);
again.addEventListener("click", () => location.reload());
new ResizeObserver(fit).observe(stage);
for (const name of ["resize", "scroll"]) viewport?.addEventListener(name, fit);
for (const name of ["pageshow", "online", "offline"]) addEventListener(name, () => link.check());
document.addEventListener("visibilitychange", () => document.hidden || link.check());

// A phone's Back button is Esc, once after each tap. Pressed again, it leaves.
if (touch) addEventListener("pointerup", () => history.state ?? history.pushState(true, ""));
addEventListener("popstate", () => {
  history.replaceState(null, "", path);
  link.send({ keys: ESCAPE });
});

fit();
link.connect();
