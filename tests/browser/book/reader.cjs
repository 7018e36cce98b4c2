// Serving the built book, and what a reader does with it.

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { watch } = require("../support.cjs");

const [BOOK, PROGRAM] = process.argv.slice(2).map((name) => path.resolve(name));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, colorScheme: "dark" };

// Below a folder, as a site would have it.
const server = http.createServer((request, response) => {
  const file = path.join(BOOK, new URL(request.url, "http://localhost").pathname.replace("/book", ""));
  fs.readFile(file, (error, bytes) => response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(file)] ?? "" }).end(bytes));
});
const address = (page) => `http://127.0.0.1:${server.address().port}/book/${page}`;

const sample = (name) => fs.readFileSync(path.join(BOOK, "live/samples", name), "utf8");
const program = (words, input) => spawnSync(PROGRAM, words.split(" "), { input, encoding: "utf8" });
const native = (words, input) => program(`${words} - --format json`, input).stdout.trim().split("\n").map((line) => JSON.parse(line));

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

const ready = (page) => page.waitForFunction(() => [...document.querySelectorAll(".live")].every((place) => place.ariaBusy === "false"));

async function reload(page) {
  await page.reload();
  await ready(page);
}

async function open(page, name) {
  await page.goto(name.startsWith("http") ? name : address(name));
  await ready(page);
}

// Runs `use` on a page, which must leave the console clean and load nothing from elsewhere.
const reading = (name, device, use) => async (browser) => {
  const page = await browser.newPage(device);
  const problems = watch(page, /^(http:\/\/127\.0\.0\.1:|data:)/);
  try {
    await open(page, name);
    await use(page, (kind, n = 0) => page.locator(`[data-diagram=${kind}]`).nth(n));
    assert.deepEqual(problems, []);
  } finally {
    await page.close();
  }
};

// Where the middle of a cell is on the screen.
async function cellsOf(diagram, text) {
  const viewport = diagram.locator(".viewport").first();
  await viewport.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const box = await viewport.locator(".board").boundingBox();
  const side = box.width / text.match(/^[01BE.fS]{3,}$/m)[0].length;
  return (column, row) => [box.x + (column + 0.5) * side, box.y + (row + 0.5) * side];
}

const isChromium = (page) => page.context().browser().browserType().name() === "chromium";

async function tap(diagram, [clientX, clientY]) {
  if (isChromium(diagram.page())) return diagram.page().touchscreen.tap(clientX, clientY);
  // Firefox's simulated finger sends no click, as a real one does.
  for (const type of ["pointerdown", "pointerup", "click"]) await diagram.locator(".viewport").first().dispatchEvent(type, { pointerType: "touch", clientX, clientY });
}

// `changes` has a column, a row and a letter for each cell.
function edited(text, ...changes) {
  const rows = text.trim().split("\n").map((row) => [...row]);
  for (const [column, row, letter] of changes) rows[row][column] = letter;
  return rows.map((row) => `${row.join("")}\n`).join("");
}

// Waits until a race shows this board, with the native program's costs and counts. Returns that program's reports.
async function agrees(diagram, puzzle, text, engines = "bfs,astar") {
  const reports = native(`${puzzle} --algo ${engines}`, text);
  await eventually(async () => {
    assert.deepEqual(await diagram.locator(".result").allTextContents(), reports.map(({ cost }) => (cost === null ? "unsolvable" : `cost ${cost}`)));
    assert.deepEqual(await diagram.locator(".expanded").allTextContents(), reports.map(({ expanded }) => String(expanded)));
    assert.equal(new URLSearchParams(new URL(await diagram.getByRole("link").getAttribute("href")).hash.slice(1)).get("text"), text);
  });
  return reports;
}

// The rows of one of a stepper's lists, each as its cells' texts.
const rowsOf = (stepper, list) => stepper.locator(`${list} tr:has(td)`).evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));

// Presses Step until the search ends, and calls `look` before each press and at the end.
async function stepThrough(stepper, look) {
  for (let steps = 0; ; steps++) {
    await says(stepper.locator(".status"), new RegExp(`^${steps} states? expanded`));
    await look(steps);
    if (/goal|no solution/.test(await stepper.locator(".status").textContent())) return;
    await press(stepper, "Step");
  }
}

const chapter = (number) => `tutorial/${fs.readdirSync(path.join(BOOK, "tutorial")).find((name) => name.startsWith(`${number}-`))}`;
const allPages = () => fs.readdirSync(BOOK, { recursive: true }).filter((name) => /\.html$/.test(name) && !/^(404|toc)\./.test(name));

module.exports = {
  BOOK, DESKTOP, PHONE, PROGRAM, address, agrees, allPages, cellsOf, chapter, edited, eventually, isChromium, native, open, press, program,
  reading, ready, reload, rowsOf, sample, says, server, stepThrough, tap,
};
