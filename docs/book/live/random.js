// The playground's settings for a random board.

import { element } from "./dom.js";
import { field, filledIn, menu, numberInput } from "./fields.js";

export function randomForm() {
  const [size, density] = [numberInput("size"), numberInput("density")];
  const layout = menu("layout", [["", "scattered"], ["winding", "winding"]]);
  const root = element("details", { class: "random" }, element("summary", {}, "What a random board is like"),
    element("div", { class: "fields" }, field("Size", size), field("Share of walls", density), field("Layout", layout), field("Least cost", numberInput("depth", "any"))));
  let shown;
  return {
    root,
    // The options of `--generate`, with a new seed.
    settings: () => ({ generate: "1", ...filledIn(root), solvable: true, seed: String(Math.floor(1e6 * Math.random())) }),
    show(generator) {
      // One puzzle's size would not suit another.
      if (generator !== shown) root.querySelectorAll("input, select").forEach((input) => (input.value = ""));
      [shown, root.hidden] = [generator, !generator];
      if (!generator) return;
      [size.placeholder, density.placeholder] = [generator.size, generator.density];
      density.parentElement.hidden = layout.parentElement.hidden = generator.density === null;
    },
  };
}
