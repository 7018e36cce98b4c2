// The parts that the playground's forms are made of.

import { element } from "./dom.js";

export const field = (name, control) => element("label", { class: "field" }, element("span", {}, name), control);

export const numberInput = (name, placeholder) => element("input", { name, inputmode: "decimal", placeholder });

// `entries` has a value and a text for each option.
export const menu = (name, entries) => element("select", { name }, ...entries.map(([value, text]) => element("option", { value }, text)));

// The inputs within `parent` that are shown and not empty, by name.
export function filledIn(parent) {
  const inputs = [...parent.querySelectorAll(".field:not([hidden]) :is(input, select)")];
  const entries = inputs.map((input) => [input.name, input.type === "checkbox" ? input.checked : input.value.trim()]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

// A row of names to tick. Its value is those that are ticked, with commas between them.
export function checklist(title) {
  const boxes = element("div", { class: "checklist" });
  const root = element("fieldset", {}, element("legend", {}, title), boxes);
  const names = (selector) => [...boxes.querySelectorAll(selector)].map((input) => input.value);
  function draw(offered, ticked) {
    // A tick that is not on offer stays in view, so that it can be undone.
    const box = (name) => element("label", {}, element("input", { type: "checkbox", value: name, checked: ticked.includes(name) }), name);
    boxes.replaceChildren(...[...new Set([...offered, ...ticked])].map(box));
  }
  return {
    root,
    get value() {
      return names(":checked").join(",");
    },
    set value(list) {
      draw([], list.split(",").filter(Boolean));
    },
    offer(offered) {
      // Drawing again would take the focus away.
      if (String([...new Set([...offered, ...names(":checked")])]) !== String(names("input"))) draw(offered, names(":checked"));
    },
  };
}
