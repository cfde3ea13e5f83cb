/** The set-up page: turns taps and typing into changes of the form, then shows what follows. */

import "../live/bounce.js";
import * as classList from "./class-list.js";
import { form, one } from "./dom.js";
import * as questions from "./questions.js";
import * as roster from "./roster.js";
import * as saved from "./saved.js";
import * as server from "./server.js";

const SEPARATORS = /[\n\t,;]/;

const newcomer = () => one(form, "[name=newcomer]", HTMLInputElement);
/** @param {Element} part */
const rowOf = (part) => new roster.Row(/** @type {HTMLLIElement} */ (part.closest("li")));

/** @param {EventTarget | null} [target] */
function paint(target) {
  roster.paint();
  questions.paint(target);
}

/** @param {EventTarget | null} [target] */
function changed(target) {
  paint(target);
  saved.save();
  if (target !== newcomer()) server.updateDerived();
}

/** @param {string} text One name, or several with separators. */
function addNames(text) {
  for (const name of text.split(SEPARATORS)) if (name.trim()) roster.add(name.trim());
}

function addNewcomer() {
  addNames(newcomer().value);
  newcomer().value = "";
}

/** @type {Record<string, (button: HTMLButtonElement) => void>} */
const TAPS = {
  ".name-chip": (button) => roster.toggle(rowOf(button)),
  "#same-seats": roster.seatAsLastTime,
  "#edit-names": roster.toggleEditing,
  "#open-import": () => classList.open(),
  "#see-teams > button": () => {
    one(form, "[name=teams_seen]", HTMLInputElement).value = "1";
    one(form, "#teams", HTMLDialogElement).showModal();
  },
  "#close-teams": (button) => button.closest("dialog")?.close(),
  "#add-name": () => {
    addNewcomer();
    newcomer().focus();
  },
  // The emptied row stays until editing ends, so that a second tap cannot remove the next one.
  ".remove-name": (button) => {
    rowOf(button).nameBox.value = "";
  },
};

form.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button?.matches("#shuffle")) server.updateDerived({ shuffle: true });
  const tap = Object.keys(TAPS).find((selector) => button?.matches(selector));
  if (!button || !tap) return;
  TAPS[tap](button);
  changed();
});

form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.name === "colour") roster.freeColour(rowOf(target));
  changed(target);
});

// Only the button starts the game: Enter adds a name, and does nothing in another box.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  if (event.target !== newcomer()) return;
  addNewcomer();
  changed();
});

form.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text").trim() ?? "";
  if (event.target !== newcomer() || !SEPARATORS.test(text)) return;
  event.preventDefault();
  if (roster.oneTable()) addNames(text);
  else classList.open(text);
  changed();
});

classList.onNames((names, changes) => {
  roster.addList(names, changes);
  changed();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  // The last name is often typed and not added.
  addNewcomer();
  paint();
  saved.save();
  server.start();
});

const kept = saved.load();
paint();
// A refusal comes with the answers that were sent.
if (form.matches(".refused")) saved.save();
else if (kept) server.restore(kept).then(() => paint());
