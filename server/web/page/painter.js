/** Sizes the cells to suit the window, and paints them. */

import { drawShape } from "./shapes.js";

/** @import {Cell, Grid} from "./grid.js" */

const FONTS = 'ui-monospace, Menlo, Consolas, "Roboto Mono", "DejaVu Sans Mono", monospace';
const [MOST_COLUMNS, MOST_ROWS] = [320, 100];
// A target is five cells by three, so these make it at least 44 CSS pixels each way.
const [NARROWEST_FOR_A_FINGER, LOWEST_FOR_A_FINGER] = [9, 15];
// The layout for thumbs wants at least these.
const [UPRIGHT, SIDEWAYS] = [{ columns: 40, rows: 34 }, { columns: 70, rows: 22 }];
// A TV's remote is a coarse pointer too, but its screen is for looking at.
const isATv = /^\/(tv|watch)/i.test(location.pathname) && Math.min(innerWidth, innerHeight) >= 500;
export const touch = matchMedia("(pointer: coarse)").matches && !isATv;
const ROWS = isATv ? 30 : 44;
// A phone draws these as emoji, unless the selector for text follows.
const MAY_BECOME_EMOJI = /^[\u2190-\u27bf]$/;

/** @param {number} width @param {number} height @returns {[number, number]} */
function columnsAndRows(width, height) {
  let cellHeight = Math.max(16, height / ROWS);
  let cellWidth = cellHeight / 2;
  if (touch) {
    const { columns, rows } = height > width ? UPRIGHT : SIDEWAYS;
    cellHeight = Math.max(LOWEST_FOR_A_FINGER, height / rows);
    cellWidth = Math.max(NARROWEST_FOR_A_FINGER, Math.min(cellHeight / 2, width / columns));
  }
  cellWidth = Math.min(cellWidth, width / UPRIGHT.columns);
  // A tall phone gets more rows rather than taller ones.
  cellHeight = Math.min(cellHeight, Math.max(LOWEST_FOR_A_FINGER, cellWidth * 2.1));
  /** @param {number} count @param {number} most */
  const whole = (count, most) => Math.max(1, Math.min(most, Math.floor(count + 1e-6) || 1));
  return [whole(width / cellWidth, MOST_COLUMNS), whole(height / cellHeight, MOST_ROWS)];
}

export class Painter {
  /** @param {HTMLCanvasElement} canvas @param {HTMLElement} screen @param {Grid} grid */
  constructor(canvas, screen, grid) {
    this.canvas = canvas;
    this.screen = screen;
    this.grid = grid;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    /** A cell's size in CSS pixels. */
    this.cell = { width: 1, height: 1 };
    this.fontSize = 1;
  }

  /** The cells fill the whole space. @param {number} width @param {number} height */
  fit(width, height) {
    const [columns, rows] = columnsAndRows(width, height);
    this.cell = { width: width / columns, height: height / rows };
    const fontSize = Math.min(this.cell.width / 0.6, this.cell.height * 0.9);
    this.fontSize = fontSize * devicePixelRatio;
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    for (const { style } of [this.canvas, this.screen]) [style.width, style.height] = [`${width}px`, `${height}px`];
    Object.assign(this.screen.style, { fontSize: `${fontSize}px`, lineHeight: `${this.cell.height}px` });
    this.grid.resize(columns, rows);
    this.paint();
  }

  paint() {
    const { grid } = this;
    if (!grid.dirty.size) return;
    for (const y of grid.dirty) this.paintRow(y, grid.rows[y] ?? []);
    grid.dirty.clear();
    this.screen.textContent = grid.text;
  }

  /** @param {number} y @param {Cell[]} row */
  paintRow(y, row) {
    const { context } = this;
    const whole = this.boxOf(0, y, row.length);
    context.save();
    // A tall letter must leave nothing behind in the next row.
    context.beginPath();
    context.rect(whole.x, whole.y, whole.width, whole.height);
    context.clip();
    [context.textAlign, context.textBaseline] = ["center", "middle"];
    let painted = "";
    row.forEach(({ pen }, x) => {
      // Each colour is laid to the row's end, and the next goes over it.
      const paper = pen.reverse ? pen.ink : pen.paper;
      if (paper === painted) return;
      context.fillStyle = painted = paper;
      context.fillRect(this.boxOf(x, y, 1).x, whole.y, whole.width, whole.height);
    });
    row.forEach((cell, x) => cell.text.trim() && this.paintGlyph(cell, this.boxOf(x, y, cell.width)));
    context.restore();
  }

  /** @param {Cell} cell @param {import("./shapes.js").Box} box */
  paintGlyph({ text, pen }, box) {
    const { context } = this;
    context.fillStyle = pen.reverse ? pen.paper : pen.ink;
    if (drawShape(context, text, box)) return;
    context.font = `${pen.bold ? "bold " : ""}${this.fontSize}px ${FONTS}`;
    const shown = box.width < this.fontSize && MAY_BECOME_EMOJI.test(text) ? `${text}\ufe0e` : text;
    context.fillText(shown, box.x + box.width / 2, box.y + box.height * 0.54, box.width * 1.1);
    if (pen.underline) context.fillRect(box.x, box.y + box.height * 0.92, box.width, devicePixelRatio);
  }

  /** Every edge is on a whole pixel, so there is no seam. @param {number} x @param {number} y @param {number} cells */
  boxOf(x, y, cells) {
    const [across, down] = [this.canvas.width / this.grid.columns, this.canvas.height / this.grid.rows.length];
    const [left, top] = [Math.round(x * across), Math.round(y * down)];
    return { x: left, y: top, width: Math.round((x + cells) * across) - left, height: Math.round((y + 1) * down) - top };
  }
}
