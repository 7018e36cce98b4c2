// Editing the text of a robot's or a log's board through its picture: 1 is a wall, B the log, E its target.
// A grid is edited in the same way. Its text has f for forest in place of 1, . for 0, and S for B.

import { ARROWS, button, clamp, onKeys, pointOf } from "./dom.js";

const NAMES = { 0: "free", 1: "wall", B: "the log", E: "the target" };
const GRID_NAMES = { 0: "open", 1: "forest", B: "the start", E: "the goal" };

const respell = (text, from, to) => text.replace(/./g, (mark) => to[from.indexOf(mark)] ?? mark);

export class Editor {
  #rows;
  #cursor = [0, 0];
  // The letter of the piece that is being carried, or null.
  #held = null;
  #viewports = [];

  constructor(puzzle, text, onChange) {
    Object.assign(this, { puzzle, original: text, onChange, isGrid: puzzle === "grid", marks: puzzle === "grid" ? ".fS" : "01B" });
    this.#read(text);
  }

  get text() {
    return respell(this.#rows.map((row) => `${row.join("")}\n`).join(""), "01B", this.marks);
  }

  get keys() {
    if (this.isGrid) return "Keys: arrows move the cursor, and space plants or clears forest, or picks up the start or the goal.";
    const more = this.puzzle === "log" ? " or picks up the log or its target, and T turns them" : "";
    return `Keys: arrows move the cursor, space flips a wall${more}.`;
  }

  buttons() {
    const replace = (text) => {
      this.#read(text);
      this.onChange();
    };
    const clear = () => replace(this.text.replaceAll(this.marks[1], this.marks[0]));
    return [button(this.isGrid ? "Clear forest" : "Clear walls", clear), button("Reset", () => replace(this.original))];
  }

  // Makes the board in `viewport` editable, also after it has been drawn again.
  attach(viewport, announce) {
    this.#viewports.push(viewport);
    Object.assign(viewport, { tabIndex: 0, role: "application", ariaLabel: `A board to edit. ${this.keys}` });
    viewport.classList.add("editable");
    const cellOf = (event) => pointOf(event, viewport, this.#size).map(Math.floor);
    let drag = null;
    viewport.onpointerdown = (event) => {
      const cell = cellOf(event);
      if (event.button !== 0 || !this.#at(cell)) return;
      viewport.setPointerCapture(event.pointerId);
      const letter = this.#at(cell);
      [this.#cursor, this.#held] = [cell, "BE".includes(letter) ? letter : null];
      drag = { paint: letter === "0" ? "1" : "0", hasMoved: false };
      if (!this.#held) this.#change(() => this.#paint(cell, drag.paint));
    };
    viewport.onpointermove = (event) => {
      const cell = cellOf(event);
      viewport.style.cursor = this.#held ? "grabbing" : "BE".includes(this.#at(cell)) ? "grab" : "";
      if (!drag || String(cell) === String(this.#cursor)) return;
      drag.hasMoved = true;
      this.#change(() => (this.#held ? this.#carry(cell) : this.#stroke(cell, drag.paint)));
    };
    viewport.onpointerup = viewport.onpointercancel = (event) => {
      if (drag && this.#held && !drag.hasMoved && event.type === "pointerup") this.#change(() => this.#turn(this.#held));
      drag = this.#held = null;
    };
    onKeys(viewport, (key) => {
      if (!ARROWS[key] && ![" ", "Enter", "t", "T"].includes(key)) return false;
      this.#change(() => this.#press(key));
      const [x, y] = this.#cursor;
      announce(`Row ${y + 1}, column ${x + 1}: ${(this.isGrid ? GRID_NAMES : NAMES)[this.#at(this.#cursor)]}${this.#held ? ", held" : ""}.`);
    });
  }

  drawCursor() {
    const [x, y] = this.#cursor;
    for (const viewport of this.#viewports) {
      viewport.querySelector(".cursor")?.remove();
      const attributes = { class: this.#held ? "cursor is-holding" : "cursor", x, y, width: 1, height: 1 };
      svgElement(viewport.querySelector(".moving"), "rect", attributes);
    }
  }

  get #size() {
    return { width: this.#rows[0].length, height: this.#rows.length };
  }

  #read(text) {
    this.#rows = respell(text, this.marks, "01B").match(/^[01BE]{3,}$/gm).map((row) => [...row]);
    this.#held = null;
  }

  #at([x, y]) {
    return this.#rows[y]?.[x];
  }

  #change(edit) {
    const before = this.text;
    edit();
    this.drawCursor();
    if (this.text !== before) this.onChange();
  }

  #press(key) {
    const letter = this.#at(this.#cursor);
    if (ARROWS[key]) {
      const { width, height } = this.#size;
      const cell = [width, height].map((side, n) => clamp(this.#cursor[n] + ARROWS[key][n], 0, side - 1));
      if (this.#held) this.#carry(cell);
      else this.#cursor = cell;
    } else if (key.toLowerCase() === "t") {
      if ("BE".includes(letter)) this.#turn(letter);
    } else if ("BE".includes(letter)) {
      this.#held = this.#held ? null : letter;
    } else {
      this.#paint(this.#cursor, letter === "0" ? "1" : "0");
    }
  }

  #paint([x, y], letter) {
    const isRobot = this.puzzle === "robot" && y === 0 && x < 2;
    if (!isRobot && ["0", "1"].includes(this.#at([x, y]))) this.#rows[y][x] = letter;
  }

  // A quick pointer skips cells, and the wall should have no gaps.
  #stroke(to, letter) {
    const from = this.#cursor;
    const steps = Math.max(...to.map((end, n) => Math.abs(end - from[n])));
    for (let step = 1; step <= steps; step++) {
      const cell = to.map((end, n) => Math.round(from[n] + ((end - from[n]) * step) / steps));
      this.#paint(cell, letter);
      if (this.#at(cell)) this.#cursor = cell;
    }
  }

  #cells(letter) {
    return this.#rows.flatMap((row, y) => row.flatMap((own, x) => (own === letter ? [[x, y]] : [])));
  }

  // Moves a piece to `cells`, if they are free.
  #place(letter, cells) {
    if (!cells.every((cell) => ["0", letter].includes(this.#at(cell)))) return false;
    this.#cells(letter).forEach(([x, y]) => (this.#rows[y][x] = "0"));
    cells.forEach(([x, y]) => (this.#rows[y][x] = letter));
    return true;
  }

  #carry(to) {
    const moved = this.#cells(this.#held).map((cell) => cell.map((value, n) => value + to[n] - this.#cursor[n]));
    if (this.#place(this.#held, moved)) this.#cursor = to;
  }

  #turn(letter) {
    const cells = this.#cells(letter);
    if (cells.length === 1) return;
    const [cx, cy] = cells[1];
    if (this.#place(letter, cells.map(([x, y]) => [cx + y - cy, cy + x - cx]))) this.#cursor = [cx, cy];
  }
}
