// The few things that ordinary pages need a script for.
"use strict";

(() => {
  document.querySelector(".print-page")?.addEventListener("click", () => print());

  const unreachable = document.getElementById("unreachable");
  addEventListener("htmx:sendError", () => (unreachable.hidden = false));
  addEventListener("htmx:afterOnLoad", () => (unreachable.hidden = true));

  // Safari keeps pages for Back even when told not to, and what they list is then out of date.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
