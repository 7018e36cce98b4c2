// A* with its heuristic multiplied by a weight, and the checker's verdict on that heuristic.

import { coalesced, element, number, outline, plural } from "./dom.js";
import { Editor } from "./editor.js";
import { shared } from "./library.js";
import { enginePanel, legend } from "./race.js";

export async function weigh(body, { puzzle, text }) {
  const side = enginePanel("astar");
  const slider = element("input", { type: "range", min: 0, max: 4, step: 0.1, value: 1, "aria-label": "Weight" });
  const formula = element("b", { class: "formula" });
  const [route, check] = ["route-verdict", "check-verdict"].map((name) => element("p", { class: `verdict ${name}` }));
  const repeats = element("p", { class: "note repeats" });

  function judge(verdict, isWrong, heading, words) {
    verdict.classList.toggle("is-wrong", isWrong);
    verdict.replaceChildren(element("b", {}, heading), ` ${words}`);
  }

  const search = coalesced(async () => {
    const weight = Number(slider.value);
    const { drawing, panels, states, distinct, finding } = await shared.ask({ ask: "weigh", text: editor.text, tenths: Math.round(10 * weight) });
    const [panel, best] = panels;
    const board = drawBoard(side.viewport, drawing, panel);
    board.show(Infinity, 0);
    editor.drawCursor();
    formula.textContent = `h × ${weight.toFixed(1)}`;
    side.expanded.textContent = number(panel.expanded);
    side.result.textContent = panel.result;
    repeats.textContent = panel.expanded > distinct ? `It expanded ${plural(distinct, "state")}, and the other ${number(panel.expanded - distinct)} times were repeats.` : "No state was expanded twice.";
    if (best.moves < panel.moves) {
      svgElement(board.still, "g", { class: "best" }).innerHTML = best.route;
      judge(route, true, "The route is wrong.", `It takes ${panel.moves} moves, and ${best.moves} are enough.`);
    } else if (best.result === "unsolvable") {
      judge(route, false, "There is no route.", "No weight can change that.");
    } else {
      judge(route, false, "The route is right.", `No route has fewer than ${plural(best.moves, "move")}.`);
    }
    if (finding) {
      outline(board.moving, "blamed", finding.pieces);
      const others = `It overestimates at ${number(finding.count)} of ${plural(states, "state")}.`;
      judge(check, true, "The check fails", `at the marked state: ${finding.message}. ${others}`);
    } else {
      judge(check, false, "The check passes.", `At all ${plural(states, "state")}, h is at most the true cost.`);
    }
  });

  const editor = new Editor(puzzle, text, search);
  editor.attach(side.viewport);
  slider.oninput = search;
  body.append(
    editor.touchHelp(),
    element("label", { class: "tools" }, "Weight", slider, formula),
    side.root,
    repeats,
    legend(["ramp", "expanded"], ["line", "A*'s route"], ["line is-best", "a best route"], ["pill is-blamed", "a state where h is too high"]),
    element("div", { "aria-live": "polite" }, route, check),
    ...editor.controls(),
  );
  await search();
}
