// Plays generated pages and SVGs in a browser: do they show what the JSON output says, and can they be read on a phone?
//
//     node tests/browser/pages.cjs FOLDER_OF_BUILT_EXAMPLES

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { inBrowser, watch } = require("./support.cjs");

const HOSTILE = '</script><b>&"';
const SAMPLES = "robot log piece graph tiles hanoi grid rushhour klotski sokoban jugs crucible snake bloxorz".split(" ");
const CHAIN = Array.from({ length: 19 }, (_, n) => `link c${n} c${n + 1} 5\n`);
const CITIES = `Amsterdam Barcelona Berlin Bratislava Brussels Bucharest Budapest Copenhagen Frankfurt Hamburg Lisbon Ljubljana
  Luxembourg Madrid Marseille Munich Rome Saint-Petersburg Thessaloniki Warsaw`.split(/\s+/);
const ODD_NAMES = "東京 乌鲁木齐市 서울특별시 Щёлково Αθήνα Łódź WWWWWWWW Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch".split(" ");
const PICTURES = path.join(__dirname, "../../docs/pictures");

const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");

// Random roads, with costs of two to four digits. Its one way to the goal is so dear that every town gets a g.
function roads(names, count, seed) {
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const pairs = new Set(names.slice(2).map((name, n) => `${names[1 + below(n + 1)]} ${name}`));
  while (pairs.size < count - 1) {
    const [a, b] = [1 + below(names.length - 1), 1 + below(names.length - 1)];
    if (a < b) pairs.add(`${names[a]} ${names[b]}`);
  }
  const links = [...pairs].map((pair) => `link ${pair} ${10 + below(10 ** (2 + below(2)))}\n`).join("");
  const estimates = lines(names.length - 1, (n) => `h ${names[n + 1]} ${below(2000)}`);
  return `start ${names[1]}\ngoal ${names[0]}\nlink ${names.at(-1)} ${names[0]} 9999\n${links}${estimates}`;
}

// One move from solved.
const tiles = (side) => lines(side, (row) => Array.from({ length: side }, (_, n) => row * side + n + 1).join(" ")).replace(/(\d+) \d+\n$/, "0 $1\n");
const terrain = (side) => `S${lines(side, () => "f.~f".repeat(side / 4)).slice(1, -2)}E`;
const WINDING = lines(101, (row) => ["0".repeat(101), `${"1".repeat(100)}0`, "0".repeat(101), `0${"1".repeat(100)}`][row % 4]);

const CASES = [
  ...SAMPLES.map((example) => ({ example })),
  { example: "graph", input: `start ${HOSTILE}\ngoal z\nedge ${HOSTILE} z 1\n`, shows: HOSTILE },
  { example: "graph", input: `start c0\ngoal c19\n${CHAIN.join("")}`, shows: "c19" },
  { example: "robot", input: `${"0".repeat(100)}\n`.repeat(100), shows: "true size" },
  { example: "robot", input: "000\n011\n010\n", shows: "unsolvable" },
  { example: "robot", input: `${"0".repeat(1200)}\n`.repeat(1200), engines: "bit-bfs,astar", shows: "binned" },
];

// Each has at least so many labels on each board.
const LABELLED = [
  ...[5, 8, 12, 32].map((discs) => ({ example: "hanoi", words: `--discs ${discs} --max-expanded 300`, labels: discs + 3 })),
  { example: "hanoi", words: "--discs 8 --pegs 20 --max-expanded 9", labels: 28 },
  ...[3, 5, 10].map((side) => ({ example: "tiles", input: tiles(side), labels: side * side - 1 })),
  { example: "rushhour", input: lines(12, (row) => (row === 5 ? "AA" : "..").padEnd(12, ".")), labels: 1 },
  ...[8, 24, 40].map((side) => ({ example: "grid", words: "--costs f=3,~=9", input: terrain(side), labels: side })),
  ...[35, 41, 47, 53].map((count) => ({ example: "graph", input: roads(CITIES, count, count), labels: 40 + count })),
  { example: "graph", input: roads(ODD_NAMES, 12, 1), labels: 16 + 12 },
];

const STOPPED = ["tiles", "robot", "graph", "jugs"].flatMap((example) =>
  ["astar", "bfs,astar", "bfs,weighted-astar,idastar"].map((engines) => ({ example, engines, words: "--max-expanded 2" })));

