// Diagrams are taller than the pictures that they replace. This keeps the reader's place while they arrive.

const [{ type }] = performance.getEntriesByType("navigation");
const returningTo = type === "navigate" ? undefined : history.state?.scrollY;

function goToPlace() {
  if (returningTo === undefined) document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
  else scrollTo({ top: returningTo, behavior: "instant" });
}

// Holds the place until `arrived` settles, or the reader moves on.
export async function holdPlace(arrived) {
  const observer = new ResizeObserver(goToPlace);
  observer.observe(document.querySelector("main"));
  for (const input of ["wheel", "pointerdown", "keydown"]) addEventListener(input, () => observer.disconnect(), { capture: true, once: true });
  await arrived;
  // The observer hears of the last change in the next frame.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  observer.disconnect();
  addEventListener("scrollend", () => history.replaceState({ ...history.state, scrollY }, ""));
}
