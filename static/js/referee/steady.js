// What has only just changed under the finger has not been read, and takes no tap yet.
import { BOUNCE_MS } from "../live/bounce.js";
import { all } from "../live/page.js";
import { load, save } from "../live/storage.js";

const steadyIds = () => all(".steady").map((part) => part.id);
let known = steadyIds();

/** Returns the ids of the parts that have only just changed, each with the time. */
function recentChanges() {
  /** @type {[string, number][]} */
  const changes = load("changes", "sessionStorage") ?? [];
  return changes.filter(([, at]) => Math.abs(Date.now() - at) < 1.5 * BOUNCE_MS);
}

/** @param {string[]} ids of parts of the page */
export function markChanged(ids) {
  save("changes", [...recentChanges(), ...ids.map((id) => [id, Date.now()])], "sessionStorage");
}

/** @param {boolean} byAnotherScreen whether the view just rendered has another referee's change */
export function noteChanges(byAnotherScreen) {
  const before = known;
  known = steadyIds();
  markChanged(byAnotherScreen ? ["live"] : known.filter((id) => !before.includes(id)));
}

/** @param {Element} control */
export function justChanged(control) {
  return recentChanges().some(([id]) => document.getElementById(id)?.contains(control));
}
