// Brings a page its views: pushed when they can be, polled otherwise. It says so when cut off.
import { setServerTime } from "./clock.js";
import { config } from "./page.js";
import { RETRY_MS, request, SILENCE_MS } from "./request.js";
import { setOnline } from "./status.js";

/**
 * @typedef {object} View
 * @property {string} [html]
 * @property {string} [ready] for a phone, in place of a whole view: who has answered
 * @property {string} [go] another address, for a page that has nothing more to show
 * @property {string} [why]
 * @property {number} [revision]
 * @property {Record<string, number>} [receipts]
 */

export const POLL_URL = `${config.stream}&poll`;

/** @type {(view: View) => void} */
let onView;
/** @type {(status: number) => void} */
let onGone;
/** @type {EventSource | undefined} */
let source;
let streaming = false;
let retry = 0;
let watchdog = 0;

/** @param {number} now */
function heard(now) {
  setServerTime(now);
  setOnline(true);
}

function disconnect() {
  if (source) source.close();
  streaming = false;
  clearTimeout(retry);
  clearTimeout(watchdog);
}

function expectPing() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    setOnline(false);
    reconnect();
  }, SILENCE_MS);
}

// A hidden tab lets go of its stream: a browser has only six connections for a server.
function connect() {
  disconnect();
  if (document.hidden) return;
  source = new EventSource(config.stream);
  source.onmessage = (event) => onView(JSON.parse(event.data));
  source.onerror = reconnect;
  source.addEventListener("ping", (event) => {
    streaming = true;
    heard(Number(event.data));
    expectPing();
  });
  expectPing();
}

/** Polls for the view, then opens a new stream. */
export async function reconnect() {
  const pause = streaming ? 100 : RETRY_MS;
  disconnect();
  const { status, body } = await request(POLL_URL);
  // The key was renewed, the game deleted, or Meneur upgraded.
  if (status === 401 || status === 404) return onGone(status);
  if (streaming) return;
  if (status === 200) {
    heard(body.now);
    onView(body);
  } else setOnline(false);
  clearTimeout(retry);
  retry = setTimeout(connect, pause);
}

/**
 * Polls if the stream does not bring a view that the page is waiting for.
 * @param {() => boolean} stillAwaited
 */
export function expectView(stillAwaited) {
  setTimeout(() => stillAwaited() && reconnect(), streaming ? RETRY_MS : 0);
}

/**
 * @param {typeof onView} viewListener
 * @param {typeof onGone} goneListener
 */
export function openStream(viewListener, goneListener) {
  onView = viewListener;
  onGone = goneListener;
  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("pagehide", disconnect);
  addEventListener("online", connect);
  // The standalone edition answers from the device itself, with or without a network.
  if (config.networked) addEventListener("offline", () => setOnline(false));
  connect();
}
