// A player's own entries. What was typed stays in its box until the server has taken it.
"use strict";

(() => {
  const { root } = live;
  const round = () => root.querySelector("[data-round]")?.dataset.round;
  let last = Promise.resolve();

  // One after the other, so that a changed mind arrives last.
  function enter(field, value) {
    const entry = { field, value, round: round() };
    live.notify("");
    last = last.then(async () => {
      const answer = await live.fetch(root.dataset.entries, entry).catch(() => ({ message: live.unsent }));
      live.notify(answer.message);
      if (field === "text" && answer.status === 200 && box?.value === value) box.defaultValue = value;
      if (!live.streaming) live.show(answer);
    });
  }

  // The box goes away when the referee moves on; what it held comes back if they return to this round.
  let [box, boxRound, unsent] = [root.querySelector("textarea"), round(), ""];
  root.addEventListener("drawn", () => {
    const now = root.querySelector("textarea");
    if (now === box) return;
    if (box) {
      unsent = box.value === box.defaultValue ? "" : box.value;
      if (unsent) live.notify(root.dataset.late);
    }
    if (now && unsent && boxRound === round()) now.value = unsent;
    box = now;
    if (now) boxRound = round();
  });

  // Tells the referee that this seat's phone is awake.
  setInterval(() => {
    if (!document.hidden && round()) live.fetch(location.pathname).catch(() => {});
  }, 5000);

  root.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-entry]");
    if (button) enter(button.dataset.entry, button.value);
  });

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    enter("text", event.target.querySelector("textarea").value);
  });
})();
