// Plays the run that is written in `page`, a document or a shadow root, with the keys that reach `keyboard`.
// The timeline runs through the searches, in ticks, and then through the solutions, in frames.
function playPage(page, keyboard) {
  const byId = (id) => page.getElementById(id);
  const { drawing, panels } = JSON.parse(byId("data").textContent);
  const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });

  const isNetwork = Boolean(drawing?.points.length);
  const spreads = panels.some((panel) => panel.heat.first.length > 0);
  const most = Math.max(...panels.map((panel) => panel.expanded));
  const least = Math.min(...panels.map((panel) => panel.expanded));
  const ticks = Math.min(most, spreads ? 600 : 30);
  const frames = Math.max(0, ...panels.map((panel) => panel.captions.length - 1));
  const end = ticks + frames;

  // When one search dwarfs another, the pace starts slow so that both can be seen.
  function expansionsAt(tick) {
    if (tick >= ticks) return most;
    const share = tick / ticks;
    return Math.max(tick, Math.floor(most > 50 * least ? most ** share - 1 : most * share));
  }

  // Each of these builds one part of a panel, and returns the function that updates it.

  function stepper(root, { captions, moves }) {
    const list = root.querySelector(".moves");
    const buttons = new Map();
    captions.forEach(([step, name], frame) => {
      if (step === 0 || captions[frame + 1]?.[0] === step) return;
      const button = list.appendChild(document.createElement("button"));
      Object.assign(button, { textContent: name, title: `Move ${step}`, tabIndex: -1 });
      button.onclick = () => jump(ticks + frame);
      buttons.set(step, button);
    });
    let current;
    return (frame) => {
      const [step, name, text] = captions[Math.min(Math.ceil(frame), captions.length - 1)] ?? [0, "", ""];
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
    caption.textContent = `Expansions by ${measure}${bins}; the tallest bar is ${number(peak)}`;
    svg.setAttribute("aria-label", caption.textContent);
    axis.firstChild.textContent = `${measure} ${number(low)}`;
    axis.lastChild.textContent = high > low ? number(high) : "";
  }

  function build(panel) {
    const root = byId("panels").appendChild(byId("panel").content.firstElementChild.cloneNode(true));
    root.querySelector(".engine").textContent = panel.engine;
    root.querySelector(".heuristic").textContent = panel.heuristic ? `heuristic: ${panel.heuristic}` : "";
    root.querySelector(drawing ? ".state" : ".viewport").hidden = true;
    const board = drawing && drawBoard(root.querySelector(".viewport"), drawing, panel);
    const drawStep = stepper(root, panel);
    chart(root, panel.chart);
    return (expansions, frame) => {
      const count = Math.min(expansions, panel.expanded);
      root.querySelector(".expanded").textContent = number(count);
      root.querySelector(".result").textContent = count < panel.expanded ? "searching…" : panel.result;
      root.querySelector("progress").value = count / (most || 1);
      board?.show(count, frame);
      drawStep(frame);
    };
  }

  byId("panels").style.setProperty("--panel-width", `${Math.max(drawing?.isWide ? 500 : 330, drawing ? drawing.minZoom * drawing.width + 30 : 0)}px`);
  const painters = panels.map(build);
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
    if (lastTime === null || !byId("play")) return;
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

  // Space plays whichever control was used last. Enter still presses a button.
  keyboard.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  keyboard.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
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
  show(position);
  // Animations have no clock to set until the page has loaded.
  addEventListener("load", () => show(position));
}
