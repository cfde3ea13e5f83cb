// The server's time, so that every screen agrees whatever its own clock says.

/** @type {number | null} */
let offset = null;

/** @param {number} now in milliseconds */
export function setServerTime(now) {
  offset = now - performance.now();
}

/** Returns milliseconds since the epoch, or null until the server has been heard. */
export function serverTime() {
  return offset === null ? null : performance.now() + offset;
}
