// Keeps a group's ranking current. Written for Chromium 68, which TVs run.
"use strict";

(() => {
  const EVERY = 3000;
  const unreachable = document.getElementById("unreachable");

  function refresh() {
    const request = new XMLHttpRequest();
    request.open("GET", location.href);
    request.responseType = "document";
    request.timeout = 3 * EVERY;
    request.onloadend = () => {
      // The group was erased or its link changed: the names must leave the screen.
      if (request.status === 404) return location.reload();
      const fresh = request.response && request.response.getElementById("ranking");
      const shown = document.getElementById("ranking");
      if (fresh && !fresh.isEqualNode(shown)) shown.replaceWith(fresh);
      unreachable.hidden = Boolean(fresh);
      setTimeout(refresh, EVERY);
    };
    request.send();
  }

  setTimeout(refresh, EVERY);
})();