function generate({ example, input = "", engines = "bfs,astar", words = "" }, file) {
  const program = path.join(process.argv[2], example);
  const options = { input, encoding: "utf8", stdio: "pipe" };
  let output;
  try {
    output = execFileSync(program, [...words.split(" ").filter(Boolean), "--algo", engines, "--format", "json", `--${path.extname(file).slice(1)}`, file], options);
  } catch (error) {
    assert([1, 3].includes(error.status), error.stderr);
    output = error.stdout;
  }
  assert(fs.statSync(file).size < 5e6);
  return output.trim().split("\n").map((line) => JSON.parse(line));
}

async function open(browser, file, width = 390) {
  const page = await browser.newPage({ viewport: { width, height: 720 } });
  const problems = watch(page, /^(file|data):/);
  await page.goto(pathToFileURL(file).href);
  return { page, problems };
}

// Runs in the page. Lists the texts that are under 11 pixels, or cut off, or that cover another or a node.
function illegible() {
  const isShown = (element) => !element || (getComputedStyle(element).opacity !== "0" && isShown(element.parentElement));
  const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const texts = [...document.querySelectorAll("*")].filter((one) => hasText(one) && !one.closest("defs") && one.getBoundingClientRect().width && isShown(one));
  const scale = (matrix) => (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
  const faults = texts.filter((one) => parseFloat(getComputedStyle(one).fontSize) * scale(one.getScreenCTM?.()) < 11).map((one) => `small: ${one.textContent}`);

  // Some browsers count a label's halo as part of it. A piece may rightly cover the ground's marks.
  const drawn = texts.filter((one) => one.matches("text:not(.digit)"));
  drawn.forEach((one) => (one.style.stroke = "none"));
  // Browsers pad the box of a text differently, so this is the box of its letters, one em high.
  function letters(text) {
    const [{ left, right, top, bottom }, matrix] = [text.getBoundingClientRect(), text.getScreenCTM()];
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const halves = [text.getComputedTextLength(), parseFloat(getComputedStyle(text).fontSize)].map((size) => (scale(matrix) * size) / 2);
    const isTurned = Math.abs(matrix.b) > Math.abs(matrix.a);
    const [across, down] = isTurned ? halves.reverse() : halves;
    return { left: x - across, right: x + across, top: y - down, bottom: y + down };
  }
  const nodes = [...document.querySelectorAll(".node:not(defs *)")];
  const boxes = [...drawn.map((one) => [one, letters(one)]), ...nodes.map((one) => [one, one.getBoundingClientRect()])];
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  boxes.slice(0, drawn.length).forEach(([one, box], n) => {
    const frame = one.closest("svg").getBoundingClientRect();
    if (box.left < frame.left - 1 || box.right > frame.right + 1) faults.push(`cut off: ${one.textContent}`);
    for (const [other] of boxes.slice(n + 1).filter(([, its]) => overlap(box, its))) faults.push(`${one.textContent} covers ${other.textContent || "a node"}`);
  });
  return texts.length ? faults : ["there is no text"];
}

async function readPage(browser, item, file) {
  generate(item, file);
  for (const width of [390, 1280]) {
    const { page, problems } = await open(browser, file, width);
    assert((await page.locator(".panel").last().locator(".label").count()) >= item.labels, "labels are missing");
    assert.deepEqual([...(await page.evaluate(illegible)), ...problems], []);
    await page.close();
  }
}

// As an <img> shows it in a phone's column, and in a wide one.
async function readSvg(browser, file) {
  for (const width of [350, 800]) {
    const { page, problems } = await open(browser, file, width);
    await page.evaluate(() => {
      const svg = document.documentElement;
      svg.style.cssText = "max-width: 100%; height: auto";
      svg.pauseAnimations();
      svg.setCurrentTime(0);
      // What a <use> shows cannot be measured.
      for (const use of svg.querySelectorAll("use")) use.replaceWith(svg.querySelector(use.getAttribute("href")).cloneNode(true));
    });
    assert.deepEqual([...(await page.evaluate(illegible)), ...problems], []);
    await page.close();
  }
}

async function readStopped(browser, item, file) {
  assert(generate(item, file).every((report) => report.status === "stopped"));
  await readSvg(browser, file);
}

// At moments between the frames that were kept, the piece is in the middle of a free cell.
async function keepOutOfWalls(browser, file) {
  generate({ example: "grid", words: "--from 0,0 --to 100,100", input: WINDING }, file);
  const { page } = await open(browser, file, 1280);
  const places = await page.locator(".moving").first().evaluate((svg) =>
    Array.from({ length: 400 }, (_, n) => {
      svg.setCurrentTime(n * 0.37);
      const { e, f } = svg.getScreenCTM().inverse().multiply(svg.querySelector(".hero").getScreenCTM());
      return [e - 0.5, f - 0.5].map((side) => Math.round(100 * side) / 100 + 0);
    }));
  assert(new Set(places.map(String)).size > 100, "it does not move");
  assert.deepEqual(places.filter(([x, y]) => WINDING.split("\n")[y]?.[x] !== "0"), []);
  await page.close();
}

async function play(browser, item, file) {
  const reports = generate(item, file);
  const { page, problems } = await open(browser, file);
  assert.deepEqual(await page.evaluate(illegible), []);

  const texts = (selector) => page.locator(selector).allTextContents();
  const counters = async () => (await texts(".expanded")).map((text) => Number(text.replaceAll(",", "")));
  const looks = () => page.locator(".panel").first().locator(".board:visible, .state:visible").screenshot();
  const scrubber = page.locator("#scrubber");

  await scrubber.fill("0");
  assert.deepEqual(await counters(), reports.map(() => 0));
  const atStart = await looks();
  await page.keyboard.press("ArrowRight");
  assert.equal(await scrubber.inputValue(), "1");
  assert((await counters()).every((count) => count > 0));

  await scrubber.fill(await scrubber.getAttribute("max"));
  assert.deepEqual(await counters(), reports.map((report) => report.expanded));
  assert.deepEqual(await texts("#comparison td:nth-child(7)"), reports.map((report) => String(report.generated)));
  assert(!atStart.equals(await looks()), "the picture never changed");
  for (const [n, caption] of (await texts(".caption")).entries()) {
    assert(caption.endsWith(reports[n].moves?.at(-1) ?? "Start"), caption);
  }
  assert((await page.locator("body").innerText()).includes(item.shows ?? "expanded"));
  assert.equal(await page.locator("b:not(.expanded)").count(), 0);
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "wider than a phone");

  const sizes = (selector, measure) => page.locator(selector).evaluateAll((all, measure) => all.map((one) => one.getBoundingClientRect()[measure]), measure);
  assert((await sizes("#comparison td", "right")).every((right) => right <= 390), "the table is cut off");
  if (item.shows === "true size") {
    const [[board], [width], [height]] = [await sizes(".board", "width"), await sizes(".hero rect", "width"), await sizes(".hero rect", "height")];
    assert(Math.max(width, height) <= board / 45, "the robot is larger than two cells");
    const circle = await page.locator(".hero .finder").first().boundingBox();
    const frame = await page.locator(".viewport").first().boundingBox();
    assert(circle.width >= 20 && circle.x + circle.width <= frame.x + frame.width + 1, "the circle round the robot is small, or cut off");
  }

  await page.locator("#back").click();
  await page.keyboard.press("Home");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.getElementById("scrubber").value > 1);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.keyboard.press("Space");
  assert.deepEqual(await texts("#play"), ["Play"]);
  assert.deepEqual(problems, []);
  await page.close();
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "pages-"));
const [html, svg] = ["page.html", "picture.svg"].map((name) => path.join(folder, name));
const checks = [
  ...CASES.map((item) => [`${item.example} ${item.shows ?? ""}`, (browser) => play(browser, item, html)]),
  ...LABELLED.map((item) => [`${item.example} with ${item.labels} labels`, (browser) => readPage(browser, item, html)]),
  ...STOPPED.map((item) => [`${item.example} stopped, ${item.engines}`, (browser) => readStopped(browser, item, svg)]),
  ...fs.readdirSync(PICTURES).filter((name) => name.endsWith(".svg")).map((name) => [name, (browser) => readSvg(browser, path.join(PICTURES, name))]),
  ["a sampled solution", (browser) => keepOutOfWalls(browser, html)],
];
inBrowser("pages", checks).finally(() => fs.rmSync(folder, { recursive: true }));
