// Describing the cards on the referee's page. Each stroke is a field of the round, shown before it is sent.
"use strict";

(() => {
  const { root, all } = live;
  // "colour pink", "face word" or "look"; empty while the palette is closed.
  let tool = "";
  const label = (name) => root.querySelector(`#palette [data-tool="${name}"]`)?.textContent ?? "";

  function colourIn(card, colour) {
    card.className = card.className.replace(/card-\w+/, `card-${colour || "plain"}`);
  }

  function paint() {
    const { fields, unsent, ahead } = referee.current();
    if (!root.querySelector("#palette")) tool = "";
    document.body.classList.toggle("describing", tool !== "");
    for (const button of all("#palette [data-tool]:not(.primary)")) button.setAttribute("aria-pressed", button.dataset.tool === tool);
    for (const part of all("[data-when]")) part.hidden = !fields[part.dataset.when];
    for (const name of unsent) {
      const [, what, square] = name.match(/^(colour|face)\.(\d+,\d)$/) ?? [];
      if (!what) continue;
      const value = fields[name];
      const tile = root.querySelector(`[data-square="${square}"]`);
      const text = tile?.querySelector(what === "colour" ? ".kind" : ".up");
      if (text) text.textContent = value ? label(`${what} ${value}`) : "";
      if (what === "colour") all(`[data-square="${square}"], [data-card="${square}"]`).forEach((card) => colourIn(card, value));
    }
    // Until the computer says which card is next, what is typed here would land on the last one.
    for (const card of all(".sheet > .card")) card.inert = ahead || unsent.has("card");
    // Only when its text has changed: measuring a box holds up the whole redraw.
    for (const box of all(".card textarea")) {
      const measured = `${innerWidth} ${box.value}`;
      if (!box.value) box.style.height = "";
      if (!box.value || (box.measured === measured && box.style.height)) continue;
      box.measured = measured;
      box.style.height = "auto";
      box.style.height = `${box.scrollHeight}px`;
    }
  }

  root.addEventListener("click", ({ target }) => {
    const { tool: chosen, square } = target.closest("button")?.dataset ?? {};
    if (chosen !== undefined) {
      tool = chosen;
      paint();
      root.querySelector(tool ? `#palette [data-tool="${tool}"]` : "#board-tools button").focus();
    } else if (square) {
      const [what, value] = (tool || "look").split(" ");
      if (what === "look") referee.tap({ look: referee.current().fields.look === square ? "" : square });
      else if (!target.closest(".gone")) referee.tap({ [`${what}.${square}`]: value });
    }
  });

  // A card has one line a side: Enter puts the keyboard away.
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".card textarea")) return;
    event.preventDefault();
    event.target.blur();
  });

  root.addEventListener("painted", paint);
  addEventListener("resize", paint);

  // Where the address of a card's former page leads.
  const [, linked] = location.hash.match(/^#card=(\d+,\d)$/) ?? [];
  if (linked && root.querySelector(`[data-square="${linked}"]`)) {
    history.replaceState(null, "", location.pathname);
    tool = "look";
    referee.tap({ look: linked });
  }
  paint();
})();
