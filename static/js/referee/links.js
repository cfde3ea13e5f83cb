// The page is left only once the server has answered: offline, a link would lead to the browser's error page.
import { closest, config } from "../live/page.js";
import { SILENCE_MS } from "../live/request.js";
import { notify } from "../live/status.js";
import { POLL_URL } from "../live/stream.js";

/** @param {() => void} leave */
async function ifReachable(leave) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), SILENCE_MS);
  const answer = await fetch(POLL_URL, { method: "HEAD", signal: abort.signal }).catch(() => null);
  if (answer && answer.status < 502) leave();
  else notify(config.unreachable);
}

addEventListener("click", (event) => {
  const link = closest(event, "a[href]:not([target])");
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || event.ctrlKey || event.metaKey)
    return;
  event.preventDefault();
  ifReachable(() => location.assign(link.href));
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  event.preventDefault();
  ifReachable(() => form.submit());
});
