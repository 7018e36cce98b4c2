// What each diagram's caption claims. A caption that changes must be held to its diagram again.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { BOOK, DESKTOP, agrees, allPages, cellsOf, edited, eventually, native, press, reading, rowsOf, sample, says, stepThrough } = require("./reader.cjs");

const counts = async (diagram) => (await diagram.locator(".expanded").allTextContents()).map(Number);
const plant = (text, letter, cells) => edited(text, ...cells.map((cell) => [...cell, letter]));

async function clickCells(page, diagram, text, cells) {
  const cell = await cellsOf(diagram, text);
  for (const one of cells) await page.mouse.click(...cell(...one));
}

// The board as the chapter prints it, with `marks` for its walls.
async function printedWalls(page, mark) {
  const rows = (await page.locator(".language-console").first().textContent()).match(/^[01BE]{3,}$|^\S( \S){2,}$/gm);
  return rows.map((row) => [...row.replaceAll(" ", "")].map((cell) => (cell === mark ? "1" : "0")).join(""));
}

// The middle of each of a stepper's bars, and whether it lies across.
const bars = (stepper) => stepper.locator(".under rect[class^=is-]").evaluateAll((all) =>
  all.map((bar) => bar.getBBox()).map(({ x, y, width, height }) => [Math.floor(x + width / 2), Math.floor(y + height / 2), width > height]));

// Each bar is one listed state, in the cell that its name gives, and lies as that says.
async function nextHasItsBar(stepper) {
  const [, row, column, lie] = (await rowsOf(stepper, ".queue"))[0][1].match(/r(\d+) c(\d+) (\w+)/);
  assert((await bars(stepper)).map(String).includes(String([column - 1, row - 1, lie === "horizontal"])));
}

