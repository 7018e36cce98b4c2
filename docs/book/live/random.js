// The playground's settings for a random board.

import { element } from "./dom.js";
import { field, filledIn, menu, numberInput } from "./fields.js";

export function randomForm() {
  const [size, density] = [numberInput("size"), numberInput("density")];
  const layout = menu("layout", [["", "scattered"], ["winding", "winding"]]);
  const root = element("details", { class: "random" }, element("summary", {}, "What a random board is like"),
    element("div", { class: "fields" }, field("Size", size), field("Share of walls", density), field("Layout", layout), field("Least cost", numberInput("depth", "any"))));
  return {
    root,
    // The options of `--generate`, with a new seed.
    settings: () => ({ generate: "1", ...filledIn(root), solvable: true, seed: String(Math.floor(1e6 * Math.random())) }),
    show(generator) {
      root.hidden = !generator;
      if (!generator) return;
      [size.placeholder, density.placeholder] = [generator.size, generator.density];
      density.parentElement.hidden = layout.parentElement.hidden = generator.density === null;
    },
  };
}
