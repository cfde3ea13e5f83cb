/** Typed look-ups in the set-up page. */

/**
 * Returns the first match, which the page's templates guarantee.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 */
export function one(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}`);
  return found;
}

export const form = one(document, "#setup", HTMLFormElement);

/**
 * Returns the matches within the form.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function all(selector, type) {
  return /** @type {T[]} */ ([...form.querySelectorAll(selector)].filter((each) => each instanceof type));
}

/** Returns what the form would send. */
export function answers() {
  return new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}
