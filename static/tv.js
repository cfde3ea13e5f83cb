// A TV that shows its code asks where to go until the referee has entered it.
"use strict";

(function ask() {
  fetch(document.querySelector("[data-ask]").dataset.ask)
    .then((response) => response.json())
    .catch(() => ({}))
    .then(({ go }) => (go ? location.replace(go) : setTimeout(ask, 1000)));
})();
