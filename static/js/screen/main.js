// The TV.
import { keepAwake } from "../live/awake.js";
import { parse, root } from "../live/page.js";
import { allowSound } from "../live/sound.js";
import { follow, onRender } from "../live/view.js";
import { fit } from "./fit.js";
import { countScores } from "./scores.js";

// Old TVs cannot parse idiomorph. A part that has not changed is left alone, so its animation does not restart.
const rendered = [...root.children].map((part) => part.outerHTML);

/** @param {string} html */
function render(html) {
  [...parse(html).children].forEach((part, index) => {
    if (rendered[index] === part.outerHTML) return;
    rendered[index] = part.outerHTML;
    root.replaceChild(part, root.children[index]);
  });
}

onRender(fit);
onRender(countScores);
countScores();
follow({ render });
allowSound();
keepAwake();
