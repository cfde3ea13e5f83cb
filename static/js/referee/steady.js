// What another screen or a phone has only just changed has not been read, and takes no tap yet.
import { BOUNCE_MS } from "../live/bounce.js";
import { all } from "../live/page.js";
import { load, save } from "../live/storage.js";

const steadyIds = () => all("[data-steady]").map((part) => part.id);
let known = steadyIds();

/** @param {boolean} byAnotherScreen whether the view just rendered has another referee's change */
export function noteChanges(byAnotherScreen) {
  const before = known;
  known = steadyIds();
  const ids = byAnotherScreen ? ["live"] : known.filter((id) => !before.includes(id));
  if (ids.length) save("last change", { at: Date.now(), ids }, "sessionStorage");
}

/** @param {Element} control */
export function justChanged(control) {
  /** @type {{at: number, ids: string[]} | null} */
  const change = load("last change", "sessionStorage");
  if (!change || Math.abs(Date.now() - change.at) > 1.5 * BOUNCE_MS) return false;
  return change.ids.some((id) => document.getElementById(id)?.contains(control));
}
