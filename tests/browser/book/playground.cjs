// The playground.

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { DESKTOP, PHONE, PROGRAM, eventually, native, open, press, program, reading, ready, reload, sample, says } = require("./reader.cjs");

const HOSTILE = `<img/src=x/onerror=alert(1)>'"&`;
const BOARD = "0000\n0010\n0000\n";

const withoutTimes = (text) => text.replace(/<?[\d.]+ (µs|ms|s)\b/g, "TIME").replace(/ +/g, " ").trim();
const inShell = (command) => spawnSync("sh", ["-c", `statesearch() { "$0" "$@"; }; ${command}`, PROGRAM], { encoding: "utf8", maxBuffer: 1 << 26 }).stdout;
const holds = (page, name, value) => eventually(async () => assert.equal(await page.locator(`[name=${name}]`).first().inputValue(), value));

async function choose(page, puzzle) {
  await page.locator("[name=puzzle]").selectOption(puzzle);
  await page.waitForURL(new RegExp(`puzzle=${puzzle}`));
}

// The command on the page, run in a shell, prints what the page says it does.
async function matchesItsCommand(page) {
  const printed = await page.locator(".printed, .error").textContent();
  assert.equal(withoutTimes(printed), withoutTimes(inShell(await page.locator(".command").textContent())));
  assert.doesNotMatch(printed, /µs/, "a browser's clock cannot tell microseconds");
}

async function everyPuzzle(page) {
  for (const puzzle of "log piece graph tiles hanoi grid rushhour klotski sokoban robot".split(" ")) {
    await page.locator("[name=puzzle]").selectOption(puzzle);
    await page.waitForURL(new RegExp(`puzzle=${puzzle}`));
    await matchesItsCommand(page);
  }
  for (const question of await page.locator("[name=question] option").evaluateAll((all) => all.map((one) => one.value))) {
    await open(page, "index.html");
    await open(page, `playground.html#puzzle=log&question=${question}`);
    await matchesItsCommand(page);
  }
}

async function costCap(page) {
  const [{ cost }] = native("log", sample("log.txt"));
  const run = async (cap) => {
    await page.getByLabel("Cost, at most").fill(String(cap));
    await press(page, "Run");
    await page.waitForURL((url) => url.hash.includes(`max-cost=${cap}&`));
  };
  await run(cost);
  await matchesItsCommand(page);
  assert.deepEqual(await page.locator(".result").allTextContents(), [`cost ${cost}`, `cost ${cost}`]);
  await run(cost - 1);
  await matchesItsCommand(page);
  await says(page.locator(".printed"), /max-cost/);
  await run("-1");
  await says(page.locator(".error"), /--max-cost: expected a cost/);

  await page.locator("[name=question]").selectOption("closest");
  await run(4.5);
  const link = page.url();
  await open(page, "index.html");
  await open(page, link);
  await says(page.locator(".command"), /^statesearch log --closest --max-cost 4.5 /);
  await matchesItsCommand(page);
  await says(page.locator(".printed"), /closest +the state above, for a cost of [0-4];/);

  // The command refuses a cap with this question, so the form must drop it.
  await page.locator("[name=question]").selectOption("check");
  await press(page, "Run");
  await page.waitForURL(/question=check/);
  await matchesItsCommand(page);
}

async function sharing(page) {
  const text = `start ${HOSTILE}\ngoal END\nedge ${HOSTILE} é 2\nedge é END 3\n`;
  await page.locator("[name=puzzle]").selectOption("graph");
  await page.waitForURL(/puzzle=graph/);
  await page.locator("[name=text]").fill(text);
  await page.getByLabel("bfs", { exact: true }).uncheck();
  await page.getByLabel("greedy", { exact: true }).check();
  await page.getByLabel("zero", { exact: true }).check();
  await press(page, "Copy link");
  const link = page.url();
  await open(page, "index.html");
  await open(page, link);
  assert.equal(await page.locator("[name=text]").inputValue(), text);
  await says(page.locator(".command"), /^statesearch graph --algo astar,greedy --heuristic zero /);
  await matchesItsCommand(page);
  assert.deepEqual(await page.locator(".result").allTextContents(), ["cost 5", "cost 5"]);
  assert.equal(await page.locator(".live img").count(), 0);
}

