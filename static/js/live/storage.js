// Values kept on the device. Browsers can refuse storage, and a game must go on without it.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {any} null if nothing is kept
 */
export function load(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(key) || "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null removes it
 * @param {Area} [area]
 */
export function save(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
  } catch {}
}
