/** Keeps what is typed for a new word list in this tab, until the list is saved or cleared. */

import { load, save } from "../live/storage.js";
import "./scroll.js";

const KEY = "new word list";
const form = /** @type {HTMLFormElement} */ (document.querySelector(".import"));

/** @returns {Record<string, string>} each box's text, by its name */
const typed = () => load(KEY, "sessionStorage") ?? {};
const forget = () => save(KEY, null, "sessionStorage");

/** @returns {(HTMLInputElement | HTMLTextAreaElement)[]} */
const boxes = () => /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("textarea, [name=name]")]);

function restore() {
  const texts = typed();
  for (const box of boxes()) {
    if (box.name in texts && box.value !== texts[box.name]) box.value = texts[box.name];
  }
}

form.addEventListener("input", ({ target }) => {
  const box = boxes().find((candidate) => candidate === target);
  if (box) save(KEY, { ...typed(), [box.name]: box.value }, "sessionStorage");
});
form.addEventListener("reset", forget);
// A preview that took its time must not undo what was typed meanwhile.
form.addEventListener("htmx:afterSwap", restore);
form.addEventListener("htmx:beforeOnLoad", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.xhr.getResponseHeader("HX-Redirect")) forget();
});

restore();
// htmx has taken the form over by then.
addEventListener("load", () => typed().text && form.dispatchEvent(new Event("restored")));
