/** Keeps the answers for this tab, so that a reload, Back or another language loses nothing. */

import { answers } from "./dom.js";

const address = new URL(location.href);
address.searchParams.delete("lang");
const key = `set-up ${address.pathname}${address.search}`;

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
  stored((storage) => storage.setItem(key, given.toString()));
}

export function discard() {
  stored((storage) => storage.removeItem(key));
}

export function load() {
  const text = stored((storage) => storage.getItem(key));
  return text ? new URLSearchParams(text) : null;
}
