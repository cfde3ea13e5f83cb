// Keeps the screen on where the browser can, and otherwise shows templates/parts/auto-lock.html.

// Before iOS 18.4, an app on the home screen is granted a lock that does nothing.
const UNRELIABLE = "standalone" in navigator && Boolean(navigator.standalone);

/** @type {WakeLockSentinel | undefined} */
let lock;

const held = () => Boolean(lock && !lock.released);
const advise = () => document.documentElement.classList.toggle("may-lock", UNRELIABLE || !held());

async function ask() {
  if (document.hidden || held()) return;
  if (navigator.wakeLock) lock = await navigator.wakeLock.request("screen").catch(() => lock);
  if (lock) lock.onrelease = advise;
  advise();
}

export function keepAwake() {
  // Hiding the page releases the lock.
  document.addEventListener("visibilitychange", ask);
  // WebKit grants a page's first request only inside a tap.
  addEventListener("click", ask, true);
  ask();
}
