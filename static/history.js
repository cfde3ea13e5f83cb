// The filters always show what the list below them was drawn for.
"use strict";

(() => {
  const reset = () => document.getElementById("filters").reset();
  // Browsers put back what was last chosen, some of them just after the page is shown.
  addEventListener("pageshow", () => setTimeout(reset));
  addEventListener("htmx:sendError", reset);
  // A refusal holds no list to swap in: it is shown as a page.
  addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.xhr.status === 200) return;
    detail.shouldSwap = false;
    location.replace(detail.xhr.responseURL);
  });
})();
