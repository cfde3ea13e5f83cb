// Plays the view's show (templates/show/) by the server's clock, so that every screen is on the same beat.
import { serverTime } from "./clock.js";
import { config, reducedMotion } from "./page.js";
import { announce, announceNews } from "./status.js";

/** A phone keeps just behind the TV, whose view may have come more slowly. */
const LAG_MS = document.body.classList.contains("phone") ? 300 : 0;

/** @type {((beat: number, sound: string) => void)[]} */
const listeners = [];
/** The show's start and the beat that was last brought up. */
let last = "";
let skipped = 0;
let timer = 0;
const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href: config.showStyles });
/** Parts that have made their move. @type {WeakSet<Element>} */
const moved = new WeakSet();

/** @param {(typeof listeners)[0]} listener called while a show lasts, with a sound only as its beat begins */
export function onBeat(listener) {
  listeners.push(listener);
}

/** @returns {[HTMLElement, {start: number, heldAt: number | null, seconds: number[], sounds: string[]} | null]} */
function read() {
  const show = /** @type {HTMLElement} */ (document.getElementById("show"));
  return [show, JSON.parse(show.dataset.show || "null")];
}

function loadStyles() {
  if (!styles.isConnected) document.head.append(styles);
}

/** Ends the show on this page at once, without waiting for the server. */
export function skip() {
  const [, timing] = read();
  if (timing) skipped = timing.start;
  playShow();
}

/** Returns what a screen reader is told. @param {Node} node @returns {string} */
function spoken(node) {
  if (!(node instanceof Element)) return node.textContent || "";
  if (node.hasAttribute("aria-hidden")) return "";
  return node.getAttribute("aria-label") || [...node.childNodes].map(spoken).join(" ");
}

/**
 * @param {HTMLElement} beat
 * @param {number} share how much of it has gone by
 */
function cue(beat, share) {
  for (const part of beat.querySelectorAll("[data-at]")) {
    const due = share >= Number(part.getAttribute("data-at"));
    const way = part.getAttribute("data-way");
    part.classList.toggle("due", due);
    if (!due) moved.delete(part);
    if (!due || !way || moved.has(part) || reducedMotion.matches) continue;
    moved.add(part);
    const transform = [...way.split(" ").map((offset) => `translate(${offset})`), "translate(0%,0%)"];
    part.animate({ transform }, { duration: 650, easing: "ease-in-out" });
  }
}

export function playShow() {
  clearTimeout(timer);
  const [show, timing] = read();
  const now = timing && timing.heldAt ? timing.heldAt * 1000 : serverTime();
  let [index, seconds] = [0, 0];
  if (timing && timing.start === skipped) index = Infinity;
  // Until the server is heard, the show hides the page and shows no beat.
  else if (timing && now === null) index = -1;
  else if (timing && now) {
    seconds = Math.max(now - LAG_MS - timing.start * 1000, 0) / 1000;
    while (seconds >= timing.seconds[index]) seconds -= timing.seconds[index++];
  }
  const running = timing !== null && index < timing.seconds.length;
  const beats = /** @type {HTMLElement[]} */ ([...show.querySelectorAll(".beat")]);
  const uncovering = !show.hidden && index >= beats.length;
  show.hidden = index >= beats.length;
  beats.forEach((beat, number) => {
    beat.hidden = number !== index;
  });
  document.body.classList.toggle("showing", running);
  if (uncovering) setTimeout(announceNews);
  if (!timing || !running) return;
  loadStyles();
  timer = setTimeout(playShow, 50);
  if (index < 0) return;
  if (beats[index]) cue(beats[index], seconds / timing.seconds[index]);
  const begins = last !== `${timing.start} ${index}`;
  last = `${timing.start} ${index}`;
  if (begins && beats[index]) announce(spoken(beats[index]).replace(/\s+/g, " ").trim());
  for (const listener of listeners) listener(index, (begins && timing.sounds[index]) || "");
}

playShow();
// A first load does not wait for the show's styles, and the first show finds them there.
setTimeout(loadStyles, 3000);
