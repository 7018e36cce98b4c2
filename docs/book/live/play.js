// A puzzle to play by hand. The library says which moves are legal, and gives the hints.

import { animate, button, coalesced, element, outline, plural, pointOf, refuse } from "./dom.js";
import { claimKeys, onKeys } from "./keys.js";
import { shared } from "./library.js";

const SLIDES = { L: ["←", "ArrowLeft"], U: ["↑", "ArrowUp"], D: ["↓", "ArrowDown"], R: ["→", "ArrowRight"] };
const MOVE_SECONDS = 0.16;
const DEMONSTRATION_MILLISECONDS = 420;
const WORDS = {
  log: { keys: "arrows slide, T turns", claimed: /^(Arrow.*|[th])$/i, taps: "Tap just beside the log to slide it, or on it to turn it, where it has room." },
  robot: { keys: "arrows slide, 1 to 4 pivot", claimed: /^(Arrow.*|[1-4h])$/i, taps: "Tap just beside the robot to slide it, where it has room." },
  tiles: { keys: "arrows move the blank", claimed: /^(Arrow.*|h)$/i, taps: "Only a tile beside the blank can slide." },
};

const label = (name) => (SLIDES[name] ? `${SLIDES[name][0]} ${name}` : name === "T" ? "Turn" : name);

const covers = (pieces, [x, y]) => pieces.some(([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height);

export async function play(body, { puzzle, text }) {
  // The moves made, and those that the reader has asked for since. Each waits for the one before it.
  let moves = [];
  const wishes = [];
  const words = WORDS[puzzle];
  let game, board, timer;
  let isDemonstration = false;
  let stopAnimation = () => {};

  const viewport = element("div", { class: "viewport selectable", tabindex: 0, role: "application", "aria-label": `The board. Keys: ${words.keys}.` });
  const status = element("output", { class: "status" });
  const record = element("p", { class: "record" });
  const moveButton = (name) => button(label(name), () => make(() => name), { "data-move": name });
  // The robot's pivots are named for the way that it lies, so their buttons come and go.
  const fixed = [...Object.keys(SLIDES), ...(puzzle === "log" ? ["T"] : [])].map(moveButton);
  const pivots = element("span", { class: "pivots", hidden: puzzle !== "robot" });
  const otherMoves = () => game.legal.filter((move) => !SLIDES[move.name]);

  async function draw(isAnimated) {
    game = await shared.ask({ ask: "play", puzzle, text, moves });
    stopAnimation();
    board = drawBoard(viewport, game.drawing, game);
    const isStill = !isAnimated || matchMedia("(prefers-reduced-motion: reduce)").matches;
    board.show(0, isStill ? 1 : 0);
    if (!isStill) stopAnimation = animate(MOVE_SECONDS, (share) => board.show(0, share));
    const hadFocus = pivots.matches(":focus-within");
    fixed.forEach((one) => (one.ariaDisabled = !game.legal.some((move) => move.name === one.dataset.move)));
    if (!pivots.hidden) pivots.replaceChildren(...otherMoves().map(({ name }) => moveButton(name)));
    if (hadFocus) viewport.focus();
    body.querySelector(".is-hinted")?.classList.remove("is-hinted");
    record.textContent = moves.join(" ");
    status.classList.toggle("is-won", game.isGoal);
    status.textContent = verdict();
  }

  function verdict() {
    const count = plural(moves.length, "move");
    if (!game.isGoal) return moves.length ? `${count} so far.` : "Your move.";
    if (isDemonstration) return `A best solution has ${count}.`;
    return `Solved in ${count}. ${moves.length > game.best.length ? `The best is ${game.best.length}.` : "Nobody can do better."}`;
  }

  const grant = coalesced(async () => {
    while (wishes.length) await wishes.shift()();
  });

  function wish(act) {
    wishes.push(act);
    grant();
  }

  function stopDemonstration() {
    clearInterval(timer);
    isDemonstration = false;
  }

  function add(name, why = `${label(name)} is no legal move here: there is no room for it.`) {
    if (!game.isGoal && game.legal.some((move) => move.name === name)) {
      moves.push(name);
      return draw(true);
    }
    refuse(viewport);
    status.textContent = game.isGoal ? `${verdict()} Undo or restart to play on.` : why;
  }

  // `pick` names the move once the moves before it have been made.
  function make(pick, why) {
    stopDemonstration();
    wish(() => add(pick(), why));
  }

  function rewind(keep) {
    stopDemonstration();
    wish(() => {
      moves = keep(moves);
      return draw(false);
    });
  }

  const undo = () => rewind((all) => all.slice(0, -1));

  const hint = () => wish(() => {
    const move = game.legal.find(({ name }) => name === game.rest?.[0]);
    if (!move) return;
    board.moving.querySelector(".ghost")?.remove();
    // Mark the tile to tap, or else where the piece will be.
    outline(board.moving, "ghost", puzzle === "tiles" ? game.now.filter((tile) => !covers(move.pieces, tile)) : move.pieces);
    [...fixed, ...pivots.children].find((one) => one.dataset.move === move.name).classList.add("is-hinted");
    status.textContent = `Try ${label(move.name)}. From here, the best takes ${plural(game.rest.length, "more move")}.`;
  });

  function demonstrate() {
    rewind(() => []);
    isDemonstration = true;
    timer = setInterval(() => wish(() => (game.isGoal ? clearInterval(timer) : add(game.best[moves.length]))), DEMONSTRATION_MILLISECONDS);
  }

  // A tap on a tile moves it. Elsewhere, a tap beside the piece slides it there, and one on it turns it.
  function tapped(point) {
    const isOnPiece = covers(game.now, point);
    const fits = ({ name, pieces }) =>
      puzzle === "tiles" ? isOnPiece && !covers(pieces, point) : covers(pieces, point) && isOnPiece !== Boolean(SLIDES[name]);
    return game.legal.find(fits)?.name;
  }

  viewport.onclick = (event) => {
    const point = pointOf(event, viewport, game.drawing);
    make(() => tapped(point), `No move leads there. ${words.taps}`);
  };
  claimKeys(viewport, words.claimed);
  onKeys(body, (key) => {
    const slide = Object.keys(SLIDES).find((name) => SLIDES[name][1] === key);
    if (slide) make(() => slide);
    else if (/^[1-4t]$/i.test(key)) make(() => otherMoves()[(Number(key) || 1) - 1]?.name, "There is no such turn here.");
    else if (/^h$/i.test(key)) hint();
    else if (key === "Backspace") undo();
    else return false;
  });

  body.append(
    element("div", { class: "workbench game" }, viewport,
      element("div", {},
        element("div", { class: "pad", role: "group", "aria-label": "Moves" }, ...fixed, pivots),
        status, record,
        element("div", { class: "tools" },
          button("Hint", hint, { class: "primary" }), button("Undo", undo), button("Restart", () => rewind(() => [])), button("Show the best", demonstrate)))),
    element("p", { class: "keys" }, `Keys: ${words.keys}, H gives a hint, and backspace undoes. ↑ and ↓ scroll the page until you point at the board or make a move.`),
  );
  await draw(false);
}
