// A player's two cards are on the page only while the button is held.
"use strict";

(() => {
  const [hold, hand] = ["hold", "hand"].map((id) => document.getElementById(id));
  let cards;
  let held = false;

  async function show() {
    if (held) return;
    held = true;
    // Kept, so that on slow wifi the next press shows them at once.
    cards ??= fetch(hold.dataset.cards).then((answer) => (answer.ok ? answer.text() : Promise.reject(answer)));
    try {
      const markup = await cards;
      if (held) hand.innerHTML = markup;
    } catch {
      cards = null;
      hand.textContent = hand.dataset.unreachable;
    }
  }

  function hide() {
    held = false;
    hand.querySelector(".hand")?.remove();
  }

  hold.addEventListener("pointerdown", (event) => {
    hold.setPointerCapture(event.pointerId);
    show();
  });
  hold.addEventListener("keydown", ({ key }) => [" ", "Enter"].includes(key) && show());
  hold.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const name of ["pointerup", "pointercancel", "keyup", "blur"]) hold.addEventListener(name, hide);
  document.addEventListener("visibilitychange", hide);
})();
