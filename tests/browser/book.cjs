// Uses the built book in Chromium as a reader would, and compares its answers with the native program's.
//
//     node tests/browser/book.cjs FOLDER_OF_THE_BOOK PROGRAM

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { inBrowser, watch } = require("./support.cjs");

const [BOOK, PROGRAM] = process.argv.slice(2).map((name) => path.resolve(name));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const DESKTOP = { viewport: { width: 1280, height: 900 } };
const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, colorScheme: "dark" };
const HOSTILE = `<img/src=x/onerror=alert(1)>'"&`;

// Below a folder, as a site would have it.
const server = http.createServer((request, response) => {
  const file = path.join(BOOK, new URL(request.url, "http://localhost").pathname.replace("/book", ""));
  fs.readFile(file, (error, bytes) => response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(file)] ?? "" }).end(bytes));
});
const address = (page) => `http://127.0.0.1:${server.address().port}/book/${page}`;

const sample = (name) => fs.readFileSync(path.join(BOOK, "live/samples", name), "utf8");
const program = (words, input) => spawnSync(PROGRAM, words.split(" "), { input, encoding: "utf8" });
const native = (words, input) => program(`${words} - --format json`, input).stdout.trim().split("\n").map((line) => JSON.parse(line));
const withoutTimes = (text) => text.replace(/[\d.]+ (µs|ms|s)\b/g, "TIME").replace(/ +/g, " ").trim();

// Retries until the page has caught up.
async function eventually(check) {
  for (const deadline = Date.now() + 20_000; ; await new Promise((resume) => setTimeout(resume, 40))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

const says = (locator, pattern) => eventually(async () => assert.match(await locator.textContent(), pattern));
const press = (place, name) => place.getByRole("button", { name, exact: true }).click();

async function open(page, name) {
  await page.goto(name.startsWith("http") ? name : address(name));
  await page.waitForFunction(() => [...document.querySelectorAll(".live")].every((place) => place.ariaBusy === "false"));
}

// Runs `use` on a page, which must leave the console clean and load nothing from elsewhere.
const reading = (name, device, use) => async (browser) => {
  const page = await browser.newPage(device);
  const problems = watch(page, /^(http:\/\/127\.0\.0\.1:|data:)/);
  await open(page, name);
  await use(page, (kind, n = 0) => page.locator(`[data-diagram=${kind}]`).nth(n));
  assert.deepEqual(problems, []);
  await page.close();
};

// Where the middle of a cell is on the screen.
async function cellsOf(diagram, text) {
  const viewport = diagram.locator(".viewport").first();
  await viewport.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const box = await viewport.locator(".board").boundingBox();
  const side = box.width / text.match(/^[01BE.fS]{3,}$/m)[0].length;
  return (column, row) => [box.x + (column + 0.5) * side, box.y + (row + 0.5) * side];
}

// `changes` has a column, a row and a letter for each cell.
function edited(text, ...changes) {
  const rows = text.trim().split("\n").map((row) => [...row]);
  for (const [column, row, letter] of changes) rows[row][column] = letter;
  return rows.map((row) => `${row.join("")}\n`).join("");
}

async function agrees(diagram, puzzle, text) {
  const reports = native(`${puzzle} --algo bfs,astar`, text);
  await eventually(async () => {
    assert.deepEqual(await diagram.locator(".result").allTextContents(), reports.map(({ cost }) => (cost === null ? "unsolvable" : `cost ${cost}`)));
    assert.deepEqual(await diagram.locator(".expanded").allTextContents(), reports.map(({ expanded }) => String(expanded)));
    assert.equal(new URLSearchParams(new URL(await diagram.getByRole("link").getAttribute("href")).hash.slice(1)).get("text"), text);
  });
  return reports[0].cost;
}

async function everyPage(page) {
  const pages = fs.readdirSync(BOOK, { recursive: true }).filter((name) => /\.html$/.test(name) && !/^(404|toc)\./.test(name));
  assert(pages.length > 25);
  for (const name of pages) {
    await open(page, name);
    assert.equal(await page.locator(".live-note").count(), 0, name);
    assert(await page.locator("#mdbook-content").evaluate((content) => content.scrollWidth <= content.clientWidth), `${name} is wider than a phone`);
    assert(await page.locator(".table-wrapper:has(.sentences)").evaluateAll((all) => all.every((one) => one.scrollWidth <= one.clientWidth)), `${name} has a table that is cut off`);
    for (const link of await page.locator("main a[href]").evaluateAll((all) => all.map((one) => one.href))) {
      if (!link.startsWith(address(""))) continue;
      const [file, section] = link.slice(address("").length).split("#");
      const target = fs.readFileSync(path.join(BOOK, file), "utf8");
      assert(!section || section.includes("=") || target.includes(`id="${section}"`), `${name}: ${link}`);
    }
  }
}

async function editByMouse(page, diagram) {
  let text = sample("log-forest.txt");
  const race = diagram("race");
  const before = await agrees(race, "log", text);
  const cell = await cellsOf(race, text);
  async function drag(from, to) {
    await page.mouse.move(...cell(...from));
    await page.mouse.down();
    await page.mouse.move(...cell(...to));
    await page.mouse.up();
  }
  await drag([8, 3], [8, 9]);
  text = edited(text, ...[3, 4, 5, 6, 7, 8, 9].map((row) => [8, row, "1"]));
  assert.notEqual(await agrees(race, "log", text), before);
  await drag([1, 3], [3, 2]);
  text = edited(text, [1, 2, "0"], [1, 3, "0"], [1, 4, "0"], [3, 1, "B"], [3, 2, "B"], [3, 3, "B"]);
  await agrees(race, "log", text);
  await page.mouse.click(...cell(13, 8));
  text = edited(text, [12, 8, "0"], [14, 8, "0"], [13, 7, "E"], [13, 9, "E"]);
  await agrees(race, "log", text);
  await drag([8, 0], [8, 2]);
  assert.equal(await agrees(race, "log", edited(text, [8, 0, "1"], [8, 1, "1"], [8, 2, "1"])), null);
  await press(race, "Reset");
  await agrees(race, "log", sample("log-forest.txt"));
}

async function editByTouch(page, diagram) {
  const [race, text] = [diagram("race"), sample("serpentine.txt")];
  const cell = await cellsOf(race, text);
  const screen = await page.context().newCDPSession(page);
  for (const [type, column] of [["touchStart", 0], ["touchMove", 1], ["touchMove", 2], ["touchEnd"]]) {
    const [x, y] = cell(column, 2);
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: column === undefined ? [] : [{ x, y }] });
    await page.waitForTimeout(100);
  }
  assert((await agrees(race, "robot", edited(text, [0, 2, "0"], [1, 2, "0"], [2, 2, "0"]))) < 69);
}

