// The text of a board as rows of cells, and the changes that a reader can make to it.
// In the rows, 0 is free, 1 a wall, B the log and E its target. A grid's text spells the first three as . f and S.

const respell = (text, from, to) => text.replace(/./g, (mark) => to[from.indexOf(mark)] ?? mark);

export class BoardText {
  #rows;
  #marks;
  #hasRobot;

  constructor(puzzle, text) {
    [this.#marks, this.#hasRobot] = [puzzle === "grid" ? ".fS" : "01B", puzzle === "robot"];
    this.#rows = respell(text, this.#marks, "01B").match(/^[01BE]{3,}$/gm).map((row) => [...row]);
    [this.width, this.height] = [this.#rows[0].length, this.#rows.length];
  }

  toString() {
    return respell(this.#rows.map((row) => `${row.join("")}\n`).join(""), "01B", this.#marks);
  }

  at([x, y]) {
    return this.#rows[y]?.[x];
  }

  cells(letter) {
    return this.#rows.flatMap((row, y) => row.flatMap((own, x) => (own === letter ? [[x, y]] : [])));
  }

  // Each change returns whether it could be made.

  paint([x, y], letter) {
    const isRobot = this.#hasRobot && y === 0 && x < 2;
    const isGround = !isRobot && ["0", "1"].includes(this.at([x, y]));
    if (isGround) this.#rows[y][x] = letter;
    return isGround;
  }

  // Moves the piece that is on `from`, so that this cell of it comes to `to`.
  move(from, to) {
    return this.#place(this.at(from), (cell) => cell.map((value, n) => value + to[n] - from[n]));
  }

  turn(letter) {
    const [cx, cy] = this.middle(letter);
    return this.#place(letter, ([x, y]) => [cx + y - cy, cy + x - cx]);
  }

  middle(letter) {
    const cells = this.cells(letter);
    return cells[Math.floor(cells.length / 2)];
  }

  #place(letter, shift) {
    const [before, after] = [this.cells(letter), this.cells(letter).map(shift)];
    if (!after.every((cell) => ["0", letter].includes(this.at(cell)))) return false;
    before.forEach(([x, y]) => (this.#rows[y][x] = "0"));
    after.forEach(([x, y]) => (this.#rows[y][x] = letter));
    return true;
  }
}
