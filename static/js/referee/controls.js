// Turns taps and typing on the controls of templates/referee/controls.html into commands.
import { all, closest, root } from "../live/page.js";
import { notify } from "../live/status.js";
import { alsoSetBy, choose, command, current, problemOf, tap, undo } from "./form.js";

/**
 * Returns the value that a button gives its field, or null at the end of a counter's range.
 * @param {HTMLElement} button
 */
function valueSetBy(button) {
  const { field, step, toggle } = button.dataset;
  if (step) {
    const { by, least, most } = JSON.parse(step);
    const count = (Number(current().fields[String(field)]) || 0) + by;
    return count >= least && count <= (most ?? Infinity) ? String(count) : null;
  }
  const off = toggle !== undefined && button.getAttribute("aria-pressed") === "true";
  return off ? toggle : button.getAttribute("value");
}

/** @param {HTMLElement} button */
function press(button) {
  const { field, also } = button.dataset;
  if (button.id === "undo") undo(button);
  else if (button.dataset.command) {
    const asked = JSON.parse(button.dataset.command);
    const problem = asked.verb === "confirm" && !current().waiting && problemOf(button);
    if (problem) notify(problem);
    else if (!also || tap(alsoSetBy(button), button)) command(asked, button);
  } else if (field) {
    const value = valueSetBy(button);
    if (value !== null) choose(field, value, alsoSetBy(button), button);
  } else if (also) tap(alsoSetBy(button), button);
}

/** @param {(menu: HTMLElement) => boolean} staysOpen */
function closeMenus(staysOpen) {
  for (const menu of all(".menu[open]")) if (!staysOpen(menu)) menu.removeAttribute("open");
}

root.addEventListener("click", (event) => {
  const chosen = closest(event, "a, button:not([data-repeats], .stays)");
  closeMenus((menu) => menu.contains(/** @type {Node} */ (event.target)) && !chosen);
  const button = closest(event, "button");
  if (button) press(button);
});
root.addEventListener("input", (event) => {
  const box = /** @type {HTMLInputElement} */ (event.target);
  if (box.dataset.field) tap({ ...alsoSetBy(box), [box.dataset.field]: box.value }, box);
});
addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(() => false));
