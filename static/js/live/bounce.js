// A second tap on one spot is a bounce of the finger, whatever has come under it since, even another page.
import { load, save } from "./storage.js";

export const BOUNCE_MS = 400;
const FINGER_PX = 24;

/** @type {Element | null} */
let lastControl = null;

/** @param {MouseEvent} event */
function dropBounce(event) {
  const control = event.target instanceof Element ? event.target.closest("button, a, summary") : null;
  if (!control || control.hasAttribute("data-repeats")) return;
  // The tap's own time, since a busy page hears of it late.
  const tap = { at: performance.timeOrigin + event.timeStamp, x: event.clientX, y: event.clientY };
  const last = load("last tap", "sessionStorage");
  const soon = last && Math.abs(tap.at - last.at) < BOUNCE_MS;
  // A key press has no place.
  if (
    soon &&
    (event.detail ? Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER_PX : control === lastControl)
  ) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  lastControl = control;
  save("last tap", tap, "sessionStorage");
}

addEventListener("click", dropBounce, true);
