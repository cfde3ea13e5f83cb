// Pawns and ranks marked `data-slide` glide from where the last view had them.
import { all, reducedMotion } from "./page.js";

const SHORTEST_PX = 12;

/** @type {Map<string | undefined, {x: number, y: number, width: number}>} */
let places = new Map();
/** @type {WeakMap<Element, Animation>} */
const glides = new WeakMap();

export function slide() {
  if (reducedMotion.matches) return;
  const before = places;
  places = new Map();
  for (const piece of all("[data-slide]")) {
    const box = piece.getBoundingClientRect();
    if (!box.width) continue;
    // From the piece's own board or list, so that a scroll does not look like a move.
    const frame = (piece.closest("[role=group], ol") || document.body).getBoundingClientRect();
    const from = before.get(piece.dataset.slide);
    const to = { x: box.left - frame.left, y: box.top - frame.top, width: frame.width };
    const glide = glides.get(piece);
    const gliding = glide && glide.playState === "running";
    places.set(piece.dataset.slide, gliding && from ? from : to);
    if (gliding || !from || from.width !== to.width) continue;
    if (Math.hypot(from.x - to.x, from.y - to.y) < SHORTEST_PX) continue;
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
    glides.set(
      piece,
      piece.animate({ transform: [start, "none"] }, { duration: 700, easing: "ease-in-out" }),
    );
  }
}

addEventListener("load", slide);
