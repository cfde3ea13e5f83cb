// Set-up: rows appear as names are typed, and regulars, groups and advice fill the form in one tap.
"use strict";

(() => {
  const form = document.getElementById("setup");
  const rows = [...form.querySelectorAll("#seats .seat")];
  const { names: list, first } = form.elements;
  const nameOf = (row) => row.querySelector("input");
  const colourOf = (row) => row.querySelector("select");

  function refresh() {
    const lastNamed = rows.map((row) => nameOf(row).value.trim() !== "").lastIndexOf(true);
    rows.forEach((row, index) => {
      const name = nameOf(row).value.trim();
      row.hidden = index > Math.max(lastNamed + 1, 3);
      row.querySelector(".pawn").className = `pawn c-${colourOf(row).value}`;
      if (first) Object.assign(first.options[index], { text: name || index + 1, disabled: !name && index > 0 });
    });
  }

  function fill(control, value) {
    control.value = value;
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  }

  function move(row, by) {
    const [from, to] = [rows.indexOf(row), rows.indexOf(row) + by];
    if (!rows[to] || rows[to].hidden) return;
    for (const part of [nameOf, colourOf]) {
      [part(row).value, part(rows[to]).value] = [part(rows[to]).value, part(row).value];
    }
    if (first && [from, to].includes(first.selectedIndex) && first.selectedIndex) {
      first.selectedIndex = from + to - first.selectedIndex;
    }
    rows[to].querySelector(`[data-move="${by}"]`).focus();
  }

  function add(name) {
    const known = list ? list.value.split(/[\n,]/) : rows.map((row) => nameOf(row).value);
    if (known.some((other) => other.trim() === name)) return;
    const free = rows.map(nameOf).find((input) => !input.value.trim());
    if (list) fill(list, `${list.value.trim()}\n${name}`.trim());
    else if (free) free.value = name;
  }

  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const { group, regular, move: by, fill: field } = button?.dataset ?? {};
    if (group && list) fill(list, JSON.parse(group).join("\n"));
    else if (group) rows.forEach((row, index) => (nameOf(row).value = JSON.parse(group)[index] ?? ""));
    else if (regular) add(regular);
    else if (by) move(button.closest(".seat"), Number(by));
    else if (field) fill(form.elements[field], button.value);
    refresh();
  });

  // Enter goes to the next name; on an empty row it starts the game.
  form.addEventListener("keydown", (event) => {
    const index = rows.findIndex((row) => nameOf(row) === event.target);
    if (event.key === "Enter" && index >= 0 && event.target.value.trim() && rows[index + 1]) {
      event.preventDefault();
      nameOf(rows[index + 1]).focus();
    }
  });

  form.addEventListener("input", refresh);
  addEventListener("pageshow", refresh);
  refresh();
})();
