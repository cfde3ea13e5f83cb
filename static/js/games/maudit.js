// Maudit's referee page: what conditions cannot say about a turn, and the clue check.

import { onPaint } from "../referee/form.js";

/** Holds the clue being counted to its number of guesses, with or without the server. */
function limitGuesses() {
  const buttons = [...document.querySelectorAll(".clue:not([hidden]) [aria-pressed]")];
  const guessed = buttons.filter((button) => button.getAttribute("aria-pressed") === "true");
  // One sentence for each number of guesses left, from none to all.
  const sentences = [...document.querySelectorAll("#guesses-left > *")];
  const left = Math.max(sentences.length - 1 - guessed.length, 0);
  for (const [count, sentence] of sentences.entries()) sentence.toggleAttribute("hidden", count !== left);
  for (const button of buttons) button.toggleAttribute("disabled", left === 0 && !guessed.includes(button));
}

/** @type {string[] | null} The ids of the parts that were open at the last paint. */
let opened = null;

/** Scrolls to a part that a tap has just opened, since a small screen has no room to spare for it. */
function showOpened() {
  const parts = [...document.querySelectorAll(".opens:not([hidden])")];
  parts.find((part) => opened && !opened.includes(part.id))?.scrollIntoView({ block: "end" });
  opened = parts.map((part) => part.id);
}

onPaint(() => {
  limitGuesses();
  showOpened();
});

// A verdict goes as soon as the text that it was about changes, and so does an answer still on its way.
document.addEventListener("input", ({ target }) => {
  const form = document.getElementById("clue-check");
  if (!(target instanceof Node && form?.contains(target))) return;
  htmx.trigger(form, "htmx:abort");
  document.getElementById("verdict")?.replaceChildren();
});

// The secret word leaves with the panel. `close` does not bubble.
document.addEventListener("close", () => document.getElementById("clue-check")?.remove(), true);
