// Editing a board through its picture, with a mouse, a finger or the keys.

import { BoardText } from "./board-text.js";
import { button, clamp, element, outline, pointOf, refuse } from "./dom.js";
import { ARROWS, claimKeys, onKeys } from "./keys.js";
import { Versions } from "./storage.js";

const WORDS = {
  robot: { 0: "free", 1: "wall", clear: "Clear walls", flip: "build or remove a wall" },
  log: { 0: "free", 1: "tree", B: "the log", E: "the target", clear: "Clear trees", flip: "plant or clear a tree", canTurn: true },
  grid: { 0: "open", 1: "forest", B: "the start", E: "the goal", clear: "Clear forest", flip: "plant or clear forest" },
};

const only = (condition, words) => (condition ? words : "");
const isPiece = (letter) => letter === "B" || letter === "E";
const flipped = (letter) => (letter === "0" ? "1" : "0");

export class Editor {
  #puzzle;
  #words;
  #original;
  #versions;
  #onChange;
  #board;
  #cursor = [0, 0];
  // Whether the piece under the cursor has been picked up.
  #isHolding = false;
  // What the mouse is doing, while its button is down.
  #drag = null;
  #viewports = [];
  #status = element("output", { class: "status response" });

  constructor(puzzle, text, onChange) {
    [this.#puzzle, this.#words, this.#onChange] = [puzzle, WORDS[puzzle], onChange];
    this.#original = String(new BoardText(puzzle, text));
    // Each chapter keeps its own edits of a board.
    this.#versions = new Versions(`${location.pathname} ${this.#original}`, this.#original, () => {
      this.#read(this.text);
      this.#say();
      onChange();
    });
    this.#read(this.text);
    this.#say();
  }

  get text() {
    return this.#versions.now;
  }

  // How to edit by touch. It goes above the boards, which may fill a phone's screen.
  touchHelp() {
    const { flip, B, E, canTurn } = this.#words;
    return element("p", { class: "touch" }, `Tap a cell to ${flip}.`, only(B, ` To move ${B} or ${E}, tap it, then tap its new place.`), only(canTurn, " Tap it twice to turn it."));
  }

  // What goes below the boards: a line of response, the buttons, and how to edit with a mouse or the keys.
  controls(before = [], after = []) {
    const clear = () => this.#change(() => this.#board.cells("1").every((cell) => this.#board.paint(cell, "0")));
    const reset = () => this.#change(() => this.#read(this.#original));
    const { flip, B, E, canTurn } = this.#words;
    return [
      this.#status,
      element("div", { class: "tools" }, ...before, ...this.#versions.buttons, button(this.#words.clear, clear), button("Reset", reset), ...after),
      element("p", { class: "keys" }, `Click or drag to ${flip}.`, only(B, ` Drag ${B} or ${E} to move it.`), only(canTurn, " Click it to turn it."), ` ${this.#keys}`),
    ];
  }

  // Makes the board in `viewport` editable, also after it has been drawn again.
  attach(viewport) {
    this.#viewports.push(viewport);
    Object.assign(viewport, { tabIndex: 0, role: "application", ariaLabel: `A board to edit. ${this.#keys}` });
    viewport.classList.add("editable");
    const cellOf = (event) => pointOf(event, viewport, this.#board).map(Math.floor);
    // Only a mouse drags. A finger that moves is scrolling, and then the browser sends no click.
    let isMouse = false;
    viewport.onpointerdown = (event) => {
      const [cell, letter] = [cellOf(event), this.#board.at(cellOf(event))];
      isMouse = event.pointerType === "mouse";
      if (!isMouse || event.button !== 0 || !letter) return;
      viewport.setPointerCapture(event.pointerId);
      [this.#cursor, this.#isHolding] = [cell, isPiece(letter)];
      this.#drag = { paint: flipped(letter), hasMoved: false };
      this.#change(() => this.#isHolding || this.#board.paint(cell, this.#drag.paint), this.#drag);
    };
    viewport.onpointermove = (event) => {
      const cell = cellOf(event);
      viewport.style.cursor = this.#isHolding ? "grabbing" : isPiece(this.#board.at(cell)) ? "grab" : "";
      if (!this.#drag || String(cell) === String(this.#cursor)) return;
      this.#drag.hasMoved = true;
      this.#change(() => {
        if (this.#isHolding) this.#carry(cell);
        else this.#stroke(cell, this.#drag.paint);
      }, this.#drag);
    };
    viewport.onpointerup = viewport.onpointercancel = (event) => {
      if (!this.#drag) return;
      const isTurn = this.#isHolding && !this.#drag.hasMoved && event.type === "pointerup";
      [this.#drag, this.#isHolding] = [null, false];
      this.#change(() => !isTurn || this.#turn());
    };
    viewport.onclick = (event) => {
      if (!isMouse && this.#board.at(cellOf(event))) this.#tap(cellOf(event));
    };
    claimKeys(viewport);
    onKeys(viewport, (key) => this.#press(key));
  }

  drawCursor() {
    const [x, y] = this.#cursor;
    const held = this.#isHolding ? this.#board.cells(this.#board.at(this.#cursor)) : [];
    for (const viewport of this.#viewports) {
      const layer = viewport.querySelector(".moving");
      layer.querySelectorAll(".cursor, .held").forEach((mark) => mark.remove());
      svgElement(layer, "rect", { class: "cursor", x, y, width: 1, height: 1 });
      outline(layer, "held", held.map((cell) => [...cell, 1, 1]));
    }
  }

  get #keys() {
    const { B, canTurn } = this.#words;
    return `Keys: arrows move the cursor, space changes its cell${only(B, " or picks up what is there")}, ${only(canTurn, "T turns, ")}and backspace undoes.`;
  }

  #read(text) {
    [this.#board, this.#isHolding, this.#drag] = [new BoardText(this.#puzzle, text), false, null];
  }

  #say(words) {
    this.#status.textContent = words ?? (this.text === this.#original ? "" : "You have changed this board. Reset brings back the chapter's own.");
  }

  // `act` changes the board, and returns false if it could not.
  #change(act, edit) {
    const [before, isDone] = [this.text, act() !== false];
    this.#versions.set(String(this.#board), edit);
    this.#say(isDone ? undefined : "Something is in the way.");
    if (!isDone) this.#viewports.forEach(refuse);
    this.drawCursor();
    if (this.text !== before) this.#onChange();
    return isDone;
  }

  #tap(cell) {
    const letter = this.#board.at(cell);
    if (this.#isHolding) {
      this.#isHolding = false;
      this.#change(() => (letter === this.#board.at(this.#cursor) ? this.#turn() : this.#carry(cell)));
    } else {
      [this.#cursor, this.#isHolding] = [isPiece(letter) ? this.#board.middle(letter) : cell, isPiece(letter)];
      this.#change(() => this.#isHolding || this.#board.paint(cell, flipped(letter)));
      if (this.#isHolding) this.#say(`Tap a new place for ${this.#words[letter]}${only(this.#words.canTurn, ", or tap it again to turn it")}.`);
    }
  }

  #press(key) {
    const letter = this.#board.at(this.#cursor);
    let act;
    if (key === "Backspace") return this.#versions.undo();
    if (ARROWS[key]) {
      const cell = [this.#board.width, this.#board.height].map((side, n) => clamp(this.#cursor[n] + ARROWS[key][n], 0, side - 1));
      act = () => (this.#isHolding ? this.#carry(cell) : (this.#cursor = cell));
    } else if (/^t$/i.test(key)) {
      act = () => !isPiece(letter) || this.#turn();
    } else if (key === " " || key === "Enter") {
      act = () => (isPiece(letter) ? void (this.#isHolding = !this.#isHolding) : this.#board.paint(this.#cursor, flipped(letter)));
    } else {
      return false;
    }
    if (!this.#change(act)) return;
    const [x, y] = this.#cursor;
    this.#say(`Row ${y + 1}, column ${x + 1}: ${this.#words[this.#board.at(this.#cursor)]}${this.#isHolding ? ", held" : ""}.`);
  }

  // A quick pointer skips cells, and the wall should have no gaps.
  #stroke(to, letter) {
    const from = this.#cursor;
    const steps = Math.max(...to.map((end, n) => Math.abs(end - from[n])));
    for (let step = 1; step <= steps; step++) {
      const cell = to.map((end, n) => Math.round(from[n] + ((end - from[n]) * step) / steps));
      this.#board.paint(cell, letter);
      if (this.#board.at(cell)) this.#cursor = cell;
    }
  }

  #carry(to) {
    const hasMoved = this.#board.move(this.#cursor, to);
    if (hasMoved) this.#cursor = to;
    return hasMoved;
  }

  #turn() {
    const letter = this.#board.at(this.#cursor);
    this.#cursor = this.#board.middle(letter);
    return this.#board.turn(letter);
  }
}
