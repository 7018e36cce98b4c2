// Starting the browsers, and noticing what goes wrong in a page.

const { execFileSync } = require("node:child_process");
const playwright = require("playwright-core");

// Neither may call home.
const LAUNCH = {
  chromium: { args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"] },
  firefox: { channel: "moz-firefox", firefoxUserPrefs: { "network.dns.disabled": true } },
};

// Runs each [name, check] in each browser, and sets the exit status.
// ONLY=WORD picks checks by name, and BROWSERS=chromium one browser. CHROMIUM and FIREFOX name programs that are not on the PATH.
async function inBrowser(title, allChecks) {
  const checks = allChecks.filter(([name]) => name.includes(process.env.ONLY ?? ""));
  for (const kind of process.env.BROWSERS?.split(",") ?? Object.keys(LAUNCH)) {
    const executablePath = process.env[kind.toUpperCase()] ?? execFileSync("sh", ["-c", `command -v ${kind}`], { encoding: "utf8" }).trim();
    const browser = await playwright[kind].launch({ executablePath, ...LAUNCH[kind] });
    let failed = 0;
    for (const [name, check] of checks) {
      await check(browser).catch((error) => {
        [failed, process.exitCode] = [failed + 1, 1];
        console.error(`${name}, in ${kind}:`, error);
      });
    }
    await browser.close();
    console.log(`${title}, in ${kind}: ${checks.length - failed} passed, ${failed} failed`);
  }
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
