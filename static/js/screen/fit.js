// Scales the text of each [data-fit] box to the largest size that fits, up to the scale that it gives.
import { all, root } from "../live/page.js";

const SMALLEST = 0.2;
const HALVINGS = 7;

export function fit() {
  for (const box of all("[data-fit]")) {
    let [fits, overflows] = [SMALLEST, Number(box.dataset.fit)];
    for (let attempt = 0; attempt < HALVINGS; attempt++) {
      const scale = (fits + overflows) / 2;
      box.style.fontSize = `${scale}em`;
      if (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) overflows = scale;
      else fits = scale;
    }
    box.style.fontSize = `${fits}em`;
  }
}

// The page also changes size when a message appears, and fonts and stylesheets can arrive after their text.
new ResizeObserver(fit).observe(root);
document.fonts.addEventListener("loadingdone", fit);
root.addEventListener("load", fit, true);
addEventListener("load", fit);
