/** What follows at once from the answers, without asking the server. */

import { all, answers, form, one } from "./dom.js";
import { namesakes, players } from "./roster.js";

/**
 * Lists the players in a select, which goes on naming the same row.
 * @param {HTMLSelectElement} select
 */
function listPlayers(select) {
  const chosen = select.selectedIndex > 0 ? select.selectedOptions[0].dataset.row : undefined;
  const options = players().map(({ name, absentBox }) => {
    const option = new Option(name, name, false, absentBox.value === chosen);
    option.dataset.row = absentBox.value;
    return option;
  });
  select.replaceChildren(...options);
}

/**
 * Returns the id of the line to show beside the start button.
 * @param {HTMLElement} status
 * @param {URLSearchParams} given
 */
function statusOf(status, given) {
  const count = players().length || Number(given.get("count")) || Number(given.get("teams")) || 0;
  if (namesakes().length) return "namesakes";
  if (count < Number(status.dataset.fewest)) return "too-few";
  return count > Number(status.dataset.most) && status.querySelector("#too-many") ? "too-many" : "needs";
}

/** @param {EventTarget | null} [changed] */
export function paint(changed) {
  const given = answers();
  for (const part of all("[data-when]", HTMLElement)) {
    const [name, values] = (part.dataset.when ?? "").split("=");
    part.classList.toggle("unasked", !values.split("|").some((value) => given.get(name) === value));
  }
  for (const select of all(".lists-players", HTMLSelectElement)) if (select !== changed) listPlayers(select);
  form.querySelector("#no-names")?.classList.toggle("unasked", players().length > 0);

  const inUse = all("#house-rules [name]", HTMLElement).some((box) =>
    given.get(box.getAttribute("name") ?? ""),
  );
  form.querySelector("#in-use")?.toggleAttribute("hidden", !inUse);

  const status = one(form, "#status", HTMLElement);
  const shown = statusOf(status, given);
  for (const line of all("#status > p", HTMLElement)) line.classList.toggle("unasked", line.id !== shown);
}
