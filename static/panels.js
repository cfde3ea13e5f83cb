// The QR code, journal, players and rules open over the live game, each at its own address.
"use strict";

(() => {
  const dialog = document.getElementById("over");
  const panel = document.getElementById("panel");
  const here = () => location.pathname + location.search;
  const game = panel.firstElementChild ? live.root.dataset.home : here();

  function show() {
    if (!dialog.open) dialog.showModal();
  }

  function load(address) {
    panel.replaceChildren();
    show();
    htmx.ajax("GET", address, { source: panel, target: panel }).catch(() => {});
  }

  addEventListener("click", (event) => {
    const link = event.target.closest("a[data-panel], #over .close");
    if (event.target === dialog) return dialog.close();
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (link.matches(".close")) return dialog.close();
    if (dialog.open) history.replaceState(history.state, "", link.href);
    else history.pushState({ over: true }, "", link.href);
    load(link.href);
  });

  dialog.addEventListener("close", () => {
    if (dialog.open || here() === game) return;
    if (history.state?.over) history.back();
    else history.replaceState(null, "", game);
  });
  addEventListener("popstate", () => (here() === game ? dialog.close() : load(location.href)));

  // A form that has done its work answers with nothing.
  panel.addEventListener("htmx:afterSwap", () => panel.firstElementChild || dialog.close());
  addEventListener("htmx:sendError", () => {
    panel.querySelector(".unreachable")?.remove();
    panel.prepend(Object.assign(document.createElement("p"), { className: "error unreachable", role: "alert", textContent: dialog.dataset.unreachable }));
  });

  if (panel.firstElementChild) show();
})();
