// The children's round: counts past the last button, and picking a word.
"use strict";

(() => {
  const { root, all } = live;
  const wide = matchMedia("(min-width: 900px)");
  const tap = referee.guarded(referee.tap);
  const command = referee.guarded(referee.command);
  let asking;

  // The last button of a row shows any count that no other button in sight does.
  function paint() {
    const { fields, unsent, ahead } = referee.current();
    for (const button of all("[data-more]")) {
      const field = button.dataset.more;
      const count = Number((ahead || unsent.has(field) ? fields[field] : button.dataset.raised) ?? 0);
      const own = button.parentNode.querySelector(`[value="${count}"]`);
      const beyond = count > 0 && !own?.offsetWidth;
      const label = beyond ? String(count) : "+";
      if (button.textContent !== label) button.textContent = label;
      button.classList.toggle("primary", beyond);
    }
    if (wide.matches) for (const scores of all(".scoreboard")) scores.open = true;
  }

  addEventListener("click", ({ target }) => {
    const button = target.closest("[data-more], #numbers button, [data-pick]");
    if (target.id === "numbers") target.close();
    if (!button) return;
    if (button.dataset.more) {
      asking = { ...button.dataset, log: referee.current().target.seen };
      document.getElementById("numbers").showModal();
    } else if (button.dataset.pick) {
      button.closest("dialog").close();
      command(root.querySelector(".sheet"), { verb: "draw", card: button.dataset.pick, replaces: true });
    } else if (asking.log === referee.current().target.seen) {
      tap(button, { ...JSON.parse(asking.others ?? "{}"), [asking.more]: button.value });
    } else {
      referee.refuse(document.getElementById("refusal").dataset.moved);
    }
  });

  root.addEventListener("painted", paint);
  addEventListener("resize", paint);
  paint();
})();
