// A player's two cards are on the page only while the button is held.
import "../../live/bounce.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("hold"));
const hand = /** @type {HTMLElement} */ (document.getElementById("hand"));
const unreachable = /** @type {HTMLElement} */ (document.getElementById("unreachable"));
const button = /** @type {HTMLElement} */ (form.querySelector("button"));

/** @type {Promise<string> | null} Kept, so that on slow wifi the next press shows them at once. */
let cards = null;
let held = false;

async function fetchCards() {
  const body = new URLSearchParams({ form_token: form.form_token.value });
  const answer = await fetch(form.action, { method: "POST", body });
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.text();
}

async function show() {
  if (held) return;
  held = true;
  unreachable.hidden = true;
  cards ??= fetchCards();
  try {
    const markup = await cards;
    if (held) hand.innerHTML = markup;
  } catch {
    cards = null;
    unreachable.hidden = false;
  }
}

function hide() {
  held = false;
  hand.replaceChildren();
}

button.addEventListener("pointerdown", (event) => {
  button.setPointerCapture(event.pointerId);
  show();
});
button.addEventListener("keydown", ({ key }) => [" ", "Enter"].includes(key) && show());
button.addEventListener("contextmenu", (event) => event.preventDefault());
for (const name of ["pointerup", "pointercancel", "keyup", "blur"]) button.addEventListener(name, hide);
document.addEventListener("visibilitychange", hide);
