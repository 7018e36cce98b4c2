// Puts a live diagram in place of each picture that stands in for one:
//
//     <div class="live" data-diagram="race" data-puzzle="log" data-sample="log.txt" data-caption="…">

import { element, fetchText } from "./dom.js";
import { holdPlace } from "./place.js";
import { play } from "./play.js";
import { playground } from "./playground.js";
import { race } from "./race.js";
import { replay } from "./replay.js";
import { step } from "./step.js";
import { weigh } from "./weigh.js";

const DIAGRAMS = { play, playground, race, replay, step, weigh };
const style = fetchText("diagram.css").then((text) => new CSSStyleSheet().replace(text));

// A finger that lands on a slider moves it at once, even if it goes on to scroll the page.
function undoSliderIfSwiped(event) {
  const [slider] = event.composedPath();
  if (slider.type !== "range") return;
  const { value } = slider;
  slider.onpointercancel = () => Object.assign(slider, { value }).dispatchEvent(new Event("input"));
}

async function mount(place) {
  const { diagram, sample, caption, ...settings } = place.dataset;
  const standIn = [...place.children];
  const host = place.appendChild(element("div", { class: "live-host", hidden: true }));
  place.ariaBusy = true;
  try {
    const body = element("div", { class: "run diagram" });
    const root = host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [await style];
    root.append(body);
    // The book would take arrows for turning the page, and letters for searching.
    host.addEventListener("keydown", (event) => event.stopPropagation());
    // A diagram that is out of sight gives the keys back.
    new IntersectionObserver((changes) => changes.at(-1).isIntersecting || root.activeElement?.blur()).observe(host);
    host.addEventListener("pointerdown", undoSliderIfSwiped);
    if (caption) body.append(element("p", { class: "invitation" }, caption));
    await DIAGRAMS[diagram](body, { ...settings, text: sample && (await fetchText(`samples/${sample}`)) });
    standIn.forEach((part) => part.remove());
    host.hidden = false;
  } catch (error) {
    host.replaceWith(element("p", { class: "live-note" }, `The live diagram could not start: ${error.message}`));
    reportError(error);
  } finally {
    place.ariaBusy = false;
  }
}

holdPlace(Promise.all([...document.querySelectorAll(".live")].map(mount)));
