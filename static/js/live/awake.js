// Keeps the screen on, where the browser can.

/** @type {WakeLockSentinel | undefined} */
let lock;

async function ask() {
  if (document.hidden || !navigator.wakeLock || (lock && !lock.released)) return;
  lock = await navigator.wakeLock.request("screen").catch(() => undefined);
}

export function keepAwake() {
  document.addEventListener("visibilitychange", ask);
  // WebKit grants the first request only inside a tap.
  addEventListener("click", ask);
  ask();
}
