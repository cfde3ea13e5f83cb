// On every page of the standalone edition. Installed, it has no Back button, so no page may be a dead end.
import { isFile, offer } from "./files.js";

const template = /** @type {HTMLTemplateElement} */ (document.getElementById("installed-parts"));
const parts = document.importNode(template.content, true);
const exit = /** @type {HTMLAnchorElement} */ (parts.getElementById("exit"));
const onIosHomeScreen = "standalone" in navigator && navigator.standalone === true;

if (onIosHomeScreen || matchMedia("(display-mode: standalone)").matches) {
  if (![...document.links].some((link) => link.href === exit.href)) document.body.prepend(exit);
}

if (onIosHomeScreen) {
  document.body.append(/** @type {HTMLElement} */ (parts.getElementById("file")));
  // On the document, so that these come before the care that the referee's page takes of links.
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link) return;
    // There may be no second window to open.
    link.removeAttribute("target");
    if (!isFile(link.href)) return;
    event.preventDefault();
    offer(link.href);
  });
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const address = new URL(form.getAttribute("action") ?? "", location.href).href;
    if (!isFile(address)) return;
    event.preventDefault();
    offer(address, new FormData(form));
  });
}

// A stopped worker takes seconds to start again, and nothing tapped meanwhile is stored yet.
if (document.getElementById("offline")) {
  const { setOnline } = await import("../live/status.js");
  new BroadcastChannel(exit.href).onmessage = ({ data }) => data.starting && setOnline(false);
}
