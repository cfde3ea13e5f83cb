// On a narrow screen the sentences lie under the form. After a turn, the next one's buttons matter more.
"use strict";

(() => {
  const sheet = () => live.root.querySelector(".sheet").id;
  let shown = sheet();
  live.root.addEventListener("drawn", () => {
    if (sheet() !== shown) scrollTo(0, 0);
    shown = sheet();
  });
})();
