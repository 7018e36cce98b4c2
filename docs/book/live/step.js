// One search, an expansion at a time, with its frontier in view.

import { button, clamp, coalesced, element, outline, plural, pointOf } from "./dom.js";
import { ARROWS, claimKeys, onKeys } from "./keys.js";
import { shared } from "./library.js";
import { legend } from "./race.js";

const ENGINES = { bfs: "BFS", dijkstra: "Dijkstra", astar: "A*" };
const ORDERS = { bfs: "first in, first out", dijkstra: "least g first", astar: "least f first" };
const STEP_MILLISECONDS = 350;

// Why the first of the frontier is first.
function whyNext(engine, [next, ...rest]) {
  if (!next) return "";
  if (engine === "bfs") return "The next has waited longest, whatever its g.";
  const key = engine === "astar" ? "f" : "g";
  const tied = rest.filter((state) => state[key] === next[key]);
  if (tied.length === 0) return `The next has the least ${key}, with no tie.`;
  const tie = `${tied.length + 1} states tie at ${key} ${next[key]}.`;
  if (engine === "dijkstra") return `${tie} The one found last goes first.`;
  const alike = 1 + tied.filter((state) => state.g === next.g).length;
  return alike > 1 ? `${tie} Of the ${alike} with the greatest g, the one found last goes first.` : `${tie} The one with the greatest g goes first.`;
}

