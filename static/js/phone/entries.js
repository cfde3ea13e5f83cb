// A player's own entries. Each stays on the phone, and is sent again, until the server has answered.
import { all, closest, config, root } from "../live/page.js";
import { RETRY_MS, request, worthRetrying } from "../live/request.js";
import { notify, setOnline } from "../live/status.js";
import { load, save } from "../live/storage.js";
import { expectView, reconnect } from "../live/stream.js";
import { onRender } from "../live/view.js";

/** @typedef {{field: string, value: string, round: string | undefined}} Entry */

const PRESENCE_MS = 5000;
const TYPED = `unsent ${location.pathname}`;
const WAITING = `entry ${location.pathname}`;

const round = () => all("[data-round]")[0]?.dataset.round;
const textBox = () => /** @type {HTMLTextAreaElement | undefined} */ (all("[data-entry=text] textarea")[0]);

/** What is in the box and not yet on the server. @type {{round: string | undefined, text: string} | null} */
let typed = load(TYPED);
/** The latest entry, until it is answered: a changed mind replaces it. @type {Entry | null} */
let waiting = load(WAITING);
/** The entry that was taken, until a view shows it. @type {Entry | null} */
let taken = null;
/** The last text that the server took. The view that follows may no longer have a box. */
let accepted = "";
let hadBox = false;
let sending = false;
let views = 0;

/** @param {string | null} text */
function keepTyped(text) {
  typed = text === null ? null : { round: round(), text };
  save(TYPED, typed);
}

// “Received” shows only while the page holds what was received, and nothing newer is on its way.
function paint() {
  const box = textBox();
  const mine = typed && typed.round === round() ? typed.text : undefined;
  if (box && mine === box.defaultValue) keepTyped(null);
  if (box && box.value !== (mine ?? box.defaultValue)) box.value = mine ?? box.defaultValue;
  if (!box && typed?.text === accepted) keepTyped(null);
  if (hadBox && !box && mine && typed && !waiting) notify(config.textTooLate);
  // The writing is open again, so it is not too late after all.
  if (box && !hadBox && !waiting) notify("");
  hadBox = Boolean(box);
  const entry = waiting ?? taken;
  for (const button of entry && entry.round === round() ? all(`button[data-entry=${entry.field}]`) : []) {
    button.setAttribute("aria-pressed", String(button.getAttribute("value") === entry?.value));
  }
  for (const received of all("#received"))
    received.hidden = Boolean(entry || box?.value !== box?.defaultValue);
}

async function send() {
  const [entry, before] = [waiting, views];
  if (!entry || sending) return;
  sending = true;
  const answer = await request(config.entries, entry);
  sending = false;
  if (worthRetrying(answer)) {
    if (!answer.status) setOnline(false);
    notify(answer.message || config.willSend);
    setTimeout(send, RETRY_MS);
    return;
  }
  if (waiting !== entry) return send();
  waiting = null;
  save(WAITING, null);
  notify(answer.message);
  if (answer.status !== 200) reconnect();
  else if (entry.field === "text") accepted = entry.value;
  taken = answer.status === 200 && views === before ? entry : null;
  expectView(() => taken === entry);
  paint();
}

/**
 * @param {string} field
 * @param {string} value
 */
function enter(field, value) {
  waiting = { field, value, round: round() };
  save(WAITING, waiting);
  notify("");
  paint();
  send();
}

root.addEventListener("click", (event) => {
  const button = closest(event, "button[data-entry]");
  if (button) enter(String(button.dataset.entry), String(button.getAttribute("value")));
});
root.addEventListener("input", ({ target }) => {
  const box = textBox();
  if (!box || target !== box) return;
  keepTyped(box.value);
  paint();
});
root.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  enter(String(form.dataset.entry), textBox()?.value ?? String(new FormData(form).get("name")));
});
root.addEventListener("online", send);
onRender(() => {
  views++;
  taken = null;
  paint();
});

// Tells the referee that this seat's phone is awake.
setInterval(() => !document.hidden && round() && request(location.pathname), PRESENCE_MS);
paint();
send();
