// The playground's form: a puzzle, its text and options, a question, and the engines and heuristics to answer it.

import { clamp, coalesced, element } from "./dom.js";
import { checklist, field, filledIn, menu, numberInput } from "./fields.js";
import { shared } from "./library.js";

const QUESTIONS = {
  solve: "Solve",
  explore: "Count the states",
  check: "Check the model",
  distances: "All distances",
  "all-best": "All best solutions",
  top: "The cheapest few",
  closest: "The closest state",
};
const DEFAULTS = { engines: "bfs,astar", heuristic: "", question: "solve", top: "3", weight: "", "max-cost": "", timeout: "10", select: "" };
// Few engines can count states.
const EXPLORING = { engines: "auto" };

const withCode = (help) => help.split("`").map((part, n) => (n % 2 ? element("code", {}, part) : part));

// Text that cannot be read offers nothing. Running it says why.
export const offersFor = (settings) => shared.ask({ ...settings, ask: "offers" }).catch(() => null);

// `textTools` goes below the text. `onEdit` is told of each input, and again when the form has caught up with it.
export function puzzleForm(puzzles, textTools, onEdit) {
  const [puzzle, question] = [menu("puzzle", puzzles.map(({ name }) => [name, name])), menu("question", Object.entries(QUESTIONS))];
  const text = element("textarea", { name: "text", spellcheck: "false", autocapitalize: "off", wrap: "off" });
  const numbers = [numberInput("top"), numberInput("weight"), numberInput("max-cost", "no limit"), numberInput("timeout", "no limit"), numberInput("select")];
  const [top, weight, maxCost, timeout, select] = numbers;
  const [about, textField, ownOptions] = [element("p", { class: "note" }), field("", text), element("div", { class: "fields own" })];
  const [engines, heuristics] = [checklist("Engines"), checklist("")];
  const common = element("div", { class: "fields" }, field("Puzzle", puzzle), field("Question", question), field("How many", top),
    field("Weight", weight), field("Instance", select), field("Cost, at most", maxCost), field("Seconds, at most", timeout));
  const root = element("div", {}, common, about, textField, textTools, ownOptions, engines.root, heuristics.root);
  // The puzzle whose text and options are shown. The menu is ahead of it while another is being opened.
  let shown;
  // The text that the instance's number was chosen for.
  let numbered;
  // The engines that were ticked before those that count states took their place.
  let solvers = null;

  // What the form says, without the fields that are empty or do not apply.
  function settings() {
    const heuristic = heuristics.root.hidden ? "" : question.value === "solve" ? heuristics.value : heuristics.value.split(",")[0];
    const said = { ...(!engines.root.hidden && { engines: engines.value || "auto" }), ...(heuristic && { heuristic }) };
    return { ...said, ...filledIn(common), ...filledIn(ownOptions), puzzle: shown, ...(!textField.hidden && { text: text.value }) };
  }

  function showWhatApplies() {
    engines.root.hidden = !["solve", "explore"].includes(question.value);
    heuristics.root.hidden = ["explore", "distances"].includes(question.value);
    heuristics.root.firstChild.textContent =
      question.value === "solve" ? "Heuristics: tick two to compare them, or none for the usual one" : "Heuristic: this question takes the first that is ticked";
    top.parentElement.hidden = question.value !== "top";
    maxCost.parentElement.hidden = ["explore", "check"].includes(question.value);
    weight.parentElement.hidden = !engines.value.includes("weighted-astar");
  }

  const findOffers = coalesced(async () => {
    const asked = settings();
    const offers = (await offersFor(asked)) ?? (asked.select && (await offersFor({ ...asked, select: undefined })));
    if (asked.text !== settings().text) return;
    engines.offer(["auto", ...(offers?.engines ?? [])]);
    heuristics.offer(offers?.heuristics ?? []);
    if (!offers) return;
    if (numbered !== asked.text && (offers.instances === 1 || select.value > offers.instances)) select.value = "";
    numbered = asked.text;
    // The page shows one instance, and so must the command.
    if (offers.instances > 1) select.value ||= "1";
    select.parentElement.hidden = !select.value;
    select.placeholder = `1 to ${offers.instances}`;
  });

  function fill(fields) {
    const { about: sentence, format, sample, options } = puzzles.find(({ name }) => name === fields.puzzle);
    const given = { ...DEFAULTS, ...(fields.question === "explore" && EXPLORING), ...fields };
    puzzle.value = shown = given.puzzle;
    question.value = Object.hasOwn(QUESTIONS, given.question) ? given.question : DEFAULTS.question;
    about.textContent = `${sentence}.`;
    textField.hidden = sample === null;
    textField.firstChild.replaceChildren(...withCode(format ?? ""));
    text.value = given.text ?? sample;
    text.rows = clamp(text.value.split("\n").length, 6, 13);
    ownOptions.replaceChildren(...options.map(({ name, value, help }) => {
      const kind = value ? { placeholder: value, size: value.length, value: given[name] } : { type: "checkbox", checked: Boolean(given[name]) };
      return field(element("span", {}, ...withCode(`\`--${name}\` ${help}`)), element("input", { name, autocapitalize: "off", ...kind }));
    }));
    for (const input of numbers) input.value = given[input.name];
    select.parentElement.hidden = !select.value;
    [engines.value, heuristics.value, numbered, solvers] = [given.engines, given.heuristic, null, null];
    showWhatApplies();
  }

  root.oninput = async (event) => {
    const { target } = event;
    if (textTools.contains(target)) return;
    if (target === question && question.value === "explore") [solvers, engines.value] = [engines.value, EXPLORING.engines];
    else if (target === question && solvers !== null) [engines.value, solvers] = [solvers, null];
    showWhatApplies();
    onEdit(target, event.inputType);
    if (![text, question].includes(target) && !ownOptions.contains(target)) return;
    await findOffers();
    onEdit(target);
  };
  return { root, settings, fill, findOffers };
}
