// Starting Chromium, and noticing what goes wrong in a page.

const { execFileSync } = require("node:child_process");
const { chromium } = require("playwright-core");

// Runs each [name, check] with one browser, and sets the exit status. ONLY=WORD picks checks by name.
async function inBrowser(title, allChecks) {
  const checks = allChecks.filter(([name]) => name.includes(process.env.ONLY ?? ""));
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const browser = await chromium.launch({ executablePath, args });
  let failed = 0;
  for (const [name, check] of checks) {
    await check(browser).catch((error) => {
      failed += 1;
      console.error(name, error);
    });
  }
  await browser.close();
  console.log(`${title}: ${checks.length - failed} passed, ${failed} failed`);
  process.exitCode = failed ? 1 : 0;
}

// A list that gathers the page's errors and warnings, and its requests for addresses that are not `allowed`.
function watch(page, allowed) {
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && problems.push(message.text()));
  page.on("request", (request) => allowed.test(request.url()) || problems.push(request.url()));
  return problems;
}

module.exports = { inBrowser, watch };
