// One board, with a search spreading over it and pieces that move. Pages and the book both use it.
"use strict";

function svgElement(parent, name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

// Later expansions are painted more strongly.
const strength = (first, expanded) => 0.2 + (0.8 * first) / expanded;

// Each of these builds one part of a board, and returns the function that updates it.

function cellHeat({ canvas }, drawing, { heat, expanded }) {
  [canvas.width, canvas.height] = [heat.columns, heat.first.length / heat.columns];
  canvas.style.width = `${(100 * canvas.width * heat.scale * drawing.cellWidth) / drawing.width}%`;
  canvas.style.height = `${(100 * canvas.height * heat.scale) / drawing.height}%`;
  canvas.style.color = "var(--heat)";
  const colour = getComputedStyle(canvas).color.match(/\d+/g).slice(0, 3);
  const context = canvas.getContext("2d");
  const image = context.createImageData(canvas.width, canvas.height);
  heat.first.forEach((_, bin) => image.data.set(colour, 4 * bin));
  return (count) => {
    heat.first.forEach((first, bin) => {
      image.data[4 * bin + 3] = first && first <= count ? 255 * strength(first, expanded) : 0;
    });
    context.putImageData(image, 0, 0);
  };
}

function nodeHeat({ under, still }, drawing, { heat, numbers, expanded }) {
  const discs = drawing.points.map(([cx, cy]) => svgElement(under, "circle", { class: "band", cx, cy, r: drawing.radius }));
  const labels = drawing.points.map(([x, y]) =>
    svgElement(still, "text", { class: "label numbers", transform: `translate(${x} ${y + drawing.labelGap}) scale(.02)` }));
  return (count) => {
    heat.first.forEach((first, node) => {
      discs[node].style.opacity = first && first <= count ? strength(first, expanded) : 0;
    });
    for (const [time, node, text] of numbers) if (time <= count) labels[node].textContent = text;
  };
}

// Scrolls a board that is larger than its viewport, so that `element` is in the middle.
function centreOn(viewport, element) {
  if (!element || (viewport.scrollWidth <= viewport.clientWidth && viewport.scrollHeight <= viewport.clientHeight)) return;
  const [inner, outer] = [element, viewport].map((box) => box.getBoundingClientRect());
  viewport.scrollBy((inner.left + inner.right - outer.left - outer.right) / 2, (inner.top + inner.bottom - outer.top - outer.bottom) / 2);
}

// Fills `viewport` with the board of one panel. `show` takes a count of expansions, and a frame of the solution.
function drawBoard(viewport, drawing, panel) {
  viewport.innerHTML = `<div class="board"><svg class="under" aria-hidden="true"></svg><canvas></canvas>
    <svg class="still" aria-hidden="true"></svg><svg class="moving" role="img" aria-label="The board"></svg></div>`;
  const board = viewport.firstChild;
  const [under, canvas, still, moving] = board.children;
  const isNetwork = drawing.points.length > 0;
  for (const layer of [under, still, moving]) layer.setAttribute("viewBox", `0 0 ${drawing.width} ${drawing.height}`);
  board.style.aspectRatio = `${drawing.width} / ${drawing.height}`;
  board.style.minWidth = `${drawing.minZoom * drawing.width}px`;
  // A board leaves room on the screen for what is under it. A large map needs nearly all of the height.
  const isLargeMap = isNetwork && drawing.minZoom * drawing.width > 500;
  const [mostZoom, mostHeight] = [isNetwork ? 44 : 72, isLargeMap ? 78 : 56];
  board.style.maxWidth = `min(${mostZoom * drawing.width}px, ${(mostHeight * drawing.width) / drawing.height}vh)`;
  board.classList.toggle("is-large", drawing.overhang > 0);
  viewport.style.padding = drawing.overhang > 0 ? `${(100 * drawing.overhang) / Math.max(drawing.width, drawing.height)}%` : "";
  // The library escaped this markup. A route runs over cells, and under nodes.
  under.innerHTML = (isNetwork ? panel.route : "") + drawing.floor;
  still.innerHTML = (isNetwork ? "" : panel.route) + drawing.features;
  moving.innerHTML = panel.pieces;
  moving.pauseAnimations();
  const paint = panel.heat?.first.length ? (isNetwork ? nodeHeat : cellHeat)({ under, canvas, still }, drawing, panel) : () => {};
  let painted, followed;
  function show(count, frame) {
    if (count !== painted) paint((painted = count));
    board.querySelector(".route").style.opacity = count < panel.expanded ? 0 : 1;
    moving.setCurrentTime(frame);
    if (frame !== followed) requestAnimationFrame(() => centreOn(viewport, moving.querySelector(".hero")));
    followed = frame;
  }
  return { board, under, still, moving, show };
}
