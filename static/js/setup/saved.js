/** Keeps the answers for this tab, so that a reload, Back or a visit to the word lists loses nothing. */

import { answers } from "./dom.js";

const link = new URLSearchParams(location.search);
link.delete("lang");
const prefix = `set-up ${location.pathname}?`;
const key = `${prefix}${link}`;
// Holds the key under which this game's answers were last saved.
const latest = `${prefix}#latest`;

// The answers that a link can give: `LINKED` in gm/web/pages/setup.py.
const LINKED = ["cards", "level", "length", "max_rounds"];
const ROW = ["name", "colour", "member", "seat"];

/**
 * Runs an action on the tab's storage. A browser may refuse it, and set-up then works without.
 * @template T
 * @param {(storage: Storage) => T} action
 */
function stored(action) {
  try {
    return action(sessionStorage);
  } catch {
    return null;
  }
}

export function save() {
  const given = answers();
  stored((storage) => {
    storage.setItem(key, given.toString());
    storage.setItem(latest, key);
  });
}

export function discard() {
  stored((storage) => {
    for (const name of Object.keys(storage)) if (name.startsWith(prefix)) storage.removeItem(name);
  });
}

/** @param {string | null} name */
function savedUnder(name) {
  const text = name && stored((storage) => storage.getItem(name));
  return text ? new URLSearchParams(text) : null;
}

/**
 * Returns the page's answers, with the names that were typed elsewhere and belong to no group yet.
 * @param {URLSearchParams} elsewhere
 */
function withNewcomers(elsewhere) {
  const given = answers();
  elsewhere.getAll("member").forEach((member, row) => {
    if (member) return;
    const absent = elsewhere.getAll("absent").includes(String(row));
    if (absent) given.append("absent", String(given.getAll("name").length));
    for (const field of ROW) given.append(field, elsewhere.getAll(field)[row]);
  });
  return given;
}

/** Returns the answers to go on with. A link that names no group takes up the latest, with its own on top. */
export function load() {
  const lastKey = stored((storage) => storage.getItem(latest));
  const [own, last] = [savedUnder(key), savedUnder(lastKey)];
  if (!last || lastKey === key || link.has("group")) return own;
  if (link.has("new")) return own ?? withNewcomers(last);
  for (const [name, value] of link) if (LINKED.includes(name)) last.set(name, value);
  return last;
}
