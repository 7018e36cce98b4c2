// Small helpers that the diagrams share.

// Children that are strings become text, never markup. Attributes named on… are listeners.
export function element(name, attributes = {}, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (value !== false && value !== undefined) made.setAttribute(key, value === true ? "" : value);
  }
  made.append(...children);
  return made;
}

export const button = (text, onclick, attributes = {}) => element("button", { type: "button", onclick, ...attributes }, text);

export const number = (value) => value.toLocaleString("en");

export const plural = (count, word) => `${number(count)} ${word}${count === 1 ? "" : "s"}`;

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export async function fetchText(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${path} is missing`);
  return response.text();
}

// Wraps slow `work` so that calls made while it runs cause just one more run, afterwards.
export function coalesced(work) {
  let running = null;
  let isStale = false;
  async function drain() {
    try {
      while (isStale) {
        isStale = false;
        await work();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    isStale = true;
    return (running ??= drain());
  };
}

// Calls `draw` with a share from 0 to 1 for so many seconds. Returns a function that stops it.
export function animate(seconds, draw) {
  let began;
  let request = requestAnimationFrame(function frame(now) {
    began ??= now;
    const share = Math.min((now - began) / (1000 * seconds), 1);
    if (share < 1) request = requestAnimationFrame(frame);
    draw(share);
  });
  return () => cancelAnimationFrame(request);
}

// Outlines rectangles of cells, each [x, y, width, height], on a layer of a board.
export function outline(layer, className, rectangles) {
  const group = svgElement(layer, "g", { class: className });
  for (const [x, y, width, height] of rectangles) {
    svgElement(group, "rect", { x: x + 0.07, y: y + 0.07, width: width - 0.14, height: height - 0.14, rx: 0.42 });
  }
  return group;
}

// Where a pointer is, in cells and parts of cells.
export function pointOf(event, viewport, { width, height }) {
  const box = viewport.querySelector(".board").getBoundingClientRect();
  return [((event.clientX - box.left) / box.width) * width, ((event.clientY - box.top) / box.height) * height];
}

// Shows that a tap or a key was noticed, but that what it asked for cannot be done.
export function refuse(viewport) {
  viewport.querySelector(".board").animate({ outline: ["4px solid var(--alarm)", "4px solid transparent"], outlineOffset: ["-4px", "-4px"] }, 700);
}

export const playgroundLink = (fields) => new URL(`../playground.html#${new URLSearchParams(fields)}`, import.meta.url).href;
