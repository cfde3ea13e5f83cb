// A player's own entries. What was typed stays in its box until the server has taken it.
"use strict";

(() => {
  const { root } = live;
  let last = Promise.resolve();

  // One after the other, so that a changed mind arrives last.
  function enter(field, value) {
    const entry = { field, value, round: root.querySelector("[data-round]")?.dataset.round };
    live.notify("");
    last = last.then(async () => {
      const answer = await live.fetch(root.dataset.entries, entry).catch(() => ({ message: live.unsent }));
      live.notify(answer.message);
      if (!live.streaming) live.show(answer);
    });
  }

  // Tells the referee that this seat's phone is awake.
  setInterval(() => {
    if (!document.hidden && root.querySelector("[data-round]")) live.fetch(location.pathname).catch(() => {});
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
