// Plays generated pages in Chromium, and compares what they show with the JSON output.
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
const CASES = [
  ...SAMPLES.map((example) => ({ example })),
  { example: "graph", input: `start ${HOSTILE}\ngoal z\nedge ${HOSTILE} z 1\n`, shows: HOSTILE },
  { example: "graph", input: `start c0\ngoal c19\n${CHAIN.join("")}`, shows: "c19" },
  { example: "robot", input: `${"0".repeat(100)}\n`.repeat(100), shows: "true size" },
  { example: "robot", input: "000\n011\n010\n", shows: "unsolvable" },
  { example: "robot", input: `${"0".repeat(1200)}\n`.repeat(1200), engines: "bit-bfs,astar", shows: "binned" },
];

function generate({ example, input = "", engines = "bfs,astar" }, file) {
  const program = path.join(process.argv[2], example);
  const options = { input, encoding: "utf8", stdio: "pipe" };
  let output;
  try {
    output = execFileSync(program, ["--algo", engines, "--format", "json", "--html", file], options);
  } catch (error) {
    assert.equal(error.status, 1, error.stderr);
    output = error.stdout;
  }
  assert(fs.statSync(file).size < 5e6);
  return output.trim().split("\n").map((line) => JSON.parse(line));
}

async function play(browser, item, file) {
  const reports = generate(item, file);
  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  const problems = watch(page, /^(file|data):/);
  await page.goto(pathToFileURL(file).href);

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
  assert((await sizes(".name, .cost", "height")).every((height) => height >= 11), "labels are too small");
  if (item.shows === "true size") {
    const [[board], [width], [height]] = [await sizes(".board", "width"), await sizes(".hero rect", "width"), await sizes(".hero rect", "height")];
    assert(Math.max(width, height) <= board / 45, "the robot is larger than two cells");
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
const checks = CASES.map((item) => [`${item.example} ${item.shows ?? ""}`, (browser) => play(browser, item, path.join(folder, "page.html"))]);
inBrowser("pages", checks).finally(() => fs.rmSync(folder, { recursive: true }));
