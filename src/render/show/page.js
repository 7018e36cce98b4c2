// The timeline runs through the searches, in ticks, and then through the solutions, in frames.
"use strict";

const { stage, panels } = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });

const isNetwork = Boolean(stage?.points.length);
const spreads = panels.some((panel) => panel.heat.first.length > 0);
const most = Math.max(...panels.map((panel) => panel.expanded));
const least = Math.min(...panels.map((panel) => panel.expanded));
const ticks = Math.min(most, spreads ? 600 : 30);
const frames = Math.max(0, ...panels.map((panel) => panel.shots.length - 1));
const end = ticks + frames;

// When one search dwarfs another, the pace starts slow so that both can be seen.
function expansionsAt(tick) {
  if (tick >= ticks) return most;
  const share = tick / ticks;
  return Math.max(tick, Math.floor(most > 50 * least ? most ** share - 1 : most * share));
}

function svgElement(parent, name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

// The colour of an expansion, from 0 for the first to 1 for the last.
function ramp() {
  const style = getComputedStyle(document.documentElement);
  const [early, late] = ["--early", "--late"].map((name) =>
    style.getPropertyValue(name).trim().match(/\w\w/g).map((hex) => parseInt(hex, 16)));
  return (age) => early.map((channel, n) => Math.round(channel + (late[n] - channel) * age));
}

// Each of these builds one part of a panel, and returns the function that updates it.

function cellHeat(root, { heat, expanded }) {
  const canvas = root.querySelector("canvas");
  [canvas.width, canvas.height] = [heat.columns, heat.first.length / heat.columns];
  canvas.style.width = `${(100 * canvas.width * heat.scale) / stage.width}%`;
  canvas.style.height = `${(100 * canvas.height * heat.scale) / stage.height}%`;
  const context = canvas.getContext("2d");
  const image = context.createImageData(canvas.width, canvas.height);
  const colour = ramp();
  heat.first.forEach((first, bin) => first && image.data.set(colour(first / expanded), 4 * bin));
  return (count) => {
    heat.first.forEach((first, bin) => (image.data[4 * bin + 3] = first && first <= count ? 255 : 0));
    context.putImageData(image, 0, 0);
  };
}

function nodeHeat(root, { heat, numbers, expanded }) {
  const colour = ramp();
  const discs = stage.points.map(([cx, cy]) =>
    svgElement(root.querySelector(".under"), "circle", { cx, cy, r: stage.radius }));
  const labels = stage.points.map(([x, y]) =>
    svgElement(root.querySelector(".still"), "text",
      { class: "label numbers", transform: `translate(${x} ${y + stage.labelGap}) scale(.02)` }));
  return (count) => {
    heat.first.forEach((first, node) => {
      discs[node].style.fill = first && first <= count ? `rgb(${colour(first / expanded)})` : "var(--floor)";
    });
    for (const [time, node, text] of numbers) if (time <= count) labels[node].textContent = text;
  };
}

function board(root, panel) {
  const element = root.querySelector(".board");
  const [under, still, moving] = element.querySelectorAll("svg");
  for (const layer of [under, still, moving]) layer.setAttribute("viewBox", `0 0 ${stage.width} ${stage.height}`);
  element.style.aspectRatio = `${stage.width} / ${stage.height}`;
  element.style.maxWidth = `min(${72 * stage.width}px, ${(56 * stage.width) / stage.height}vh)`;
  // This markup was escaped when the page was written.
  under.innerHTML = stage.floor + (isNetwork ? panel.route : "");
  still.innerHTML = (isNetwork ? "" : panel.route) + stage.features;
  moving.innerHTML = panel.pieces;
  moving.pauseAnimations();
  const paint = !spreads ? () => {} : (isNetwork ? nodeHeat : cellHeat)(root, panel);
  let painted;
  return (count, frame) => {
    if (count !== painted) paint((painted = count));
    element.querySelector(".route").style.opacity = count >= panel.expanded ? 1 : 0;
    moving.setCurrentTime(frame);
  };
}

function stepper(root, { shots, moves }) {
  const list = root.querySelector(".moves");
  const buttons = new Map();
  shots.forEach(([step, name], frame) => {
    if (step === 0 || shots[frame + 1]?.[0] === step) return;
    const button = list.appendChild(document.createElement("button"));
    Object.assign(button, { textContent: name, title: `Move ${step}`, tabIndex: -1 });
    button.onclick = () => jump(ticks + frame);
    buttons.set(step, button);
  });
  let current;
  return (frame) => {
    const [step, name, text] = shots[Math.min(Math.ceil(frame), shots.length - 1)] ?? [0, "", ""];
    root.querySelector(".state").textContent = text;
    root.querySelector(".caption").textContent = step ? `Move ${number(step)} of ${number(moves)}: ${name}` : "Start";
    if (current === buttons.get(step)) return;
    current?.removeAttribute("aria-current");
    current = buttons.get(step);
    current?.setAttribute("aria-current", "step");
    list.scrollLeft = current ? current.offsetLeft - list.clientWidth / 2 : 0;
  };
}

function chart(root, { measure, width, bars }) {
  const [caption, svg, axis] = root.querySelector("figure").children;
  if (bars.length === 0) {
    caption.textContent = "This run has no expansions by depth or f to show.";
    svg.remove();
    return;
  }
  const [low, high] = [bars[0][0], bars.at(-1)[0]];
  const peak = Math.max(...bars.map(([, count]) => count));
  const closest = Math.min(high - low || 1, ...bars.slice(1).map(([level], n) => level - bars[n][0]));
  const breadth = Math.max(1.5, Math.min(40, (300 * closest) / (high - low + closest)));
  for (const [level, count] of bars) {
    const height = Math.max(1, (58 * count) / peak);
    const x = ((300 - breadth) * (level - low)) / (high - low || 1);
    const bar = svgElement(svg, "rect", { x, y: 60 - height, width: 0.85 * breadth, height });
    svgElement(bar, "title", {}).textContent = `${measure} ${number(level)}: ${number(count)}`;
  }
  const bins = width ? ` in bins of ${number(Number(width))}` : "";
  caption.textContent = `Expansions by ${measure}${bins}, at most ${number(peak)}`;
  svg.setAttribute("aria-label", caption.textContent);
  axis.firstChild.textContent = `${measure} ${number(low)}`;
  axis.lastChild.textContent = high > low ? number(high) : "";
}

function build(panel) {
  const root = byId("panels").appendChild(byId("panel").content.firstElementChild.cloneNode(true));
  root.querySelector(".engine").textContent = panel.engine;
  root.querySelector(stage ? ".state" : ".board").hidden = true;
  const drawBoard = stage ? board(root, panel) : () => {};
  const drawStep = stepper(root, panel);
  chart(root, panel.chart);
  return (expansions, frame) => {
    const count = Math.min(expansions, panel.expanded);
    root.querySelector(".expanded").textContent = number(count);
    root.querySelector(".result").textContent = count < panel.expanded ? "searching…" : panel.result;
    root.querySelector("progress").value = count / (most || 1);
    drawBoard(count, frame);
    drawStep(frame);
  };
}

let painters;
let position = ticks;
let isUntouched = true;
// When the last frame was drawn, or null while paused.
let lastTime = null;

function show(target) {
  position = Math.min(Math.max(target, 0), end);
  const expansions = expansionsAt(Math.floor(position));
  const frame = Math.max(position - ticks, 0);
  painters.forEach((paint) => paint(expansions, frame));
  byId("scrubber").value = Math.round(position);
  byId("phase").textContent = frame > 0 ? "playing the solution" : `search: step ${number(expansions)}`;
}

function setPlaying(isPlaying) {
  isUntouched = false;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  if (isPlaying && lastTime === null) requestAnimationFrame(advance);
  lastTime = isPlaying ? performance.now() : null;
}

function advance(now) {
  if (lastTime === null) return;
  const perSecond = position < ticks ? Math.max(ticks / (spreads ? 6 : 1.5), 3) : Math.max(frames / (spreads ? 12 : 40), 2.5);
  const next = position + (Math.max(now - lastTime, 0) / 1000) * perSecond * byId("speed").value;
  lastTime = now;
  show(position < ticks ? Math.min(next, ticks) : next);
  if (position < end) requestAnimationFrame(advance);
  else setPlaying(false);
}

function jump(target) {
  setPlaying(false);
  show(target);
}

// The page opens on the finished searches, so the first play starts from the beginning.
function toggle() {
  if (lastTime === null && (isUntouched || position >= end)) show(0);
  setPlaying(lastTime === null);
}

function changeSpeed(by) {
  const speed = byId("speed");
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
}

function rebuild() {
  byId("panels").replaceChildren();
  painters = panels.map(build);
  show(position);
}

const keys = {
  " ": toggle,
  ArrowLeft: () => jump(Math.ceil(position) - 1),
  ArrowRight: () => jump(Math.floor(position) + 1),
  Home: () => jump(0),
  End: () => jump(end),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

document.addEventListener("keydown", (event) => {
  const isOwnKey = event.key === " " && event.target.matches?.("button, select");
  if (!keys[event.key] || isOwnKey || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[event.key]();
});
byId("play").onclick = toggle;
byId("back").onclick = keys.ArrowLeft;
byId("forward").onclick = keys.ArrowRight;
byId("scrubber").max = end;
byId("scrubber").oninput = (event) => jump(Number(event.target.value));
byId("legend").hidden = !spreads;
byId("g-and-h").hidden = !isNetwork;
byId("panels").classList.toggle("wide", Boolean(stage?.isWide));
matchMedia("(prefers-color-scheme: dark)").onchange = rebuild;
rebuild();
// Animations have no clock to set until the page has loaded.
addEventListener("load", () => show(position));