async function badText(page) {
  const text = `000\n0<b\n${HOSTILE}\n000\n`;
  await page.locator("[name=text]").fill(text);
  await press(page, "Run");
  const cause = program("robot -", text).stderr.match(/line \d.*/)[0];
  assert((await page.locator(".error").textContent()).includes(cause));
  assert.equal(await page.locator(".error *").count(), 0);
}

async function stopping(page) {
  await says(page.locator(".running .status"), /Searching: [\d,]+ expanded/);
  await press(page, "Stop");
  await says(page.locator(".running .status"), /Stopped/);
  await page.locator("[name=timeout]").fill("0.2");
  await press(page, "Run");
  await says(page.locator(".printed"), /timeout/);
}

// A* on four pegs wants an array of 1 GB for 14 discs. For 15, it wants more than 32 bits can address.
async function outOfMemory(page) {
  for (const discs of ["14", "15", "3"]) {
    await page.locator("[name=discs]").fill(discs);
    await press(page, "Run");
    await page.waitForURL(new RegExp(`discs=${discs}`));
    if (discs === "3") await matchesItsCommand(page);
    else await says(page.locator(".error"), /^error: this search needs more memory than a page has/);
  }
}

async function keeping(page) {
  // Half typed, and never run.
  await page.locator("[name=text]").fill("000\n0?");
  await page.getByLabel("Seconds, at most").fill("7");
  await reload(page);
  await holds(page, "text", "000\n0?");
  await holds(page, "timeout", "7");

  await choose(page, "tiles");
  await holds(page, "text", sample("tiles.txt"));
  await says(page.locator(".origin"), /Choose robot to get it back/);
  await open(page, "index.html");
  await open(page, "playground.html");
  await holds(page, "puzzle", "tiles");
  await choose(page, "robot");
  await holds(page, "text", "000\n0?");

  for (const replace of [() => press(page, "Sample"), () => press(page, "Random board"), () => open(page, `playground.html#${new URLSearchParams({ text: BOARD })}`)]) {
    await replace();
    await eventually(async () => assert.notEqual(await page.locator("[name=text]").inputValue(), "000\n0?"));
    await reload(page);
    await press(page, "Undo");
    await holds(page, "text", "000\n0?");
  }
}

async function backAndForward(page) {
  await says(page.locator(".printed"), /cost/);
  await open(page, "index.html");
  await open(page, "playground.html");
  await page.locator("[name=text]").fill(BOARD);
  await page.goBack();
  await page.goBack();
  await ready(page);
  await holds(page, "text", BOARD);
}

// A tab's own copy is in sessionStorage. Without it, the page is as a new tab.
async function twoTabs(page) {
  const asNewTab = () => page.evaluate(() => sessionStorage.clear()).then(() => reload(page));
  const typedElsewhere = JSON.stringify([[], { puzzle: "robot", text: BOARD }, []]);
  await page.evaluate((value) => localStorage.setItem("statesearch playground robot", value), typedElsewhere);
  await press(page, "Run");
  await page.locator("[name=text]").fill("00\n00\n");
  await asNewTab();
  await press(page, "Undo");
  await holds(page, "text", sample("robot.txt"));
  await press(page, "Undo");
  await holds(page, "text", BOARD);
}

async function otherQuestions(page) {
  for (const question of ["explore", "all-best", "top", "solve"]) {
    await page.locator("[name=question]").selectOption(question);
    await press(page, "Run");
    await page.waitForURL(new RegExp(`question=${question}`));
    await matchesItsCommand(page);
  }
  await says(page.locator(".command"), /--algo astar,dijkstra --heuristic manhattan,zero /);
}

async function pastingBeforeChoosing(page) {
  await page.locator("[name=text]").fill(sample("log-turn.txt"));
  await choose(page, "log");
  await holds(page, "text", sample("log-turn.txt"));
  await says(page.locator(".printed"), /cost +4 /);
}

async function staleAnswers(page) {
  const warning = page.locator(".stale");
  for (const edit of [() => page.locator("[name=text]").fill(BOARD), () => page.getByLabel("dijkstra", { exact: true }).check(), () => page.getByLabel("Cost, at most").fill("9")]) {
    await matchesItsCommand(page);
    assert(await warning.isHidden());
    await edit();
    assert(await warning.isVisible());
    await press(page, "Run");
  }
}

