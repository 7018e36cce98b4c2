// Plays generated pages in Chromium, and compares what they show with the JSON output.
//
//     node tests/browser/pages.cjs FOLDER_OF_BUILT_EXAMPLES

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const HOSTILE = '</script><b>&"';
const SAMPLES = "robot log graph tiles hanoi grid rushhour klotski sokoban jugs crucible snake bloxorz".split(" ");
const CASES = [
  ...SAMPLES.map((example) => ({ example })),
  { example: "graph", input: `start ${HOSTILE}\ngoal z\nedge ${HOSTILE} z 1\n`, shows: HOSTILE },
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
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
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

  await page.keyboard.press("Home");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.getElementById("scrubber").value > 1);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.keyboard.press("Space");
  assert.deepEqual(await texts("#play"), ["Play"]);
  assert.deepEqual(problems, []);
  await page.close();
}

(async () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const browser = await chromium.launch({ executablePath, args });
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "pages-"));
  let failed = 0;
  for (const item of CASES) {
    await play(browser, item, path.join(folder, "page.html")).catch((error) => {
      failed += 1;
      console.error(item.example, item.shows ?? "", error);
    });
  }
  await browser.close();
  fs.rmSync(folder, { recursive: true });
  console.log(`pages: ${CASES.length - failed} passed, ${failed} failed`);
  process.exitCode = failed ? 1 : 0;
})();
