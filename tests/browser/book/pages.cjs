// Every page on a phone, and finding a place in one.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { BOOK, DESKTOP, PHONE, address, allPages, chapter, open, press, reading, reload, says } = require("./reader.cjs");

const tinyTexts = (all) =>
  all.filter((one) => one.textContent.trim() && one.checkVisibility() && parseFloat(getComputedStyle(one).fontSize) * (one.getScreenCTM?.().a ?? 1) < 10.95)
    .map((one) => one.textContent).join(" ");

async function everyPage(page) {
  assert(allPages().length > 25);
  for (const name of allPages()) {
    await open(page, name);
    assert.equal(await page.locator(".live-note").count(), 0, name);
    assert(await page.locator("#mdbook-content").evaluate((content) => content.scrollWidth <= content.clientWidth), `${name} is wider than a phone`);
    assert(await page.locator(".table-wrapper:has(.sentences)").evaluateAll((all) => all.every((one) => one.scrollWidth <= one.clientWidth)), `${name} has a table that is cut off`);
    assert.equal(await page.locator("main :is(text, p, td, span, code)").evaluateAll(tinyTexts), "", `${name} has text under 11 px`);
    for (const link of await page.locator("main a[href]").evaluateAll((all) => all.map((one) => one.href))) {
      if (!link.startsWith(address(""))) continue;
      const [file, section] = link.slice(address("").length).split("#");
      const target = fs.readFileSync(path.join(BOOK, file), "utf8");
      assert(!section || section.includes("=") || target.includes(`id="${section}"`), `${name}: ${link}`);
    }
  }
}

const topOf = (locator) => locator.evaluate((element) => element.getBoundingClientRect().top);

async function headingsBelowDiagrams(page) {
  for (const [number, id] of [[3, "change-one-flag"], [3, "a-heuristic-for-the-robot"], [5, "when-to-stop"], [6, "check-in-code"]]) {
    await open(page, "index.html");
    await open(page, `${chapter(number)}#${id}`);
    await page.waitForTimeout(300);
    const top = await topOf(page.locator(`#${id}`));
    assert(top >= 0 && top < 150, `${id} is ${top} px from the top`);
  }
}

async function comingBack(page) {
  const heading = page.locator("#change-one-flag");
  await heading.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await page.waitForTimeout(500);
  const before = await topOf(heading);
  await reload(page);
  await page.waitForTimeout(300);
  assert(Math.abs((await topOf(heading)) - before) < 5);
}

async function steppersFit(page) {
  for (const number of [1, 3]) {
    await open(page, chapter(number));
    for (const stepper of await page.locator("[data-diagram=step]").all()) {
      await press(stepper, "Step");
      await says(stepper.locator(".status"), /^1 state/);
      const [first, last] = [await stepper.getByRole("button", { name: "Step" }).boundingBox(), await stepper.locator(".reason").boundingBox()];
      // The book's menu bar takes 50 px.
      const height = last.y + last.height - first.y;
      assert(height <= PHONE.viewport.height - 50, `a stepper of chapter ${number} is ${height} px tall`);
    }
  }
}

async function arrows(page, diagram) {
  const url = page.url();
  for (const kind of ["step", "race"]) {
    await diagram(kind).evaluate((element) => element.scrollIntoView({ block: "center" }));
    await page.keyboard.press("ArrowRight");
    assert.equal(await diagram(kind).locator(".viewport:focus").count(), 1);
  }
  await open(page, chapter(9));
  await diagram("replay").evaluate((element) => element.scrollIntoView({ block: "center" }));
  const before = Number(await page.locator("#scrubber").inputValue());
  await page.keyboard.press("ArrowRight");
  assert.equal(Number(await page.locator("#scrubber").inputValue()), before + 1);

  // With no diagram in view, the book has its keys.
  await open(page, url);
  await page.keyboard.press("ArrowRight");
  await page.waitForURL(/4-run/);
}

module.exports = [
  ["every page", reading("index.html", PHONE, everyPage)],
  ["links to headings, on a phone", reading("index.html", PHONE, headingsBelowDiagrams)],
  ["links to headings", reading("index.html", DESKTOP, headingsBelowDiagrams)],
  ["coming back to a page", reading(chapter(3), PHONE, comingBack)],
  ["steppers fit a phone", reading("index.html", PHONE, steppersFit)],
  ["arrows go to the diagram in view", reading(chapter(3), DESKTOP, arrows)],
];
