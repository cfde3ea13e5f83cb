// Puts each view on the page, then tells whoever has to follow it.
import { playShow } from "./show.js";
import { slide } from "./slide.js";
import { announceNews } from "./status.js";
import { openStream } from "./stream.js";
import { tick } from "./timer.js";

/** @typedef {import("./stream.js").View} View */

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener called after each view is on the page */
export function onRender(listener) {
  listeners.push(listener);
}

/**
 * Keeps the page in step with the server.
 * @param {object} page
 * @param {(html: string) => void} page.render
 * @param {(view: View) => boolean} [page.accepts]
 * @param {(view: View) => void} [page.onLeave] for a view that sends the page elsewhere
 * @param {(status: number) => void} [page.onGone] for a stream that this page can no longer have
 */
export function follow({
  render,
  accepts = () => true,
  onLeave = (view) => location.replace(String(view.go)),
  onGone = () => location.reload(),
}) {
  openStream((view) => {
    if (view.go) return onLeave(view);
    const line = document.getElementById("ready");
    if (view.ready && line) line.outerHTML = view.ready;
    if (!view.html || !accepts(view)) return;
    render(view.html);
    playShow();
    for (const listener of listeners) listener();
    tick();
    requestAnimationFrame(slide);
    setTimeout(announceNews);
  }, onGone);
}
