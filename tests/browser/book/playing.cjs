// The games and the steppers.

const assert = require("node:assert/strict");
const { DESKTOP, PHONE, cellsOf, chapter, eventually, native, press, reading, rowsOf, sample, says, stepThrough, tap } = require("./reader.cjs");

async function stepping(page, diagram) {
  const [roads, poses] = [diagram("step", 1), diagram("step", 2)];
  await press(roads, "Step");
  // Harbour's three roads, with the file's lengths and estimates.
  await eventually(async () => assert.deepEqual((await rowsOf(roads, ".queue")).map((row) => row.join(" ")), ["next Orchard 8 25 33", "2 Mill 7 27 34", "3 Dunes 9 31 40"]));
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
  assert.equal((await rowsOf(poses, ".inspector")).length, 2);
}

// The reason given for each choice is the one that the frontier shows.
async function ties(page, diagram) {
  const seen = new Set();
  for (const [stepper, engine] of [[diagram("step", 2), "A*"], [diagram("step", 1), "Dijkstra"]]) {
    await press(stepper, engine);
    await says(stepper.locator("h3").first(), engine === "A*" ? /least f/ : /least g/);
    // When each state was first seen in the frontier.
    const found = new Map();
    await stepThrough(stepper, async (steps) => {
      const states = (await rowsOf(stepper, ".queue")).map((row) => ({ name: row[1], g: Number(row[2]), key: Number(row.at(-1)) }));
      states.forEach(({ name }) => found.set(name, found.get(name) ?? steps));
      const tied = states.filter(({ key }) => key === Math.min(...states.map((state) => state.key)));
      const deepest = tied.filter(({ g }) => g === Math.max(...tied.map((state) => state.g)));
      assert.equal(deepest[0], states[0]);
      assert(deepest.every(({ name }) => found.get(name) <= found.get(states[0].name)));
      const why = tied.length === 1 ? "no tie" : deepest.length === 1 ? "greatest g goes first" : "found last goes first";
      await says(stepper.locator(".reason"), new RegExp(`${tied.length > 1 ? `^${tied.length} states tie.*` : ""}${why}`));
      seen.add(why);
    });
  }
  assert.equal(seen.size, 3);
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

// The board never has the focus until a key gives it.
async function playByKeys(page, diagram) {
  const [game, url] = [diagram("play"), page.url()];
  await game.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await page.keyboard.press("ArrowLeft");
  await says(game.locator(".status"), /L is no legal move/);
  for (const key of "Right Left Right Right Down Down Right T Down Left Left".split(" ")) await page.keyboard.press(key === "T" ? key : `Arrow${key}`);
  await says(game.locator(".status"), /Solved in 11 moves. The best is 9/);
  assert.equal(page.url(), url);
}

async function scrollingPast(page, diagram) {
  await eventually(async () => {
    await page.keyboard.press("ArrowDown");
    assert((await diagram("play").locator(".viewport").boundingBox()).y < -200);
  });
  await says(diagram("play").locator(".status"), /Your move/);

  await page.mouse.move(...(await cellsOf(diagram("play"), sample("log.txt")))(2, 2));
  await page.keyboard.press("ArrowDown");
  await says(diagram("play").locator(".status"), /D is no legal move/);

  // Out of sight, it gives the keys back.
  await page.locator("#exercise").evaluate((element) => element.scrollIntoView());
  await eventually(async () => assert.equal(await diagram("play").locator(":focus").count(), 0));
}

async function illegalTaps(page, diagram) {
  const game = diagram("play");
  await tap(game, (await cellsOf(game, sample("log.txt")))(4, 4));
  await says(game.locator(".status"), /No move leads there/);
  await game.getByRole("button", { name: "Turn" }).click({ force: true });
  await says(game.locator(".status"), /Turn is no legal move/);
  assert.equal(await game.locator(".record").textContent(), "");
}

module.exports = [
  ["stepping", reading(chapter(3), DESKTOP, stepping)],
  ["ties", reading(chapter(3), DESKTOP, ties)],
  ["playing the log", reading(chapter(1), DESKTOP, playByKeys)],
  ["scrolling past a game", reading(chapter(1), DESKTOP, scrollingPast)],
  ["illegal taps", reading(chapter(1), PHONE, illegalTaps)],
  ["playing the robot", reading(chapter(2), DESKTOP, byHints("robot", "robot-gap.txt"))],
  ["playing the tiles", reading(chapter(8), DESKTOP, byHints("tiles", "tiles.txt"))],
];