const CLAIMS = {
  async "Try it. Tap beside the log to slide it, and on it to turn it."(page, game) {
    await clickCells(page, game, sample("log.txt"), [[1, 1], [1, 1]]);
    await says(game.locator(".record"), /^R T$/);
  },

  async "Step through the loop. Each short bar is a state: it sits where the log's centre is, and points the way that the log does. In the lists, r2 c1 is row 2, column 1."(page, stepper) {
    assert.deepEqual(await rowsOf(stepper, ".queue"), [["next", "r2 c1 vertical", "0"]]);
    await stepThrough(stepper, async () => {
      await nextHasItsBar(stepper);
      const g = (await rowsOf(stepper, ".queue")).map((row) => Number(row[2]));
      assert.deepEqual(g, g.toSorted((a, b) => a - b), "the chapter says that the queue stays in order of g");
    });
  },

  async "Get the robot to the circle in the corner. Tap beside it to slide, and use the buttons to pivot."(page, game) {
    const text = sample(await game.getAttribute("data-sample"));
    assert.deepEqual(await printedWalls(page, "#"), text.trim().split("\n"));
    await press(game, "CW@left");
    await clickCells(page, game, text, [[0, 2], [0, 3], [0, 4], [1, 4], [2, 4]]);
    await says(game.locator(".status"), /Solved in 6 moves/);
  },

  async "Press Step. The number on each road is its length, and the queue takes no notice of them: its g reads 7, 9, 8. Now press Play, and BFS finds its path. Can you see a shorter way?"(page, stepper) {
    await press(stepper, "Step");
    await eventually(async () => assert.deepEqual((await rowsOf(stepper, ".queue")).map((row) => row[2]), ["7", "9", "8"]));
    await press(stepper, "Play");
    await says(stepper.locator(".status"), /goal, at cost 42/);
    assert(native("graph --algo dijkstra", sample("graph.txt"))[0].cost < 42);
  },

  async "Step each search across the island. BFS takes 42 km to reach Lighthouse. Which towns does A* never expand?"(page, stepper) {
    await stepThrough(stepper, () => {});
    assert((await rowsOf(stepper, ".queue")).length > 1, "no town but the goal is left waiting");
    await press(stepper, "BFS");
    await stepThrough(stepper, () => {});
    assert.deepEqual((await rowsOf(stepper, ".queue"))[0], ["next", "Lighthouse", "42"]);
  },

  async "Each short bar is a pose, drawn in the robot's right or bottom cell. Step until two bars cross, and tap that cell: it holds two states, each with its own g, h and f."(page, stepper) {
    assert.deepEqual(await bars(stepper), [[1, 0, true]]);
    await stepThrough(stepper, () => nextHasItsBar(stepper));
    const cells = (await bars(stepper)).map((bar) => bar.slice(0, 2));
    await clickCells(page, stepper, sample("robot-small.txt"), [cells.find((cell, n) => cells.map(String).indexOf(String(cell)) < n)]);
    assert.deepEqual((await rowsOf(stepper, ".inspector")).map(([, , g, h, f]) => Number(g) + Number(h) - Number(f)), [0, 0]);
  },

  async "The same race with the log. Change the trees, or move the log or its target, and both engines run again. They always find the same cost."(page, race) {
    let text = sample("log-forest.txt");
    for (const cell of [[3, 4], [8, 5], [11, 7], [8, 1]]) {
      await clickCells(page, race, text, [cell]);
      const [bfs, astar] = await agrees(race, "log", (text = plant(text, "1", [cell])));
      assert.equal(bfs.cost, astar.cost);
    }
  },

  async "Tap a wall to knock a gap in it. One gap seldom helps A*, which still expands over three quarters as many states as BFS. Now open a straight way down through all four walls, and it expands fewer than half as many."(page, race) {
    const text = sample("serpentine.txt");
    const columns = [...Array(14).keys()];
    const wallsIn = (column) => text.split("\n").flatMap((row, y) => (row[column] === "1" ? [[column, y]] : []));
    const share = ([bfs, astar]) => astar.expanded / bfs.expanded;
    const shareWithout = (walls) => share(native("robot --algo bfs,astar", plant(text, "0", walls)));
    const single = columns.flatMap(wallsIn).map((wall) => shareWithout([wall]));
    assert(single.filter((one) => one <= 0.75).length < single.length / 10);
    assert(columns.every((column) => shareWithout(wallsIn(column)) < 0.5));
    assert.equal(wallsIn(6).length, 4);
    await clickCells(page, race, text, wallsIn(6));
    assert(share(await agrees(race, "robot", plant(text, "0", wallsIn(6)))) < 0.5);
  },

  async "A step into forest (f) costs 5, and any other costs 1. Plant more, until the forest stretches from top to bottom. A* then crosses it where it is thinnest, and BFS still walks straight."(page, race) {
    const cells = [[7, 0], [7, 1], [7, 10]];
    await clickCells(page, race, sample("forest.txt"), cells);
    const [bfs, astar] = await agrees(race, "grid --costs f=5", plant(sample("forest.txt"), "f", cells));
    assert.deepEqual(new Set(bfs.moves), new Set(["R"]));
    // A step into forest costs 4 more than another, and it takes just one.
    assert.equal(astar.cost, astar.moves.length + 4);
  },

  async "Turn the weight past 1. The check fails at once, and the route goes wrong at 1.5. From 1.2 to 1.8 A* does more work than at 1, and after that less."(page, weigh) {
    const [{ cost, expanded: atOne }] = native("log --algo astar", sample("log-detour.txt"));
    let before = Infinity;
    for (let tenths = 0; tenths <= 40; tenths++) {
      await weigh.getByRole("slider").fill(String(tenths / 10));
      await says(weigh.locator(".formula"), new RegExp(`${(tenths / 10).toFixed(1)}$`));
      await says(weigh.locator(".check-verdict"), tenths > 10 ? /fails.*h is \d+ here/ : /passes/);
      await says(weigh.locator(".route-verdict"), tenths >= 15 ? new RegExp(`wrong.* ${cost} are enough`) : /right/);
      assert.equal(await weigh.locator(".blamed rect").count(), Number(tenths > 10));
      const [expanded] = await counts(weigh);
      if (tenths <= 10) assert(expanded <= before);
      if (tenths >= 12) assert.equal(Math.sign(expanded - atOne), tenths <= 18 ? 1 : -1);
      // The chapter's two reasons: more states, and some of them twice.
      if (tenths === 14) assert((await weigh.locator(".repeats").textContent()).match(/(\d+) states.*repeats/)[1] > atOne);
      before = expanded;
    }
  },

  async "Tap a tile to slide it, or move the blank with the arrows. Ask for a hint when you are lost."(page, game) {
    // The blank starts in the middle of the bottom row.
    await clickCells(page, game, "000", [[1, 1]]);
    await page.keyboard.press("ArrowLeft");
    await says(game.locator(".record"), /^U L$/);
    await press(game, "Hint");
    await says(game.locator(".status"), /^Try/);
  },

  async "Press Play to watch both solutions. The charts count the expansions at each value of f, and for IDA* each bar is one round."(page, replay) {
    const titles = await replay.locator(".chart").last().locator("title").allTextContents();
    const rounds = titles.map((title) => title.match(/\d+/g).map(Number));
    assert.deepEqual(rounds.map(([bound]) => bound), [13, 15, 17]);
    assert.deepEqual(await counts(replay), [78, rounds.reduce((sum, [, count]) => sum + count, 0)]);
    assert.doesNotMatch(await replay.locator("#comparison").textContent(), /time|µs|ms/);
    await replay.locator("#speed").selectOption("8");
    await press(replay, "Play");
    for (const caption of await replay.locator(".caption").all()) await says(caption, /Move 17 of 17/);
  },

  async "Greedy search rushes at the target. It expands fewer states than A*, and takes 31 moves where 25 will do. Build it a trap, and see how far wrong you can make it go."(page, race) {
    const [astar, greedy] = await agrees(race, "log", sample("log-detour.txt"), "astar,greedy");
    assert.deepEqual([astar.cost, greedy.cost], [25, 31]);
    assert(greedy.expanded < astar.expanded);
  },

  async "Press Watch to see the two searches meet. Then ring the target with trees: the search from both ends gives up at once, while BFS visits all that it can reach."(page, race) {
    await press(race, "Watch");
    await says(race.locator(".result").last(), /searching/);
    await says(race.locator(".result").last(), /cost/);
    const ring = [[11, 7], [12, 7], [13, 7], [14, 7], [11, 8], [11, 9], [12, 9], [13, 9], [14, 9]];
    const text = plant(sample("log-forest.txt"), "1", ring);
    await clickCells(page, race, text, ring);
    const [bfs, both] = await agrees(race, "log", text, "bfs,bidirectional");
    assert.equal(bfs.expanded, native("log --explore", text)[0].states);
    assert(both.status === "unsolvable" && both.expanded < 5);
  },
};

const inBook = allPages().flatMap((name) =>
  [...fs.readFileSync(path.join(BOOK, name), "utf8").matchAll(/data-caption="(.*?)"/g)].map(([, caption]) => [name, caption.replaceAll("&#39;", "'")]));

module.exports = [
  ["every caption has a test", async () => assert.deepEqual(inBook.map(([, caption]) => caption).sort(), Object.keys(CLAIMS).sort())],
  ...inBook.map(([name, caption]) =>
    [`the caption "${caption.slice(0, 30)}…"`, reading(name, DESKTOP, (page) => CLAIMS[caption](page, page.locator(`[data-caption=${JSON.stringify(caption)}]`)))]),
];