async function staleInstance(page) {
  const boards = ["1 2 3 4 5 6 7 0 8", "1 2 3 4 5 6 0 7 8", "1 2 3 0 5 6 4 7 8"];
  const runs = async (text, cost) => {
    await page.locator("[name=text]").fill(text);
    await press(page, "Run");
    await says(page.locator(".printed"), new RegExp(`cost +${cost} `));
  };
  await runs(boards.join("\n"), 1);
  await page.getByLabel("Instance").fill("3");
  await runs(`${boards.join("\n")}\n`, 3);
  await runs(boards.slice(1).join("\n"), 2);
  await page.getByLabel("Instance").fill("2");
  await runs(boards[0], 1);
  assert(await page.getByLabel("Instance").isHidden());
}

async function longAnswer(page) {
  await says(page.locator(".printed"), /left out/);
  const [head, tail] = (await page.locator(".printed").textContent()).split(/….*…/).map(withoutTimes);
  const whole = withoutTimes(inShell(await page.locator(".command").textContent()));
  assert(whole.startsWith(head) && whole.endsWith(tail) && tail.includes("states 181440"));
  assert(await page.locator(".printed").evaluate((box) => box.scrollHeight - box.scrollTop < 2 * box.clientHeight), "the result is out of sight");
}

async function randomBoards(page) {
  const made = async () => {
    const before = await page.locator(".origin").textContent();
    await press(page, "Random board");
    await eventually(async () => assert.notEqual(await page.locator(".origin").textContent(), before));
    await holds(page, "text", inShell((await page.locator(".origin").textContent()).replace("Made by: ", "")).replace(/^# depth.*\n/, ""));
    await matchesItsCommand(page);
  };
  for (const puzzle of "log piece graph tiles grid rushhour robot".split(" ")) {
    await choose(page, puzzle);
    await made();
  }
  await page.getByText("What a random board is like").click();
  await page.getByLabel("Size", { exact: true }).fill("8");
  await page.getByLabel("Least cost").fill("15");
  await made();
  await says(page.locator(".printed"), /cost +15 /);
  await page.getByLabel("Size", { exact: true }).fill("1");
  await press(page, "Random board");
  await says(page.locator(".origin"), /No board was made: this puzzle's sizes are 2 to/);
  await choose(page, "tiles");
  await made();
}

async function examples(page) {
  const panels = (selector, texts) => eventually(async () => assert.deepEqual(await page.locator(`.panel ${selector}`).allTextContents(), texts));
  await press(page, "Two heuristics");
  await panels(".heuristic", ["heuristic: manhattan", "heuristic: misplaced"]);
  await matchesItsCommand(page);
  assert((await page.locator(".panel").first().boundingBox()).y < PHONE.viewport.height / 2, "the answer is out of sight");
  await press(page, "A sofa");
  await panels(".result", ["cost 12", "cost 12"]);
  await press(page, "Terrain");
  await panels(".result", ["cost 45", "cost 21"]);
}

module.exports = [
  ["every puzzle and question", reading("playground.html", DESKTOP, everyPuzzle)],
  ["a cap on cost, and the closest state", reading("playground.html#puzzle=log", DESKTOP, costCap)],
  ["sharing", reading("playground.html", DESKTOP, sharing)],
  ["bad text", reading("playground.html", DESKTOP, badText)],
  ["out of memory", reading("playground.html#puzzle=hanoi&pegs=4&engines=dense-astar", DESKTOP, outOfMemory)],
  ["stopping", reading("playground.html#puzzle=hanoi&discs=12&engines=iddfs&timeout=", DESKTOP, stopping)],
  ["typed text is kept", reading("playground.html", DESKTOP, keeping)],
  ["Back and Forward", reading("playground.html", DESKTOP, backAndForward)],
  ["two tabs", reading("playground.html", DESKTOP, twoTabs)],
  ["ticks outlast other questions", reading("playground.html#puzzle=log&engines=astar,dijkstra&heuristic=manhattan,zero", DESKTOP, otherQuestions)],
  ["pasting before choosing the puzzle", reading("playground.html", DESKTOP, pastingBeforeChoosing)],
  ["stale answers", reading("playground.html", DESKTOP, staleAnswers)],
  ["a stale instance", reading("playground.html#puzzle=tiles", DESKTOP, staleInstance)],
  ["a long answer", reading("playground.html#puzzle=tiles&question=distances&timeout=", DESKTOP, longAnswer)],
  ["random boards", reading("playground.html", DESKTOP, randomBoards)],
  ["the examples", reading("playground.html", PHONE, examples)],
];
