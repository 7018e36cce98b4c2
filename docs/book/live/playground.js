// Any built-in puzzle, with any text, engines and heuristics. Each puzzle keeps its own form, and a link can hold one.

import { commandFor } from "./command.js";
import { button, element, fetchText, number, playgroundLink } from "./dom.js";
import { offersFor, puzzleForm } from "./form.js";
import { Library, shared } from "./library.js";
import { randomForm } from "./random.js";
import { embed } from "./replay.js";
import { Versions, recall, remember } from "./storage.js";

const EXAMPLES = {
  "Two heuristics": { puzzle: "tiles", engines: "astar", heuristic: "manhattan,misplaced" },
  "A sofa": { puzzle: "piece" },
  Terrain: { puzzle: "grid" },
};
// Some browsers refuse an address of twice this length.
const LONGEST_LINK = 500_000;

const copy = (text) => navigator.clipboard?.writeText(text).then(() => true, () => false);

export async function playground(body) {
  const puzzles = await shared.ask({ ask: "puzzles" });
  const describe = (puzzle) => puzzles.find(({ name }) => name === puzzle);
  // The grid's own sample needs --from and --to, which would not suit the next text.
  const terrain = { text: await fetchText("samples/forest.txt"), costs: "f=5" };
  const sampleOf = (puzzle) => (puzzle === "grid" ? terrain : describe(puzzle).sample === null ? {} : { text: describe(puzzle).sample });
  const drafts = Object.fromEntries(puzzles.map(({ name: puzzle }) =>
    [puzzle, new Versions(`playground ${puzzle}`, { puzzle, ...sampleOf(puzzle) }, () => show(puzzle))]));

  // Its own worker, so that stopping it disturbs nothing else.
  const library = new Library();
  const [random, undoing, origin] = [randomForm(), element("span", { class: "undoing" }), element("output", { class: "status note origin" })];
  const [randomButton, sampleButton] = [button("Random board", makeRandom), button("Sample", () => open({ puzzle: fields().puzzle }))];
  const textTools = element("div", {}, element("div", { class: "tools" }, randomButton, sampleButton, undoing), random.root, origin);
  const form = puzzleForm(puzzles, textTools, edited);
  const [status, command] = [element("output", { class: "status" }), element("pre", { class: "command", tabindex: 0 })];
  const results = element("div", { class: "results" });
  const stop = button("Stop", () => library.stop(), { disabled: true });
  let latestJob = null;
  // The command that the results answer.
  let answered = null;

  // An empty timeout means none, and a missing one the default.
  const fields = () => ({ timeout: "", ...form.settings() });

  // The browser's history notes that the address is our own, so that Back does not take it for a link that was shared.
  function setAddress(address) {
    const { puzzle } = fields();
    if (address !== location.href || history.state?.puzzle !== puzzle) history.replaceState({ ...history.state, puzzle }, "", address);
  }

  // The address never holds the link to an older form.
  const hideLink = () => setAddress(location.href.split("#")[0]);

  // Returns the link, or null if it would be too long.
  function showLink() {
    const link = playgroundLink(fields());
    const fits = link.length <= LONGEST_LINK;
    if (fits) setAddress(link);
    else hideLink();
    return fits ? link : null;
  }

  function reflect() {
    command.textContent = commandFor(form.settings());
    results.classList.toggle("is-stale", command.textContent !== answered);
  }

  function edited(target, inputType) {
    if (target.name === "puzzle") return changePuzzle(target.value);
    // What is typed in one field is undone together, but a paste by itself.
    const now = fields();
    const isChanged = drafts[now.puzzle].set(now, /paste|cut|drop/i.test(inputType) ? null : target);
    if (isChanged) hideLink();
    if (target.name === "text") origin.textContent = "";
    reflect();
  }

  // Shows a puzzle's draft, and runs it.
  function show(puzzle, words = "") {
    remember("playground", puzzle);
    const { generator } = describe(puzzle);
    [origin.textContent, randomButton.hidden] = [words, !generator];
    random.show(generator);
    undoing.replaceChildren(...drafts[puzzle].buttons);
    form.fill(drafts[puzzle].now);
    hideLink();
    return run();
  }

  // Puts a new form on top of a puzzle's draft, where Undo can take it away.
  function open(given, words) {
    drafts[given.puzzle].set({ ...(given.text === undefined && sampleOf(given.puzzle)), ...given });
    return show(given.puzzle, words);
  }

  // The reader's own text comes along, if it suits the new puzzle and takes the place of no other.
  async function changePuzzle(puzzle) {
    const { puzzle: old, text } = fields();
    if (text === sampleOf(old).text) return show(puzzle);
    const hasRoom = describe(puzzle).sample !== null && drafts[puzzle].now.text === sampleOf(puzzle).text;
    if (hasRoom && (await offersFor({ puzzle, text }))) return open({ puzzle, text });
    return show(puzzle, `Your text is kept. Choose ${old} to get it back.`);
  }

  // Asks the library, in place of any earlier job. Resolves to null if a later one has taken over.
  async function work(request, words, onProgress) {
    library.stop();
    const job = (latestJob = {});
    [stop.disabled, results.ariaBusy, status.textContent] = [false, true, words];
    const reply = await library.ask(request, onProgress).then((answer) => ({ answer }), (error) => ({ error }));
    if (latestJob !== job) return null;
    library.stop();
    [stop.disabled, results.ariaBusy] = [true, false];
    status.textContent = reply.error?.name === "AbortError" ? "Stopped." : "";
    return status.textContent ? null : reply;
  }

  async function makeRandom() {
    const wanted = { puzzle: fields().puzzle, ...random.settings() };
    const reply = await work({ ...wanted, ask: "random" }, "Making a board…");
    if (reply?.error) origin.textContent = `No board was made: ${reply.error.message}.`;
    if (!reply?.answer) return;
    // The puzzle's own options were about the old text, so they go.
    const kept = fields();
    for (const { name } of describe(kept.puzzle).options) delete kept[name];
    open({ ...kept, text: reply.answer }, `Made by: ${commandFor(wanted)}`);
  }

  function showProgress({ expanded, best, built }) {
    const found = best === null ? "" : `, best so far ${best}`;
    status.textContent = built === undefined ? `Searching: ${number(expanded)} expanded${found}` : `Building tables: ${Math.floor(100 * built)}%`;
  }

  async function run() {
    latestJob = null;
    results.replaceChildren();
    await form.findOffers();
    drafts[fields().puzzle].endEdit();
    answered = commandFor(form.settings());
    reflect();
    showLink();
    const reply = await work({ ...form.settings(), ask: "run" }, "Searching…", showProgress);
    if (!reply) return;
    results.replaceChildren(element("p", { class: "warning stale" }, "This answer is out of date: the form has changed. Press Run."));
    if (reply.error) return results.append(element("pre", { class: "error", role: "alert" }, `error: ${reply.error.message}`));
    const { page, text } = reply.answer;
    const printed = element("pre", { class: "printed", tabindex: 0 }, text);
    if (page) embed(page, results);
    results.append(element("h3", {}, page ? "As text" : "The answer"), printed);
    // After a long list of moves or states, the result is at the end.
    if (text.length > 10_000) printed.scrollTop = printed.scrollHeight;
  }

  async function copyLink() {
    const link = showLink();
    if (link) status.textContent = (await copy(link)) ? "The link is copied." : "The link is in the address bar.";
    else status.textContent = "This text is too long for a link. Copy the command instead.";
  }

  async function copyCommand() {
    status.textContent = (await copy(command.textContent)) ? "The command is copied." : "The command is at the foot of this form.";
  }

  function followAddress() {
    const given = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    const own = history.state?.puzzle;
    if (own || !location.hash.includes("=")) return show(describe(own ?? recall("playground"))?.name ?? "robot");
    return open({ ...given, puzzle: describe(given.puzzle)?.name ?? "robot" });
  }

  async function tryExample(given) {
    await open(given);
    results.scrollIntoView();
  }

  function onsubmit(event) {
    event.preventDefault();
    if (random.root.contains(body.getRootNode().activeElement)) makeRandom();
    else run();
  }

  const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run();
  body.append(
    element("div", { class: "tools examples" }, "Try", ...Object.entries(EXAMPLES).map(([name, given]) => button(name, () => tryExample(given)))),
    element("form", { novalidate: true, onsubmit, onkeydown }, form.root,
      element("div", { class: "tools running" }, element("button", { class: "primary" }, "Run"), stop, button("Copy link", copyLink), button("Copy command", copyCommand), status)),
    results, element("h3", {}, "The same, as a command"), command,
  );
  addEventListener("hashchange", () => location.hash.includes("=") && followAddress());
  followAddress();
}
