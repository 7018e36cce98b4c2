// Two engines side by side, on a board that the reader edits.

import { animate, button, coalesced, element, number, playgroundLink } from "./dom.js";
import { Editor } from "./editor.js";
import { shared } from "./library.js";

const SPREAD_SECONDS = 2.5;
const MOVES_A_SECOND = 8;

export function legend(...entries) {
  return element("p", { class: "legend" }, ...entries.map(([kind, text]) => element("span", {}, element("i", { class: kind }), text)));
}

// The frame round one engine's board.
export function enginePanel(title) {
  const [result, expanded] = [element("span", { class: "result" }), element("b", { class: "expanded" })];
  const viewport = element("div", { class: "viewport" });
  const header = element("header", {}, element("h2", {}, title), element("span", { class: "count" }, expanded, " expanded"), result);
  return { root: element("article", { class: "side" }, header, viewport), viewport, result, expanded };
}

export async function race(body, { puzzle, text, engines = "bfs,astar", ...options }) {
  const sides = engines.split(",").map(enginePanel);
  const link = element("a", {}, "Open in the playground");
  const spoken = element("output", { class: "spoken" });
  let panels, boards;
  let stopAnimation = () => {};

  function show(expansions, frame) {
    panels.forEach((panel, n) => {
      const count = Math.min(expansions, panel.expanded);
      boards[n].show(count, Math.min(frame, panel.moves));
      sides[n].expanded.textContent = number(count);
      sides[n].result.textContent = count < panel.expanded ? "searching…" : panel.result;
    });
  }

  const search = coalesced(async () => {
    const request = { puzzle, text: editor.text, engines, ...options };
    const run = await shared.ask({ ask: "race", ...request });
    stopAnimation();
    panels = run.panels;
    boards = panels.map((panel, n) => drawBoard(sides[n].viewport, run.drawing, panel));
    show(Infinity, 0);
    editor.drawCursor();
    link.href = playgroundLink(request);
    spoken.textContent = panels.map((panel) => `${panel.engine}: ${panel.result}, ${panel.expanded} expanded.`).join(" ");
  });

  function watch() {
    const [most, moves] = ["expanded", "moves"].map((key) => Math.max(...panels.map((panel) => panel[key])));
    const seconds = SPREAD_SECONDS + moves / MOVES_A_SECOND;
    stopAnimation();
    stopAnimation = animate(seconds, (share) => {
      const time = share * seconds;
      show(Math.floor((most * time) / SPREAD_SECONDS), Math.max(time - SPREAD_SECONDS, 0) * MOVES_A_SECOND);
    });
  }

  const editor = new Editor(puzzle, text, search);
  sides.forEach(({ viewport }) => editor.attach(viewport));
  body.append(
    editor.touchHelp(),
    element("div", { class: "sides" }, ...sides.map((side) => side.root)),
    legend(["ramp", "expanded, early to late"], ["line", "route"], ["ring", "goal"]),
    ...editor.controls([button("Watch", watch, { class: "primary" })], [link]),
    spoken,
  );
  await search();
}
