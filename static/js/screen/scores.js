// A score marked `data-count` runs up or down to its new value.
import { all, reducedMotion } from "../live/page.js";

const COUNT_MS = 900;

/** Each player's last score. @type {Map<string | undefined, number>} */
const scores = new Map();
/** One that is still counting does not show its value, so each is read once. @type {WeakSet<Element>} */
const read = new WeakSet();

export function countScores() {
  for (const score of all("[data-count]").filter((score) => !read.has(score))) {
    read.add(score);
    const to = Number(String(score.textContent).replace("−", "-"));
    const last = scores.get(score.dataset.count);
    // A child is not listed until they are on the podium, so a gain says more than the last score seen.
    const from = Number(score.dataset.gain) || last === undefined ? to - Number(score.dataset.gain) : last;
    scores.set(score.dataset.count, to);
    if (from !== to && last !== to && !reducedMotion.matches) count(score, from, to);
  }
}

/**
 * @param {HTMLElement} score
 * @param {number} from
 * @param {number} to
 */
function count(score, from, to) {
  const start = performance.now();
  const frame = () => {
    const done = Math.min((performance.now() - start) / COUNT_MS, 1);
    score.textContent = String(Math.round(from + (to - from) * done)).replace("-", "−");
    if (done < 1) requestAnimationFrame(frame);
  };
  frame();
}
