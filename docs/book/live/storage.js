// What the reader has typed or drawn, kept in their own browser.

import { button } from "./dom.js";

// A tab's own copy comes first, so that two tabs do not undo each other's work.
const PLACES = ["sessionStorage", "localStorage"];
const MOST_VERSIONS = 100;

// A browser may forbid storage, or run out of it.
function attempt(act) {
  try {
    return act();
  } catch {
    return null;
  }
}

export const recall = (key, places = PLACES) => places.reduce((found, place) => found ?? attempt(() => JSON.parse(window[place].getItem(`statesearch ${key}`))), null);

// Returns whether it will outlast a reload.
export function remember(key, value) {
  const text = JSON.stringify(value);
  const store = (place) => {
    window[place].setItem(`statesearch ${key}`, text);
    return true;
  };
  const [isInTab] = PLACES.map((place) => attempt(() => store(place)));
  return Boolean(isInTab);
}

// Work that could not be stored is lost with the page, so the browser asks first.
const unsaved = new Set();
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

// A version is a text, or an object of texts and flags. A link turns a flag into a text, and may change the order.
const spelling = (version) => JSON.stringify(typeof version === "string" ? version : Object.entries(version).map(String).sort());
const isSame = (a, b) => spelling(a) === spelling(b);

// The versions of one piece of work, to move between with Undo and Redo.
export class Versions {
  #key;
  #past;
  #future;
  #onRestore;
  #lastSaved;
  // The edit that made the present version, if it may go on.
  #edit = null;

  // `onRestore` is called when Undo or Redo has changed `now`.
  constructor(key, first, onRestore) {
    this.#key = key;
    [this.#past, this.now, this.#future] = recall(key) ?? [[], first, []];
    [this.#onRestore, this.#lastSaved] = [onRestore, this.now];
    this.buttons = [button("Undo", () => this.undo()), button("Redo", () => this.redo())];
    this.#showButtons();
  }

  // Changes that name the same `edit`, such as the cells of one stroke, are undone together. Returns whether it is a change.
  set(version, edit = null) {
    if (isSame(version, this.now)) return false;
    if (edit === null || edit !== this.#edit) this.#past = [...this.#past, this.now].slice(-MOST_VERSIONS);
    [this.now, this.#future, this.#edit] = [version, [], edit];
    this.#save();
    return true;
  }

  // The next change is undone by itself, whatever edit it names.
  endEdit() {
    this.#edit = null;
  }

  undo() {
    this.#restore(this.#past, this.#future);
  }

  redo() {
    this.#restore(this.#future, this.#past);
  }

  #restore(from, to) {
    if (from.length === 0) return;
    to.push(this.now);
    [this.now, this.#edit] = [from.pop(), null];
    this.#save();
    this.#onRestore();
  }

  #save() {
    // What another tab has stored since is kept, as the oldest version.
    const stored = recall(this.#key, ["localStorage"])?.[1];
    if (stored && ![this.#lastSaved, this.now, ...this.#past, ...this.#future].some((own) => isSame(own, stored))) this.#past.unshift(stored);
    this.#lastSaved = this.now;
    const isSaved = remember(this.#key, [this.#past, this.now, this.#future]) || remember(this.#key, [[], this.now, []]);
    unsaved[isSaved ? "delete" : "add"](this.#key);
    this.#showButtons();
  }

  #showButtons() {
    [this.#past, this.#future].forEach((versions, n) => (this.buttons[n].ariaDisabled = versions.length === 0));
  }
}
