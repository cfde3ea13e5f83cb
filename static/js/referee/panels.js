// The QR code, journal, players and rules open over the live game, each at its own address.
import { byId, closest, config, root } from "../live/page.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("over"));
const panel = byId("panel");
const here = () => location.pathname + location.search;
const gameAddress = panel.firstElementChild ? config.home : here();

/**
 * @param {string} className
 * @param {string} textContent
 */
function say(className, textContent) {
  panel.querySelector(".panel-status")?.remove();
  const line = Object.assign(document.createElement("p"), {
    className: `${className} panel-status`,
    textContent,
  });
  line.setAttribute("role", "status");
  panel.prepend(line);
}

/** @param {string} address */
function load(address) {
  panel.replaceChildren();
  say("hint", config.loading);
  if (!dialog.open) dialog.showModal();
  htmx.ajax("GET", address, { source: panel, target: panel }).catch(() => {});
}

// On the document, so that it comes before the care taken of ordinary links.
document.addEventListener("click", (event) => {
  if (event.target === dialog) return dialog.close();
  const link = closest(event, "a[data-panel], #over .close");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (link.matches(".close")) return dialog.close();
  if (dialog.open) history.replaceState(history.state, "", link.href);
  else history.pushState({ over: true }, "", link.href);
  load(link.href);
});

dialog.addEventListener("close", () => {
  if (dialog.open || here() === gameAddress) return;
  if (history.state?.over) history.back();
  else history.replaceState(null, "", gameAddress);
});
addEventListener("popstate", () => (here() === gameAddress ? dialog.close() : load(location.href)));

panel.addEventListener("htmx:afterSwap", () => {
  panel.querySelector(".panel-status")?.remove();
  // A form that has done its work answers with nothing.
  if (!panel.firstElementChild) dialog.close();
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  addEventListener(failure, () => say("error", config.unreachable));
}
// A panel that could not be fetched holds nothing but that news.
root.addEventListener("online", () => {
  if (dialog.open && panel.querySelector(":scope > .panel-status.error:only-child")) load(location.href);
});

if (panel.firstElementChild) dialog.showModal();
