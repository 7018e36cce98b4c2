// Keys for the diagrams. The book takes ← and → for turning the page, so a diagram that is in view must get them first.

export const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const SIDEWAYS = /^Arrow(Left|Right)$/;
const claims = new Map();
// The diagram that the mouse has moved over, until it leaves.
let pointedAt = null;

const isPlain = (event) => !event.ctrlKey && !event.metaKey && !event.altKey;

// Calls `handle` with each plain key. It returns false for a key that it does not want.
export function onKeys(target, handle) {
  target.addEventListener("keydown", (event) => isPlain(event) && handle(event.key) !== false && event.preventDefault());
}

// `target` gets ← and → without having the focus, while any of its diagram is in view.
// It gets the keys that match `more` too, but ↑ and ↓ only while it is pointed at, as they must also scroll the page.
export function claimKeys(target, more) {
  claims.set(target, more);
  target.addEventListener("pointermove", () => (pointedAt = target));
  target.addEventListener("pointerleave", () => (pointedAt = null));
}

function heightInView(target) {
  const { top, bottom } = target.getRootNode().host.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0);
}

const wants = (target, key) => SIDEWAYS.test(key) || (claims.get(target)?.test(key) && (!ARROWS[key] || target === pointedAt));

function forward(event) {
  const path = event.composedPath();
  if (!event.isTrusted || !isPlain(event) || path[0].matches?.("input, select, textarea, pre")) return;
  for (const target of claims.keys()) if (!target.isConnected) claims.delete(target);
  const inView = [...claims.keys()].filter((target) => heightInView(target) > 0).sort((a, b) => heightInView(b) - heightInView(a));
  if (inView.some((target) => path.includes(target))) return;
  const target = inView.find((one) => wants(one, event.key));
  if (!target) return;
  event.preventDefault();
  event.stopPropagation();
  target.focus({ preventScroll: true, focusVisible: true });
  target.dispatchEvent(new KeyboardEvent("keydown", { key: event.key, bubbles: true }));
}

addEventListener("keydown", forward, { capture: true });
