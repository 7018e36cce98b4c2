// The page that `--html` writes, inside the book.

import { element } from "./dom.js";
import { claimKeys } from "./keys.js";
import { shared } from "./library.js";

// Returns an element that plays `html`. Nothing in it runs as a script: playPage is the book's own copy.
export function embed(html, parent) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const host = parent.appendChild(element("div", { class: "embedded" }));
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = parent.getRootNode().adoptedStyleSheets;
  page.querySelectorAll("h1, script:not(#data)").forEach((part) => part.remove());
  claimKeys(root.appendChild(element("div", { class: "run", tabindex: -1 }, ...page.body.children)));
  root.getElementById("about-keys").append(" All but ← and → need a click on the picture first.");
  playPage(root, root);
  return host;
}

export async function replay(body, settings) {
  const { shadowRoot } = embed((await shared.ask({ ask: "run", ...settings })).page, body);
  // These searches are too short to time, and recording slows each engine by a different amount.
  shadowRoot.querySelectorAll("#comparison tr > :last-child, #about-times").forEach((part) => part.remove());
}
