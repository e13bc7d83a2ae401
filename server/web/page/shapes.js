/** These are drawn as shapes, since a font leaves gaps in boxes and may make emoji of suits. */

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {{x: number, y: number, width: number, height: number}} Box In the canvas's own pixels. */

/** The two edges that each line joins: left, right, up or down. @type {Record<string, string>} */
const LINES = { "─": "lr", "│": "ud", "╭": "rd", "╮": "ld", "╰": "ru", "╯": "lu" };

/** The left, top, right and bottom, in eighths of the cell. @type {Record<string, number[]>} */
const BLOCKS = { "▀": [0, 0, 8, 4], "▐": [4, 0, 8, 8], "▌": [0, 0, 4, 8] };
[..."▁▂▃▄▅▆▇█"].forEach((block, index) => (BLOCKS[block] = [0, 7 - index, 8, 8]));

/** Braille makes a small QR code, so each of its dots is a square. */
const DOTS = [0, 2, 4, 1, 3, 5, 6, 7].map((at) => [(at & 1) * 4, at & 6, (at & 1) * 4 + 4, (at & 6) + 2]);

/** A quarter block is a rounded corner, and fills this corner of its cell. */
const QUARTERS = new Map(Object.entries({ "▗": [1, 1], "▖": [0, 1], "▝": [1, 0], "▘": [0, 0] }));

/** SVG paths, in a square of ten by ten. */
const SIGNS = new Map(
  Object.entries({
    "♥": "M5 10C3 7 0 5 0 2.6A2.5 2.6 0 0 1 5 2.2A2.5 2.6 0 0 1 10 2.6C10 5 7 7 5 10Z",
    "♦": "M5 -0.5L9.5 5L5 10.5L0.5 5Z",
    "♠": "M5 -0.5C7 2 10 3.8 10 6A2.3 2.3 0 0 1 5.6 7L6.8 10.5H3.2L4.4 7A2.3 2.3 0 0 1 0 6C0 3.8 3 2 5 -0.5Z",
    "♣": "M3.3 3.8A2.4 2.4 0 1 1 6.7 3.8A2.4 2.4 0 1 1 5.6 7.1L6.8 10.5H3.2L4.4 7.1A2.4 2.4 0 1 1 3.3 3.8Z",
    "♛": "M1 9.5L0 1.5L3 5L5 0.5L7 5L10 1.5L9 9.5Z",
    "░": "M0 0H5V5H0ZM5 5H10V10H5Z",
    "▶": "M1 0.5L9 5L1 9.5Z",
    "◀": "M9 0.5L1 5L9 9.5Z",
    "▲": "M0.5 9L5 1L9.5 9Z",
    "▼": "M0.5 1L5 9L9.5 1Z",
  }).map(([sign, path]) => [sign, new Path2D(path)]),
);

/** False if it has no shape. @param {Context} context @param {string} character @param {Box} box */
export function drawShape(context, character, box) {
  const [line, block] = [LINES[character], BLOCKS[character]];
  const [quarter, sign] = [QUARTERS.get(character), SIGNS.get(character)];
  const dots = character.charCodeAt(0) - 0x2800;
  if (dots >> 8 === 0) DOTS.forEach((dot, bit) => (dots >> bit) & 1 && drawBlock(context, dot, box));
  else if (line) drawLine(context, line, box);
  else if (block) drawBlock(context, block, box);
  else if (quarter) drawQuarter(context, quarter, box);
  else if (sign) drawSign(context, sign, box);
  else return false;
  return true;
}

/** @param {Context} context @param {string} edges @param {Box} box */
function drawLine(context, edges, { x, y, width, height }) {
  // A line lies on whole pixels, and is as thick in every cell.
  const thickness = Math.max(1, Math.round(devicePixelRatio));
  const [middleX, middleY] = [x + (width >> 1) + (thickness % 2) / 2, y + (height >> 1) + (thickness % 2) / 2];
  /** @type {Record<string, number[]>} */
  const ends = { l: [x, middleY], r: [x + width, middleY], u: [middleX, y], d: [middleX, y + height] };
  const [fromX = 0, fromY = 0, toX = 0, toY = 0] = [...edges].flatMap((edge) => ends[edge] ?? []);
  context.beginPath();
  context.moveTo(fromX, fromY);
  context.arcTo(middleX, middleY, toX, toY, Math.max(0, width / 2 - 1));
  context.lineTo(toX, toY);
  context.strokeStyle = context.fillStyle;
  context.lineWidth = thickness;
  context.stroke();
}

/** @param {Context} context @param {number[]} eighths @param {Box} box */
function drawBlock(context, eighths, { x, y, width, height }) {
  const [left = 0, top = 0, right = 0, bottom = 0] = eighths.map((eighth, index) =>
    Math.round((eighth * (index % 2 ? height : width)) / 8),
  );
  context.fillRect(x + left, y + top, right - left, bottom - top);
}

/** @param {Context} context @param {number[]} corner @param {Box} box */
function drawQuarter(context, [right = 0, low = 0], { x, y, width, height }) {
  const [middleX, middleY] = [x + Math.round(width / 2), y + Math.round(height / 2)];
  const [cornerX, cornerY] = [x + right * width, y + low * height];
  context.beginPath();
  context.moveTo(cornerX, cornerY);
  context.lineTo(middleX, cornerY);
  context.arcTo(middleX, middleY, cornerX, middleY, Math.abs(cornerX - middleX));
  context.fill();
}

/** @param {Context} context @param {Path2D} path @param {Box} box */
function drawSign(context, path, { x, y, width, height }) {
  const tall = Math.min(width * 1.15, height * 0.7);
  context.setTransform(width / 10, 0, 0, tall / 10, x, y + (height - tall) / 2);
  context.fill(path);
  context.resetTransform();
}
