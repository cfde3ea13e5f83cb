// A player's own entries. What was typed stays on the phone until the server has taken it.
"use strict";

(() => {
  const { root } = live;
  const key = `unsent ${location.pathname}`;
  const round = () => root.querySelector("[data-round]")?.dataset.round;
  const textBox = () => root.querySelector("[data-entry=text] textarea");
  let unsent = live.store(key);
  let last = Promise.resolve();
  let underWay = 0;
  let box = null;
  // What this seat alone may see, and the step during which it asked to.
  let secret = null;

  function remember(text) {
    unsent = text === null ? null : { round: round(), text };
    live.store(key, unsent);
  }

  // “Received” shows only while the box holds what was received, and nothing newer is on its way.
  function paint() {
    const before = box;
    box = textBox();
    if (box && unsent?.round === round() && unsent.text === box.defaultValue) remember(null);
    if (box) {
      const text = unsent?.round === round() ? unsent.text : box.defaultValue;
      if (box.value !== text) box.value = text;
    }
    if (before && !box && unsent?.text) live.notify(root.dataset.late);
    const received = document.getElementById("received");
    if (received) received.hidden = underWay > 0 || Boolean(box && box.value !== box.defaultValue);
    const asker = root.querySelector("[data-private]");
    if (secret?.step !== asker?.closest("[id]").id) secret = null;
    asker?.setAttribute("aria-expanded", Boolean(secret));
    if (asker) asker.nextElementSibling.innerHTML = secret?.part ?? "";
  }

  async function look(asker) {
    const answer = secret ? {} : await live.fetch(asker.dataset.private).catch(() => ({ message: live.unsent }));
    live.notify(answer.message);
    secret = answer.part ? { part: answer.part, step: asker.closest("[id]")?.id } : null;
    paint();
  }
  document.addEventListener("visibilitychange", () => {
    secret = null;
    paint();
  });

  // One after the other, so that a changed mind arrives last.
  function enter(field, value) {
    const entry = { field, value, round: round() };
    live.notify("");
    underWay++;
    paint();
    last = last.then(async () => {
      const answer = await live.fetch(root.dataset.entries, entry).catch(() => ({ message: live.unsent }));
      underWay--;
      live.notify(answer.message);
      if (!live.streaming) live.show(answer);
      paint();
    });
  }

  // Tells the referee that this seat's phone is awake.
  setInterval(() => {
    if (!document.hidden && round()) live.fetch(location.pathname).catch(() => {});
  }, 5000);

  root.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-entry]");
    if (button) enter(button.dataset.entry, button.value);
    const asker = event.target.closest("[data-private]");
    if (asker) look(asker);
  });
  root.addEventListener("input", ({ target }) => {
    if (target !== box) return;
    remember(box.value);
    paint();
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    enter("text", box.value);
  });
  root.addEventListener("drawn", paint);
  paint();
})();