async function paintForest(page, diagram) {
  const [race, text] = [diagram("race", 1), sample("forest.txt")];
  const costs = (bfs, astar) => eventually(async () => assert.deepEqual(await race.locator(".result").allTextContents(), [`cost ${bfs}`, `cost ${astar}`]));
  await costs(45, 21);
  await press(race, "Clear forest");
  await costs(13, 13);
  await page.mouse.click(...(await cellsOf(race, text))(7, 5));
  await costs(17, 15);
  await agrees(race, "grid --costs f=5", edited(text.replaceAll("f", "."), [7, 5, "f"]));
}

async function editByKeys(page, diagram) {
  const [race, url] = [diagram("race"), page.url()];
  await race.locator(".viewport").first().focus();
  for (const key of ["ArrowRight", "Space", "ArrowDown", "ArrowDown", "Space", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await agrees(race, "log", edited(sample("log-forest.txt"), [1, 0, "1"], ...[2, 3, 4].flatMap((row) => [[1, row, "0"], [2, row, "B"]])));
  assert.equal(page.url(), url);
}

async function stepping(page, diagram) {
  const [roads, poses] = [diagram("step", 1), diagram("step", 2)];
  const rows = (place, list) => place.locator(`${list} tr:has(td)`).evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ")));
  await press(roads, "Step");
  // Harbour's three roads, with the file's lengths and estimates.
  await eventually(async () => assert.deepEqual(await rows(roads, ".queue"), ["next Orchard 8 25 33", "2 Mill 7 27 34", "3 Dunes 9 31 40"]));
  for (const [name, engine] of [["A*", "astar"], ["Dijkstra", "dijkstra"], ["BFS", "bfs"]]) {
    await press(roads, name);
    await says(roads.locator(".status"), /^0 states expanded/);
    await roads.getByRole("slider").press("End");
    await says(roads.locator(".status"), new RegExp(`cost ${native(`graph --algo ${engine}`, sample("graph.txt"))[0].cost}\\b`));
  }
  await press(poses, "BFS");
  await says(poses.locator("h3").first(), /first in/);
  await poses.getByRole("slider").press("End");
  await says(poses.locator(".status"), /cost 7\b/);
  await page.mouse.click(...(await cellsOf(poses, sample("robot-small.txt")))(1, 1));
  assert.equal((await rows(poses, ".inspector")).length, 2);
}

const byHints = (puzzle, file) => async (page, diagram) => {
  const [game, [{ cost }]] = [diagram("play"), native(puzzle, sample(file))];
  for (let left = cost; left > 0; left--) {
    await press(game, "Hint");
    await says(game.locator(".status"), new RegExp(`takes ${left} more`));
    await game.locator(".is-hinted").click();
  }
  await says(game.locator(".status"), new RegExp(`Solved in ${cost} moves. Nobody`));
};

async function playByHand(page, diagram) {
  const game = diagram("play");
  await page.touchscreen.tap(...(await cellsOf(game, sample("log.txt")))(1, 1));
  await says(game.locator(".record"), /^R$/);
  // The first of these is against the edge.
  for (const key of "Up Left Right Right Down Down Right T Down Left Left".split(" ")) await page.keyboard.press(key === "T" ? key : `Arrow${key}`);
  await says(game.locator(".status"), /Solved in 11 moves. The best is 9/);
}

async function weighing(page, diagram) {
  const weigh = diagram("weigh");
  const [{ cost }] = native("log", sample("log-detour.txt"));
  await says(weigh.locator(".check-verdict"), /passes/);
  await says(weigh.locator(".result"), new RegExp(`^cost ${cost}$`));
  await weigh.getByRole("slider").fill("3");
  await says(weigh.locator(".route-verdict"), new RegExp(`wrong.* ${cost} are enough`));
  await says(weigh.locator(".check-verdict"), /fails.*h is \d+ here/);
  assert.equal(await weigh.locator(".blamed rect").count(), 1);
}

// The command on the page, run in a shell, prints what the page says it does.
async function matchesItsCommand(page) {
  const printed = await page.locator(".printed, .error").textContent();
  const script = `statesearch() { "$0" "$@"; }; ${await page.locator(".command").textContent()}`;
  const ran = spawnSync("sh", ["-c", script, PROGRAM], { encoding: "utf8" });
  assert.equal(withoutTimes(printed), withoutTimes(ran.stdout));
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
  await page.locator("[name=heuristic]").selectOption("zero");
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
  await says(page.locator(".tools .status"), /Searching: [\d,]+ expanded/);
  await press(page, "Stop");
  await says(page.locator(".tools .status"), /Stopped/);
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

server.listen(0, "127.0.0.1", () =>
  inBrowser("book", [
    ["every page", reading("index.html", PHONE, everyPage)],
    ["editing by mouse", reading("tutorial/3-from-bfs-to-astar.html", DESKTOP, editByMouse)],
    ["editing by touch", reading("tutorial/5-when-astar-loses.html", PHONE, editByTouch)],
    ["painting forest", reading("tutorial/5-when-astar-loses.html", DESKTOP, paintForest)],
    ["editing by keys", reading("tutorial/3-from-bfs-to-astar.html", DESKTOP, editByKeys)],
    ["stepping", reading("tutorial/3-from-bfs-to-astar.html", DESKTOP, stepping)],
    ["playing the log", reading("tutorial/1-move-the-log.html", PHONE, playByHand)],
    ["playing the robot", reading("tutorial/2-model-the-robot.html", DESKTOP, byHints("robot", "robot-small.txt"))],
    ["playing the tiles", reading("tutorial/8-cheaper-states.html", DESKTOP, byHints("tiles", "tiles.txt"))],
    ["weighing", reading("tutorial/6-is-my-heuristic-right.html", DESKTOP, weighing)],
    ["every puzzle and question", reading("playground.html", DESKTOP, everyPuzzle)],
    ["a cap on cost, and the closest state", reading("playground.html#puzzle=log", DESKTOP, costCap)],
    ["sharing", reading("playground.html", DESKTOP, sharing)],
    ["bad text", reading("playground.html", DESKTOP, badText)],
    ["out of memory", reading("playground.html#puzzle=hanoi&pegs=4&engines=dense-astar", DESKTOP, outOfMemory)],
    ["stopping", reading("playground.html#puzzle=hanoi&discs=12&engines=iddfs&timeout=", DESKTOP, stopping)],
  ]).finally(() => server.close()));
