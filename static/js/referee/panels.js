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

/** @type {Promise<boolean> | null} */
let fetching = null;

/** Fetches htmx, which only panels use, and returns whether it is there. */
function withHtmx() {
  fetching ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: config.htmx });
    script.onload = () => resolve(true);
    script.onerror = () => {
      fetching = null;
      resolve(false);
    };
    // It never starts if it arrives while the page is still loading.
    if (document.readyState === "complete") document.head.append(script);
    else addEventListener("load", () => document.head.append(script));
  });
  return fetching;
}

/** @param {string} address */
async function load(address) {
  panel.replaceChildren();
  say("hint", config.loading);
  if (!dialog.open) dialog.showModal();
  if (await withHtmx()) htmx.ajax("GET", address, { source: panel, target: panel }).catch(() => {});
  else say("error", config.unreachable);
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
  if (config.underPanel) location.replace(config.underPanel);
  else if (history.state?.over) history.back();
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

// Its forms do nothing without htmx.
if (panel.firstElementChild) withHtmx().then(() => dialog.showModal());
