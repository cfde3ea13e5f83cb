// A phone left on the recap goes to the rematch with the others.
"use strict";

(() => {
  const view = document.currentScript.dataset.url;
  async function ask() {
    const answer = document.hidden ? {} : await fetch(view).then((response) => response.json()).catch(() => ({}));
    if (answer.go) location.assign(answer.go);
    else setTimeout(ask, 2000);
  }
  ask();
})();
