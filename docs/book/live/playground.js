// Any built-in puzzle, with any text, engines and heuristic. The address holds the whole form.

import { button, clamp, coalesced, element, number } from "./dom.js";
import { Library, shared } from "./library.js";
import { embed } from "./replay.js";

const QUESTIONS = {
  solve: "Solve",
  explore: "Count the states",
  check: "Check the model",
  distances: "All distances",
  "all-best": "All best solutions",
  top: "The cheapest few",
  closest: "The closest state",
};
const DEFAULTS = { puzzle: "robot", engines: "bfs,astar", heuristic: "", question: "solve", top: "3", weight: "", "max-cost": "", timeout: "10", select: "" };
const LIMITS = ["max-cost", "timeout"];
// Few engines can count states.
const EXPLORING = { engines: "auto" };
const SAMPLE_OPTIONS = { grid: { from: "2,2", to: "29,17" } };

const field = (name, control) => element("label", { class: "field" }, element("span", {}, name), control);
const options = (select, entries) => select.replaceChildren(...entries.map(([value, text]) => element("option", { value }, text)));
const withCode = (help) => help.split("`").map((part, n) => (n % 2 ? element("code", {}, part) : part));
const copy = (text) => navigator.clipboard?.writeText(text).then(() => true, () => false);
const quoted = (word) => (/^[\w,.:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

// The command that does what the form says, for a POSIX shell.
function commandFor({ puzzle, text, engines, question, ...flags }) {
  const words = ["statesearch", puzzle];
  if (engines) words.push("--algo", engines);
  if (!["solve", "top"].includes(question)) words.push(`--${question}`);
  for (const [name, value] of Object.entries(flags)) words.push(...(value === true ? [`--${name}`] : [`--${name}`, value]));
  const line = words.map(quoted).join(" ");
  if (text === undefined) return line;
  let end = "END";
  while (text.includes(end)) end += "_";
  return `${line} - <<'${end}'\n${text.replace(/\n?$/, "\n")}${end}`;
}

export async function playground(body) {
  const puzzles = await shared.ask({ ask: "puzzles" });
  // Its own worker, so that stopping it disturbs nothing else.
  const library = new Library();
  const form = element("form", { novalidate: true });
  const control = (tag, name, attributes = {}) => element(tag, { name, ...attributes });
  const [puzzle, question, heuristic] = ["puzzle", "question", "heuristic"].map((name) => control("select", name));
  const text = control("textarea", "text", { spellcheck: "false", autocapitalize: "off", wrap: "off" });
  const numbers = ["top", "weight", "max-cost", "timeout", "select"].map((name) => control("input", name, { inputmode: "decimal", placeholder: LIMITS.includes(name) && "no limit" }));
  const [top, weight, maxCost, timeout, select] = numbers;
  const [about, textField] = [element("p", { class: "note" }), field("", text)];
  const [ownOptions, engines] = [element("div", { class: "fields own" }), element("div", { class: "engines" })];
  const engineSet = element("fieldset", {}, element("legend", {}, "Engines"), engines);
  const [status, command] = [element("output", { class: "status" }), element("pre", { class: "command", tabindex: 0 })];
  const results = element("div");
  const stop = button("Stop", () => library.stop(), { disabled: true });
  let [chosenEngines, chosenHeuristic] = [[], ""];
  let latestRun = null;

  const description = () => puzzles.find(({ name }) => name === puzzle.value);

  // What the form says, without the fields that are empty or do not apply.
  function settings() {
    const said = { puzzle: puzzle.value, question: question.value, heuristic: chosenHeuristic };
    if (!engineSet.hidden) said.engines = chosenEngines.join(",") || "auto";
    for (const input of form.querySelectorAll(".field:not([hidden]) input")) said[input.name] = input.type === "checkbox" ? input.checked : input.value.trim();
    const given = Object.fromEntries(Object.entries(said).filter(([, value]) => value));
    return textField.hidden ? given : { ...given, text: text.value };
  }

  function showChoices(offers) {
    // A choice that is not on offer stays in view, so that it can be undone.
    const box = (name) => element("label", {}, element("input", { type: "checkbox", value: name, checked: chosenEngines.includes(name) }), name);
    const names = [...new Set(["auto", ...offers.engines, ...chosenEngines])];
    if (String(names) !== String([...engines.querySelectorAll("input")].map((input) => input.value))) engines.replaceChildren(...names.map(box));
    options(heuristic, [...new Set(["", ...offers.heuristics, chosenHeuristic])].map((name) => [name, name || "the usual one"]));
    heuristic.value = chosenHeuristic;
    select.parentElement.hidden = offers.instances < 2 && !select.value;
    select.placeholder = `1 to ${offers.instances}`;
    // The page shows one instance, and so must the command.
    if (offers.instances > 1) select.value ||= "1";
  }

  const findOffers = coalesced(async () => {
    // Text that cannot be read offers nothing. Running it says why.
    showChoices(await shared.ask({ ...settings(), ask: "offers" }).catch(() => ({ engines: [], heuristics: [], instances: 1 })));
    reflect();
  });

  function reflect() {
    engineSet.hidden = !["solve", "explore"].includes(question.value);
    top.parentElement.hidden = question.value !== "top";
    maxCost.parentElement.hidden = ["explore", "check"].includes(question.value);
    weight.parentElement.hidden = !chosenEngines.includes("weighted-astar");
    command.textContent = commandFor(settings());
  }

  const link = () => new URL(`#${new URLSearchParams({ timeout: "", ...settings() })}`, location.href).href;

  async function fill(fields) {
    const given = { ...DEFAULTS, ...(fields.question === "explore" && EXPLORING), ...(fields.text === undefined && SAMPLE_OPTIONS[fields.puzzle]), ...fields };
    puzzle.value = puzzles.some(({ name }) => name === given.puzzle) ? given.puzzle : DEFAULTS.puzzle;
    question.value = Object.hasOwn(QUESTIONS, given.question) ? given.question : DEFAULTS.question;
    const { about: sentence, format, sample, options: own } = description();
    about.textContent = `${sentence}.`;
    textField.hidden = sample === null;
    textField.firstChild.replaceChildren(...withCode(format ?? ""));
    text.value = given.text ?? sample;
    text.rows = clamp(text.value.split("\n").length, 6, 13);
    ownOptions.replaceChildren(...own.map(({ name, value, help }) => {
      const kind = value ? { placeholder: value, size: value.length, value: given[name] } : { type: "checkbox", checked: Boolean(given[name]) };
      return field(element("span", {}, ...withCode(`\`--${name}\` ${help}`)), control("input", name, { autocapitalize: "off", ...kind }));
    }));
    for (const input of numbers) input.value = given[input.name];
    [chosenEngines, chosenHeuristic] = [given.engines.split(",").filter(Boolean), given.heuristic];
    engines.replaceChildren();
    reflect();
    await findOffers();
    run();
  }

  async function run() {
    library.stop();
    const thisRun = (latestRun = {});
    await findOffers();
    if (latestRun !== thisRun) return;
    history.replaceState(null, "", link());
    results.replaceChildren();
    [stop.disabled, results.ariaBusy, status.textContent] = [false, true, "Searching…"];
    const progress = ({ expanded, best, built }) => {
      const found = best === null ? "" : `, best so far ${best}`;
      status.textContent = built === undefined ? `Searching: ${number(expanded)} expanded${found}` : `Building tables: ${Math.floor(100 * built)}%`;
    };
    const answer = await library.ask({ ...settings(), ask: "run" }, progress).catch((error) => ({ error }));
    if (latestRun !== thisRun) return;
    library.stop();
    [stop.disabled, results.ariaBusy] = [true, false];
    status.textContent = answer.error?.name === "AbortError" ? "Stopped." : "";
    if (!answer.error) {
      if (answer.page) embed(answer.page, results);
      results.append(element("h3", {}, answer.page ? "As text" : "The answer"), element("pre", { class: "printed", tabindex: 0 }, answer.text));
    } else if (!status.textContent) {
      results.append(element("pre", { class: "error", role: "alert" }, `error: ${answer.error.message}`));
    }
  }

  async function copyLink() {
    history.replaceState(null, "", link());
    status.textContent = (await copy(link())) ? "The link is copied." : "The link is in the address bar.";
  }

  async function copyCommand() {
    status.textContent = (await copy(command.textContent)) ? "The command is copied." : "The command is at the foot of this form.";
  }

  options(puzzle, puzzles.map(({ name }) => [name, name]));
  options(question, Object.entries(QUESTIONS));
  form.append(
    element("div", { class: "fields" }, field("Puzzle", puzzle), field("Question", question), field("How many", top), field("Heuristic", heuristic),
      field("Weight", weight), field("Instance", select), field("Cost, at most", maxCost), field("Seconds, at most", timeout)),
    about, ownOptions, textField, engineSet,
    element("div", { class: "tools" }, element("button", { class: "primary" }, "Run"), stop, button("Copy link", copyLink), button("Copy command", copyCommand), status),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    run();
  };
  form.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  };
  form.oninput = ({ target }) => {
    if (target === puzzle) return void fill({ puzzle: puzzle.value });
    if (target === question && question.value === "explore") return void fill({ ...settings(), timeout: timeout.value, ...EXPLORING });
    if (target === heuristic) chosenHeuristic = heuristic.value;
    if (engines.contains(target)) chosenEngines = [...engines.querySelectorAll(":checked")].map((input) => input.value);
    reflect();
    if (target === text || ownOptions.contains(target)) findOffers();
  };
  body.append(form, results, element("h3", {}, "The same, as a command"), command);
  const restore = () => fill(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
  addEventListener("hashchange", () => location.hash.includes("=") && restore());
  await restore();
}
