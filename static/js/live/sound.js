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

export function chime() {
  if (!allowed) return;
  // Coming from another of Meneur's pages counts as a touch in most browsers.
  const context = wake();
  const [tone, volume, now] = [context.createOscillator(), context.createGain(), context.currentTime];
  tone.frequency.value = 880;
  volume.gain.setValueAtTime(0.4, now);
  volume.gain.exponentialRampToValueAtTime(0.001, now + 1.5);
  tone.connect(volume).connect(context.destination);
  tone.start();
  tone.stop(now + 1.5);
}
