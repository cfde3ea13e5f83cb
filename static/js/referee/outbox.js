// The referee's commands wait in order on this device, and leave it only when a view shows their receipt.
import { config, root } from "../live/page.js";
import { RETRY_MS, request, worthRetrying } from "../live/request.js";
import { notify, setOnline, withdraw } from "../live/status.js";
import { load, save } from "../live/storage.js";
import { expectView } from "../live/stream.js";
import { refuse, refuseUnpaired } from "./refusal.js";

/**
 * @typedef {{verb: string, sender: string, number: number, screen: string} & Record<string, any>} Command
 *
 * @typedef {object} Item
 * @property {Command} command
 * @property {string[]} labels what the referee tapped, to name it if it is refused
 * @property {boolean} [closes] whether the form on the page ends with it
 * @property {boolean} [tried] once it may have arrived, it never changes
 * @property {boolean} [taken]
 * @property {string} [trouble] why the server could not take it yet
 */

const KEY = `outbox of ${config.home}`;
const sender = crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {Item[]} */
export let items = load(KEY) ?? [];
/** A page that is reloaded with commands unsent has shown them, so it goes on as the same screen. */
export const screen = items.at(-1)?.command.screen ?? sender;

/** @param {Item} item */
const nameOf = ({ command }) => `${command.sender} ${command.number}`;
const known = new Set(items.map(nameOf));
let count = 0;
let retry = 0;
/** @type {Item | null} */
let flying = null;

function store() {
  // Another tab on the same game has its own items there.
  /** @type {Item[]} */
  const stored = load(KEY) ?? [];
  const kept = [...stored.filter((item) => !known.has(nameOf(item))), ...items];
  save(KEY, kept.length ? kept : null);
}

/** @param {Item[]} gone */
function remove(gone) {
  items = items.filter((item) => !gone.includes(item));
  if (flying && gone.includes(flying)) flying = null;
  for (const { trouble } of gone) if (trouble) withdraw(trouble);
  store();
}

export const unsentLabels = () => items.filter((item) => !item.taken).flatMap((item) => item.labels);

/** Drops every command that the server has not taken, and returns their labels. */
export function abandon() {
  const labels = unsentLabels();
  remove(items.filter((item) => !item.taken));
  return labels;
}

/**
 * Queues a command. Taps that are waiting together go as one.
 * @param {{verb: string} & Record<string, any>} asked
 * @param {string} label
 * @param {boolean} [closes]
 */
export function add(asked, label, closes) {
  const last = items.at(-1);
  if (asked.verb === "tap" && last?.command.verb === "tap" && last.command.sender === sender && !last.tried) {
    Object.assign(last.command.fields, asked.fields);
    if (!last.labels.includes(label)) last.labels.push(label);
  } else {
    const item = { command: { ...asked, sender, number: ++count, screen }, labels: [label], closes };
    known.add(nameOf(item));
    items.push(item);
  }
  send();
  store();
}

/**
 * Removes and returns the commands that a view shows as carried out, even if their answer was lost.
 * @param {Record<string, number>} receipts
 */
export function settle(receipts) {
  const done = items.filter(({ command, taken }) => {
    // The server keeps the receipts of recent pages only.
    return command.sender in receipts
      ? command.number <= receipts[command.sender]
      : taken && command.sender !== sender;
  });
  if (done.length) remove(done);
  send();
  return done;
}

async function send() {
  const item = items.find((each) => !each.taken);
  if (!item || flying) return;
  clearTimeout(retry);
  flying = item;
  item.tried = true;
  const answer = await request(config.commands, item.command, { "X-Form-Token": config.token });
  if (flying !== item) return;
  flying = null;
  if (worthRetrying(answer)) {
    item.trouble = answer.message || item.trouble;
    if (answer.status) notify(answer.message);
    else setOnline(false);
    retry = setTimeout(send, RETRY_MS);
  } else if (answer.status === 401) {
    refuseUnpaired(unsentLabels());
  } else if (answer.status === 403) {
    // Meneur was upgraded, or this device paired again. The reloaded page sends what is left.
    location.reload();
  } else if (answer.status === 200) {
    item.taken = true;
    expectView(() => items.includes(item));
    send();
  } else {
    // Those behind it were meant for a game that has not come about.
    refuse(answer.message, abandon());
    root.dispatchEvent(new Event("refused"));
  }
}

root.addEventListener("online", send);
