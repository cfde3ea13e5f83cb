// Sounds made in the browser. A page is silent unless it has called `allowSound`.

/** @type {AudioContext | undefined} */
let audio;
let allowed = false;

function wake() {
  // Or an iPad in silent mode stays silent.
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = "playback";
  audio = audio || new AudioContext();
  audio.resume();
  return audio;
}

/**
 * Lets this page ring. Browsers allow that only once it has been touched.
 * @param {(event: Event) => boolean} [wanted] whether a tap should start the speaker
 */
export function allowSound(wanted = () => true) {
  allowed = true;
  addEventListener("click", (event) => wanted(event) && wake());
}

/**
 * @param {OscillatorType} wave
 * @param {number[][]} notes each a pitch in hertz, then its start and its length in seconds
 */
export function play(wave, ...notes) {
  if (!allowed) return;
  // Coming from another of Meneur's pages counts as a touch in most browsers.
  const context = wake();
  for (const [pitch, delay, length] of notes) {
    const [tone, volume, start] = [
      context.createOscillator(),
      context.createGain(),
      context.currentTime + delay,
    ];
    tone.type = wave;
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(["sine", "triangle"].includes(wave) ? 0.4 : 0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

export const chime = () => play("sine", [880, 0, 1.5]);
