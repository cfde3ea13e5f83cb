/** Sends the answers to the server: to see what follows from them, or to start the game. */

import { all, answers, form, one } from "./dom.js";
import * as saved from "./saved.js";

let pending = new AbortController();

/**
 * Returns the form rendered for these answers, or null if there is no reply or a newer request.
 * @param {URLSearchParams} body
 */
async function fetchForm(body) {
  pending.abort();
  pending = new AbortController();
  const { signal } = pending;
  try {
    const headers = { "HX-Request": "true" };
    const response = await fetch(form.action + location.search, { method: "POST", headers, body, signal });
    const template = document.createElement("template");
    template.innerHTML = await response.text();
    return response.ok && !signal.aborted ? template.content : null;
  } catch {
    return null;
  }
}

/**
 * Updates the parts that only the server can work out: teams, durations and advice.
 * @param {{shuffle?: boolean}} [how]
 */
export async function updateDerived({ shuffle = false } = {}) {
  const body = answers();
  if (shuffle) body.set("redraw", "1");
  const fresh = await fetchForm(body);
  if (!fresh) return;

  for (const part of all(".derived", HTMLElement)) {
    const children = [...(fresh.getElementById(part.id)?.childNodes ?? [])];
    Idiomorph.morph(part, children, { morphStyle: "innerHTML", ignoreActiveValue: true });
  }
  saved.save();
}

/**
 * Replaces the whole form with these answers.
 * @param {URLSearchParams} body
 */
export async function restore(body) {
  // A tap made meanwhile would be overwritten.
  form.inert = true;
  const fresh = await fetchForm(body);
  if (fresh) form.replaceChildren(fresh);
  form.inert = false;
}

/** Starts the game. Without a reply the page stays as it is, and sending it again makes no second game. */
export async function start() {
  pending.abort();
  const response = await fetch(form.action, { method: "POST", body: answers() }).catch(() => null);
  const unreachable = one(document, "#unreachable", HTMLElement);
  unreachable.hidden = response !== null;
  if (!response) {
    unreachable.scrollIntoView({ block: "nearest" });
  } else if (response.redirected) {
    saved.discard();
    location.assign(response.url);
  } else {
    // Refused: the browser sends it again, to show the page that gives the cause.
    form.submit();
  }
}
