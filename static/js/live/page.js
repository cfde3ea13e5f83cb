// What every live page has. TVs load this folder, so it holds to Chromium 68: no `?.` and no `??`.

/**
 * Returns an element that the page is sure to have.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The part of the page that the server renders again at each change. */
export const root = byId("live");

/**
 * The page's addresses and sentences, from templates/parts/live.html.
 * @type {Record<string, string>}
 */
export const config = JSON.parse(byId("config").textContent || "{}");

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} selector */
export function all(selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Returns the nearest element that matches, from an event's target up.
 * @param {Event} event
 * @param {string} selector
 */
export function closest(event, selector) {
  return event.target instanceof Element
    ? /** @type {HTMLElement | null} */ (event.target.closest(selector))
    : null;
}

/** @param {string} html */
export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}