export async function step(body, { puzzle, text, engines }) {
  const choices = engines.split(",");
  let engine = choices[0];
  let search, board, timer;
  // The middle of the cell or the node that the reader chose, or null to follow the next state.
  let chosen = null;

  const viewport = element("div", { class: "viewport selectable", tabindex: 0, role: "application" });
  viewport.ariaLabel = "The board. Arrows choose a place, and its states are listed after it.";
  const slider = element("input", { type: "range", min: 0, max: 1, value: 0, "aria-label": "Expansions" });
  const status = element("output", { class: "status" });
  const [queue, inspector] = [element("div", { class: "queue scrolls" }), element("div", { class: "inspector" })];
  const [queueTitle, inspectorTitle] = [element("h3"), element("h3")];
  const reason = element("p", { class: "reason" });
  const playButton = button("Play", () => setPlaying(!timer));

  const isNetwork = () => search.drawing.points.length > 0;
  const place = () => chosen ?? (search.frontier[0] ?? search.expanded.at(-1)).spot;
  const same = (a, b) => String(a) === String(b);

  function table(states, firstHeading, firstCell) {
    const columns = engine === "astar" ? ["g", "h", "f"] : ["g"];
    const row = (state, n) =>
      element("tr", { class: same(state.spot, place()) && "is-chosen", onclick: () => choose(state.spot) },
        element("td", {}, firstCell(state, n)), element("td", {}, state.name), ...columns.map((key) => element("td", {}, state[key])));
    const headings = [firstHeading, "state", ...columns].map((name) => element("th", {}, name));
    return element("table", {}, element("tr", {}, ...headings), ...states.map(row));
  }

  // A pose is a short bar that lies as the piece does, so two poses in one cell make a cross.
  function drawState(layer, { spot: [x, y], pieces: [[, , width, height]], g, h }, kind) {
    if (isNetwork()) {
      svgElement(layer, "circle", { class: kind, cx: x, cy: y, r: search.drawing.radius });
      const transform = `translate(${x} ${y + search.drawing.labelGap}) scale(.02)`;
      svgElement(layer, "text", { class: "label numbers", transform }).textContent = engine === "astar" ? `g ${g} · h ${h}` : `g ${g}`;
    } else {
      const [across, down] = width > height ? [0.72, 0.22] : [0.22, 0.72];
      svgElement(layer, "rect", { class: kind, x: x - across / 2, y: y - down / 2, width: across, height: down, rx: 0.11 });
    }
  }

  function drawChoice() {
    const waiting = search.frontier.filter((state) => same(state.spot, place()));
    const here = [...search.expanded.filter((state) => same(state.spot, place())), ...waiting];
    const [x, y] = place();
    board.moving.replaceChildren();
    if (!isNetwork()) here.forEach((state) => outline(board.moving, "ghost", state.pieces));
    // A square, since a ring is a goal.
    const half = isNetwork() ? search.drawing.radius + 0.1 : 0.5;
    centreOn(viewport, svgElement(board.moving, "rect", { class: "choice", x: x - half, y: y - half, width: 2 * half, height: 2 * half }));
    queueTitle.textContent = `Frontier, ${ORDERS[engine]}`;
    queue.replaceChildren(search.frontier.length ? table(search.frontier, "order", (_, n) => (n ? n + 1 : "next")) : "It is empty.");
    inspectorTitle.textContent = isNetwork() ? "In the marked town" : "In the marked cell";
    const stateOf = (state) => (waiting.includes(state) ? "waiting" : "expanded");
    inspector.replaceChildren(here.length ? table(here, "status", stateOf) : "The search has not been here.");
  }

  function choose(spot) {
    chosen = spot;
    drawChoice();
  }

  function chooseNear(point) {
    const away = ([x, y]) => Math.hypot(x - point[0], y - point[1]);
    const { width, height, points } = search.drawing;
    if (isNetwork()) choose(points.reduce((a, b) => (away(a) <= away(b) ? a : b)));
    else choose([width, height].map((side, n) => clamp(Math.floor(point[n]), 0, side - 1) + 0.5));
  }

  const update = coalesced(async () => {
    search = await shared.ask({ ask: "step", puzzle, text, engine, steps: Number(slider.value) });
    // A node goes by its number, which is its row.
    for (const state of [...search.expanded, ...search.frontier]) {
      state.spot = search.drawing.points[state.spot[1]] ?? state.spot.map((side) => side + 0.5);
    }
    slider.max = search.total;
    chosen = null;
    board = drawBoard(viewport, search.drawing, { route: search.route, pieces: "" });
    viewport.style.setProperty("--aspect", search.drawing.width / search.drawing.height);
    const layer = isNetwork() ? board.still : board.under;
    search.expanded.forEach((state) => drawState(layer, state, "is-expanded"));
    search.frontier.forEach((state, n) => drawState(layer, state, n ? "is-waiting" : "is-next"));
    drawChoice();
    reason.textContent = whyNext(engine, search.frontier);
    status.textContent = `${plural(search.expanded.length, "state")} expanded, ${search.frontier.length} waiting. ${search.result ?? ""}`;
    if (search.result) setPlaying(false);
  });

  function advance(by) {
    slider.value = Number(slider.value) + by;
    update();
  }

  function setPlaying(isPlaying) {
    clearInterval(timer);
    if (isPlaying && search.result) advance(-search.total);
    timer = isPlaying ? setInterval(advance, STEP_MILLISECONDS, 1) : null;
    playButton.textContent = isPlaying ? "Pause" : "Play";
  }

  function byHand(by) {
    setPlaying(false);
    advance(by);
  }

  const tabs = choices.map((name) =>
    button(ENGINES[name], (event) => {
      tabs.forEach((tab) => (tab.ariaPressed = tab === event.target));
      engine = name;
      byHand(-search.total);
    }, { "aria-pressed": String(name === engine) }));

  slider.oninput = () => byHand(0);
  viewport.onclick = (event) => chooseNear(pointOf(event, viewport, search.drawing));
  claimKeys(viewport);
  onKeys(viewport, (key) => {
    if (key === " ") return byHand(1);
    if (!ARROWS[key]) return false;
    const [[dx, dy], [x, y], { points }] = [ARROWS[key], place(), search.drawing];
    if (isNetwork()) choose(points.at((points.findIndex((point) => same(point, [x, y])) + dx + dy) % points.length));
    else chooseNear([x + dx, y + dy]);
  });

  body.append(
    element("div", { class: "tools" },
      choices.length > 1 ? element("span", { class: "tabs", role: "group", "aria-label": "Engine" }, ...tabs) : "",
      button("Back", () => byHand(-1)), button("Step", () => byHand(1), { class: "primary" }), playButton, slider),
    status,
    element("div", { class: `workbench stepper ${puzzle}` }, viewport,
      element("div", { class: "lists" }, element("div", {}, queueTitle, queue, reason), element("div", { "aria-live": "polite" }, inspectorTitle, inspector))),
    legend(["pill is-expanded", "expanded"], ["pill is-waiting", "waiting"], ["pill is-next", "next"], ["ring", "goal"]),
    element("p", { class: "keys" }, "Keys: ← and → choose a place on the board. After that, so do ↑ and ↓, and space steps."),
  );
  await update();
}
