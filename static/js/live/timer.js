// Shows the time left on the view's timer, and rings at its end.
import { serverTime } from "./clock.js";
import { all, config } from "./page.js";
import { chime } from "./sound.js";
import { announce } from "./status.js";

/** @type {number | null} */
let frozenAt = null;
/** The end of the timer that was last seen running. @type {number | null} */
let runningUntil = null;

/** @param {number | null} at when a pause that is not yet sent was tapped */
export function freezeTimer(at) {
  frozenAt = at;
}

export function tick() {
  const [timer] = all("[data-timer]");
  const now = frozenAt || serverTime();
  if (!timer || now === null) return;
  /** @type {{ends: number | null, left: number, sound: boolean}} */
  const { ends, left, sound } = JSON.parse(String(timer.dataset.timer));
  const seconds = Math.ceil(ends ? ends - now / 1000 : left);
  const shown =
    seconds > 0 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : config.timeUp;
  if (timer.textContent !== shown) timer.textContent = shown;
  /** @type {Element} */ (timer.parentNode).classList.toggle("up", seconds <= 0);
  if (seconds <= 0 && ends && runningUntil === ends) {
    announce(config.timeUp);
    if (sound) chime();
  }
  runningUntil = seconds > 0 ? ends : null;
}

setInterval(tick, 200);
