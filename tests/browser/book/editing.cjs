// Editing a board, and keeping the edits.

const assert = require("node:assert/strict");
const { DESKTOP, PHONE, agrees, cellsOf, chapter, edited, eventually, isChromium, open, press, reading, ready, reload, sample, says, tap } = require("./reader.cjs");

async function editByMouse(page, diagram) {
  let text = sample("log-forest.txt");
  const race = diagram("race");
  const [{ cost }] = await agrees(race, "log", text);
  let cell;
  async function drag(from, to) {
    cell = await cellsOf(race, text);
    await page.mouse.move(...cell(...from));
    await page.mouse.down();
    await page.mouse.move(...cell(...to));
    await page.mouse.up();
  }
  await drag([8, 3], [8, 9]);
  text = edited(text, ...[3, 4, 5, 6, 7, 8, 9].map((row) => [8, row, "1"]));
  assert.notEqual((await agrees(race, "log", text))[0].cost, cost);
  // A whole stroke is one step.
  await press(race, "Undo");
  await agrees(race, "log", sample("log-forest.txt"));
  await press(race, "Redo");
  await agrees(race, "log", text);
  await drag([1, 3], [3, 2]);
  text = edited(text, [1, 2, "0"], [1, 3, "0"], [1, 4, "0"], [3, 1, "B"], [3, 2, "B"], [3, 3, "B"]);
  await agrees(race, "log", text);
  await page.mouse.click(...cell(13, 8));
  text = edited(text, [12, 8, "0"], [14, 8, "0"], [13, 7, "E"], [13, 9, "E"]);
  await agrees(race, "log", text);
  await drag([8, 0], [8, 2]);
  assert.equal((await agrees(race, "log", edited(text, [8, 0, "1"], [8, 1, "1"], [8, 2, "1"])))[0].cost, null);
  await press(race, "Reset");
  await agrees(race, "log", sample("log-forest.txt"));

  // Undoing a drag ends it.
  cell = await cellsOf(race, text);
  await page.mouse.move(...cell(1, 3));
  await page.mouse.down();
  await page.mouse.move(...cell(2, 3));
  await page.keyboard.press("Backspace");
  await page.mouse.move(...cell(8, 6));
  await page.mouse.up();
  assert.equal(await race.getByRole("button", { name: "Redo" }).getAttribute("aria-disabled"), "false");
  await agrees(race, "log", sample("log-forest.txt"));
}

async function editByTouch(page, diagram) {
  let text = sample("log-forest.txt");
  const race = diagram("race");
  const cell = await cellsOf(race, text);
  async function tapAll(...cells) {
    for (const one of cells) await tap(race, cell(...one));
  }
  assert(await race.locator(".touch").isVisible());
  await tapAll([8, 3]);
  await agrees(race, "log", (text = edited(text, [8, 3, "1"])));
  await tapAll([1, 2]);
  await says(race.locator(".status"), /Tap a new place for the log/);
  await tapAll([3, 2]);
  await agrees(race, "log", (text = edited(text, [1, 2, "0"], [1, 3, "0"], [1, 4, "0"], [3, 1, "B"], [3, 2, "B"], [3, 3, "B"])));
  await tapAll([13, 8], [13, 8]);
  await agrees(race, "log", (text = edited(text, [12, 8, "0"], [14, 8, "0"], [13, 7, "E"], [13, 9, "E"])));
  await tapAll([3, 2], [5, 4]);
  await says(race.locator(".status"), /in the way/);
  await agrees(race, "log", text);
}

async function swipeUp(page, x, y) {
  const [before, screen] = [await page.evaluate(() => scrollY), await page.context().newCDPSession(page)];
  for (const [type, up] of [["touchStart", 0], ["touchMove", 40], ["touchMove", 120], ["touchMove", 200], ["touchEnd"]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: up === undefined ? [] : [{ x, y: y - up }] });
    await page.waitForTimeout(100);
  }
  assert((await page.evaluate(() => scrollY)) > before + 100);
}

async function swipeOnSlider(page, diagram) {
  const slider = diagram("weigh").getByRole("slider");
  await slider.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await slider.boundingBox();
  if (isChromium(page)) {
    await swipeUp(page, x + 0.85 * width, y + height / 2);
  } else {
    await slider.dispatchEvent("pointerdown");
    await slider.fill("3.5");
    await slider.dispatchEvent("pointercancel");
  }
  assert.equal(await slider.inputValue(), "1");
  await says(diagram("weigh").locator(".formula"), /1\.0/);
}

async function swipe(page, diagram) {
  const [race, text] = [diagram("race"), sample("serpentine.txt")];
  const [x, y] = (await cellsOf(race, text))(3, 11);
  if (isChromium(page)) {
    await swipeUp(page, x, y);
  } else {
    // Only Chromium can be made to swipe. Here are the events that a swipe sends, and the style that lets it scroll.
    const viewport = race.locator(".viewport").first();
    for (const [type, up] of [["pointerdown", 0], ["pointermove", 40], ["pointercancel", 40]]) {
      await viewport.dispatchEvent(type, { pointerType: "touch", clientX: x, clientY: y - up });
    }
    assert.equal(await viewport.evaluate((element) => getComputedStyle(element).touchAction), "manipulation");
  }
  assert.equal(await race.getByRole("button", { name: "Undo" }).getAttribute("aria-disabled"), "true");
  await agrees(race, "robot", text);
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
  await page.keyboard.press("Backspace");
  await agrees(race, "log", edited(sample("log-forest.txt"), [1, 0, "1"]));
  assert.equal(page.url(), url);
}

async function keeping(page, diagram) {
  const [race, original] = [diagram("race"), sample("serpentine.txt")];
  const text = edited(original, [3, 2, "0"]);
  await page.mouse.click(...(await cellsOf(race, original))(3, 2));
  await agrees(race, "robot", text);
  await reload(page);
  await agrees(race, "robot", text);
  await says(race.locator(".status"), /You have changed this board/);
  await agrees(diagram("race", 1), "grid --costs f=5", sample("forest.txt"));

  await press(race, "Reset");
  await agrees(race, "robot", original);
  await open(page, "index.html");
  await page.goBack();
  await ready(page);
  await press(race, "Undo");
  await agrees(race, "robot", text);
}

async function withoutStorage(page, diagram) {
  await page.addInitScript(() => (Storage.prototype.setItem = () => {
    throw new DOMException("", "QuotaExceededError");
  }));
  await reload(page);
  const [race, text] = [diagram("race"), sample("serpentine.txt")];
  await page.mouse.click(...(await cellsOf(race, text))(3, 2));
  await agrees(race, "robot", edited(text, [3, 2, "0"]));
  assert(await page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))), "leaving would lose the edit unasked");
}

module.exports = [
  ["editing by mouse", reading(chapter(3), DESKTOP, editByMouse)],
  ["editing by touch", reading(chapter(3), PHONE, editByTouch)],
  ["editing by keys", reading(chapter(3), DESKTOP, editByKeys)],
  ["a swipe scrolls", reading(chapter(5), PHONE, swipe)],
  ["a swipe leaves a slider alone", reading(chapter(6), PHONE, swipeOnSlider)],
  ["painting forest", reading(chapter(5), DESKTOP, paintForest)],
  ["edits are kept", reading(chapter(5), DESKTOP, keeping)],
  ["editing with no storage", reading(chapter(5), DESKTOP, withoutStorage)],
];
