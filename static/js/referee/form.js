// The form as the referee sees it: the server's fields, with the unsent taps on top. Games' scripts import this.
import { serverTime } from "../live/clock.js";
import { all, config } from "../live/page.js";
import { notify } from "../live/status.js";
import { freezeTimer } from "../live/timer.js";
import * as outbox from "./outbox.js";
import { holds, state } from "./state.js";
import { justChanged } from "./steady.js";

/** @typedef {import("./state.js").Fields} Fields */

const CLOSING = ["confirm", "undo", "redo", "restart", "discard"];

/** @type {((fields: Fields) => void)[]} */
const painters = [];

/** @type {{log: number, revealed: boolean, field: string, value: string, before: Record<string, string | null>}[]} */
let choices = [];

/** Returns the fields, the names of those that are unsent, and whether the page must wait for a view. */
export function current() {
  const items = outbox.items.filter(({ command }) => command.aside === config.aside);
  const fields = { ...state.fields };
  /** @type {Set<string>} */
  const unsent = new Set();
  for (const { command } of items.filter((item) => item.command.verb === "tap")) {
    for (const [name, value] of Object.entries(command.fields)) {
      fields[name] = value ?? "";
      unsent.add(name);
    }
  }
  const waiting =
    outbox.items.some((item) => item.closes) || state.reshaping.some((name) => unsent.has(name));
  return { fields, unsent, waiting };
}

/**
 * Returns the fields that a control sets besides its own.
 * @param {HTMLElement} control
 * @returns {Fields}
 */
export const alsoSetBy = (control) => JSON.parse(control.dataset.also ?? "{}");

/**
 * Returns why a confirm button cannot be pressed, or an empty text.
 * @param {HTMLElement} button
 */
export function problemOf(button) {
  const { fields, unsent } = current();
  // The server has judged the fields that it holds, and no others.
  if (!unsent.size && !button.dataset.also) return state.problem;
  return holds(state.needs, { ...fields, ...alsoSetBy(button) }) ? "" : config.incomplete;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {boolean} on
 */
function flag(element, name, on) {
  if (!on) element.removeAttribute(name);
  else if (!element.hasAttribute(name)) element.setAttribute(name, "true");
}

/**
 * @param {HTMLElement} box
 * @param {string | undefined} unsentValue
 */
function fillBox(box, unsentValue) {
  const control = /** @type {HTMLInputElement | HTMLSelectElement} */ (box);
  const rendered =
    control instanceof HTMLSelectElement
      ? ([...control.options].find((option) => option.defaultSelected) ?? control.options[0]).value
      : control.defaultValue;
  if (control.value !== (unsentValue ?? rendered)) control.value = unsentValue ?? rendered;
}

export function paint() {
  const { fields, unsent, waiting } = current();
  for (const control of all("[data-field]:not([data-step])")) {
    const name = String(control.dataset.field);
    if (!(control instanceof HTMLButtonElement))
      fillBox(control, unsent.has(name) ? fields[name] : undefined);
    else if (unsent.has(name)) control.setAttribute("aria-pressed", String(fields[name] === control.value));
  }
  for (const part of all("[data-when]")) {
    const hidden = !holds(JSON.parse(String(part.dataset.when)), fields);
    if (part.hidden !== hidden) part.hidden = hidden;
  }
  for (const part of all("[data-computed]")) part.classList.toggle("outdated", unsent.size > 0);
  for (const button of all(`[data-command*='"confirm"']`))
    flag(button, "aria-disabled", problemOf(button) !== "");
  for (const button of all("#undo.nothing-recorded")) flag(button, "disabled", !lastChoice());
  document.body.classList.toggle("waiting", waiting);
  const timer = outbox.items.filter(({ command }) => command.verb.endsWith("_timer")).at(-1)?.command;
  freezeTimer(timer?.running === false ? timer.at : null);
  for (const painter of painters) painter(fields);
}

/** @param {(fields: Fields) => void} painter called at once, then after each tap and each view */
export function onPaint(painter) {
  painters.push(painter);
  painter(current().fields);
}

/**
 * Returns a control's name as a screen reader would give it, after that of its group.
 * @param {HTMLElement} control
 */
function labelOf(control) {
  const named = /** @type {Element} */ ((control.closest("label") ?? control).cloneNode(true));
  for (const part of named.querySelectorAll("[aria-hidden], [hidden], select, textarea")) part.remove();
  const name = control.getAttribute("aria-label") ?? named.textContent ?? "";
  const group = control.closest("[role=group][aria-label]")?.getAttribute("aria-label");
  return [group, name.replace(/\s+/g, " ").trim()].filter(Boolean).join(" · ");
}

/**
 * Queues a command, and returns whether the page took it.
 * @param {{verb: string, replaces?: boolean} & Record<string, any>} asked `replaces` if the form starts afresh
 * @param {HTMLElement} [control] what was tapped
 */
export function command({ replaces, ...asked }, control) {
  // Nothing is entered ahead of the server.
  const cause = current().waiting
    ? config.waiting
    : control && justChanged(control)
      ? config.justChanged
      : "";
  notify(cause);
  if (!cause) {
    const shown = { log: state.log, revision: state.revision, aside: config.aside };
    const at = asked.verb.endsWith("_timer") ? { at: serverTime() } : {};
    const label = control ? labelOf(control) : config.anEntry;
    const closes = replaces || CLOSING.includes(asked.verb);
    outbox.add({ ...asked, ...at, ...shown }, label, closes);
    if (closes) choices = [];
  }
  paint();
  return !cause;
}

/**
 * Sets fields of the form, and returns whether the page took the tap.
 * @param {Record<string, string | null>} fields null removes one
 * @param {HTMLElement} [control]
 */
export function tap(fields, control) {
  return command({ verb: "tap", fields: { ...fields } }, control);
}

/**
 * Sets a field, and any others with it, in a way that Undo takes back.
 * @param {string} field
 * @param {string} value
 * @param {Fields} also
 * @param {HTMLElement} control
 */
export function choose(field, value, also, control) {
  const { fields } = current();
  const set = { ...also, [field]: value };
  const before = Object.fromEntries(Object.keys(set).map((name) => [name, fields[name] ?? null]));
  if (tap(set, control) && (fields[field] ?? "") !== value) {
    choices.push({ log: state.log, revealed: state.revealed, field, value, before });
    paint();
  }
}

/** Returns this page's last choice that still stands, unless something has been recorded or revealed since. */
function lastChoice() {
  const { fields } = current();
  return choices
    .filter(({ log, revealed }) => log === state.log && revealed === state.revealed)
    .filter(({ field, value }) => (fields[field] ?? "") === value)
    .at(-1);
}

/** @param {HTMLElement} button takes back the last choice or, if there is none, the last thing recorded */
export function undo(button) {
  const choice = lastChoice();
  if (!choice) command({ verb: "undo" }, button);
  else if (tap(choice.before, button)) choices.splice(choices.indexOf(choice));
}
