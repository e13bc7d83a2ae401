/** The screen as cells, and the few escape codes that change them. */

/** @typedef {{ink: string, paper: string, bold: boolean, underline: boolean, reverse: boolean}} Pen */
/** @typedef {{text: string, width: number, pen: Pen}} Cell A glyph's further cells have no text and no width. */

/** @type {Pen} */
const PLAIN = { ink: "#f2efe6", paper: "#0f1412", bold: false, underline: false, reverse: false };

// The server doesn't mark these as wide, since all terminals agree.
const WIDE = /[\u3000-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff60]/;
const CODES = [
  // The server marks any other text of doubtful width with the cells that it is to take.
  /\x1b\[(?<width>\d+)X\x1b7(?<marked>[^\x1b]*)\x1b8\x1b\[\d+C/,
  /\x1b\[(?<parameters>[0-?]*)(?<command>[@-~])/,
  /\x1b\]2;(?<title>[^\x1b]*)\x1b\\/,
  /(?<text>[^\x00-\x1f]+)/,
  /(?<control>[\x00-\x1f])/,
];
const TOKENS = new RegExp(CODES.map((code) => code.source).join("|"), "g");
// A page can ignore the cursor, wrapping, the mouse, pastes, text direction and saved titles.
const NEEDLESS = /^(\?(7|25|1000|1006|2004)[hl]|8[hl]|2[23];0t)$/;

export class Grid {
  /** @param {{title: (title: string) => void, bell: () => void}} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {Cell[][]} */
    this.rows = [];
    /** @type {Set<number>} The rows that need painting. */
    this.dirty = new Set();
    this.columns = this.x = this.y = 0;
    this.pen = PLAIN;
    /** @type {string | null} Text from outside the game's screen, such as a goodbye. */
    this.note = "";
  }

  /** @param {number} columns @param {number} rows */
  resize(columns, rows) {
    const old = this.rows;
    this.columns = columns;
    this.rows = Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => old[y]?.[x] ?? blank()));
    this.rows.forEach((_, y) => this.dirty.add(y));
    if (this.note) this.showNote(this.note);
  }

  get text() {
    return this.rows.map((row) => row.map((cell) => cell.text).join("")).join("\n");
  }

  /** @param {string} output No escape code is ever cut in two. */
  write(output) {
    for (const { groups = {} } of output.matchAll(TOKENS)) {
      const { width, marked, parameters = "", command, title, text, control } = groups;
      if (command) this.obey(command, parameters);
      else if (title !== undefined) this.listener.title(title);
      else if (control === "\x07") this.listener.bell();
      else if (this.note !== null) this.note += text ?? (control === "\n" ? control : "");
      else if (marked) this.put(marked, Number(width));
      else if (text) this.print(text);
      else if (control === "\r") this.x = 0;
      // A terminal's driver would return the carriage too.
      else if (control === "\n") [this.x, this.y] = [0, this.y + 1];
      else unknown(JSON.stringify(control));
    }
    if (this.note) this.showNote(this.note);
  }

  /** Lays out a few sentences just above the middle of the screen. @param {string} note */
  showNote(note) {
    const room = Math.max(1, this.columns - 2);
    const words = new RegExp(`.{1,${room}}(?=\\s|$)|.{${room}}`, "gu");
    const lines = note.trim().split("\n").flatMap((line) => line.match(words) ?? [""]);
    const shown = lines.slice(-Math.floor(this.rows.length * 0.75));
    const left = Math.floor((this.columns - Math.max(...shown.map((line) => line.length))) / 2);
    const top = Math.max(0, Math.floor(this.rows.length * 0.4) - shown.length);
    this.note = note;
    this.clear();
    shown.forEach((line, row) => {
      [this.x, this.y] = [left, top + row];
      this.print(line.replace(/^ (?! )/, ""));
    });
  }

  clear() {
    this.pen = PLAIN;
    this.rows.forEach((row, y) => {
      row.fill(blank());
      this.dirty.add(y);
    });
  }

  /** @param {string} text */
  print(text) {
    for (const character of text) this.put(character, WIDE.test(character) ? 2 : 1);
  }

  /** @param {string} text @param {number} width */
  put(text, width) {
    const { x, pen } = this;
    const row = this.rows[this.y];
    this.x += width;
    if (!row || x + width > row.length) return;
    cutAt(row, x);
    cutAt(row, x + width);
    row[x] = { text, width, pen };
    row.fill({ text: "", width: 0, pen }, x + 1, x + width);
    this.dirty.add(this.y);
  }

  /** @param {string} command @param {string} parameters */
  obey(command, parameters) {
    const numbers = parameters.split(";").map(Number);
    const [first = 0, second = 0] = numbers;
    if (command === "m") this.pen = restyled(this.pen, numbers);
    else if (command === "H") [this.y, this.x] = [Math.max(0, first - 1), Math.max(0, second - 1)];
    else if (command === "C") this.x += first || 1;
    else if (command === "J" && first === 2) this.clear();
    else if (parameters === "?1049") this.note = command === "h" ? null : "";
    else if (!NEEDLESS.test(parameters + command)) unknown(parameters + command);
  }
}

/** @param {Pen} pen @returns {Cell} */
function blank(pen = PLAIN) {
  return { text: " ", width: 1, pen };
}

/** Blanks any wide glyph that lies across the left edge of this cell. @param {Cell[]} row @param {number} x */
function cutAt(row, x) {
  let start = x;
  while (row[start]?.width === 0) start--;
  const glyph = row[start];
  if (glyph && start < x) row.fill(blank(glyph.pen), start, start + glyph.width);
}

/** @param {Pen} before @param {number[]} codes @returns {Pen} */
function restyled(before, codes) {
  let pen = { ...before };
  for (let code; (code = codes.shift()) !== undefined; ) {
    if (code === 0) pen = { ...PLAIN };
    else if (code === 1 || code === 22) pen.bold = code === 1;
    else if (code === 4) pen.underline = true;
    else if (code === 7) pen.reverse = true;
    else if (code === 39) pen.ink = PLAIN.ink;
    else if (code === 49) pen.paper = PLAIN.paper;
    else if ((code === 38 || code === 48) && codes.shift() === 2) {
      pen[code === 38 ? "ink" : "paper"] = `rgb(${codes.splice(0, 3).join()})`;
    } else unknown(`${code}m`);
  }
  return pen;
}

/** The tests fail on this. @param {string} code */
function unknown(code) {
  console.warn(`Unknown escape code: ${code}`);
}
