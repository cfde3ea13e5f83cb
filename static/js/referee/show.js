// The show on the referee's page: its two buttons, and its sounds.
import { closest, root } from "../live/page.js";
import { onBeat, skip } from "../live/show.js";
import { play } from "../live/sound.js";

/** Each note is its pitch in hertz, then when it starts and how long it lasts, in seconds. */
const TUNES = /** @type {Record<string, [OscillatorType, ...number[][]]>} */ ({
  slip: ["sine", [392, 0, 0.15], [523, 0.1, 0.25]],
  stamp: ["square", [196, 0, 0.15], [131, 0.14, 0.4]],
  fanfare: ["triangle", [523, 0, 0.2], [659, 0.12, 0.2], [784, 0.24, 0.2], [1047, 0.36, 0.9]],
  steps: ["sine", [523, 0.3, 0.15], [587, 0.45, 0.15], [659, 0.6, 0.15], [784, 0.75, 0.3]],
  hex: ["triangle", [740, 0, 0.2], [698, 0.12, 0.2], [523, 0.24, 0.6]],
  curse: ["sawtooth", [147, 0, 0.5], [139, 0.4, 0.5], [98, 0.8, 1.4], [104, 0.8, 1.4]],
});

onBeat((beat, sound) => {
  const next = JSON.stringify({ verb: "move_show", beat: beat + 1 });
  document.getElementById("next-beat")?.setAttribute("data-command", next);
  if (sound) play(...TUNES[sound]);
});
root.addEventListener("click", (event) => closest(event, "#skip-show") && skip());
