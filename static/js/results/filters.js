/** Keeps the filters of the Results page in agreement with what is shown below them. */

function showWhatWasAskedFor() {
  /** @type {HTMLFormElement} */ (document.getElementById("filters")).reset();
}

// Browsers put back what was last chosen, some of them just after the page is shown.
addEventListener("pageshow", () => setTimeout(showWhatWasAskedFor));
addEventListener("htmx:sendError", showWhatWasAskedFor);

// A refusal holds no results to swap in, so it is opened as a page.
addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = /** @type {CustomEvent<{xhr: XMLHttpRequest, shouldSwap: boolean}>} */ (event);
  if (detail.xhr.status === 200) return;
  detail.shouldSwap = false;
  location.replace(detail.xhr.responseURL);
});
