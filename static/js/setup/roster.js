/** The name chips. A row's fields are its whole state, and rows never change places. */

import { all, form, one } from "./dom.js";

export class Row {
  /** @param {HTMLLIElement} element */
  constructor(element) {
    this.element = element;
    this.nameBox = one(element, "[name=name]", HTMLInputElement);
    this.seatBox = one(element, "[name=seat]", HTMLInputElement);
    this.absentBox = one(element, "[name=absent]", HTMLInputElement);
    this.colourBox = element.querySelector("select");
  }

  get name() {
    return this.nameBox.value.trim();
  }

  get present() {
    return this.name !== "" && !this.absentBox.checked;
  }

  get seat() {
    return Number(this.seatBox.value);
  }
}

const list = () => one(form, "#roster", HTMLUListElement);
const rows = () => all("#roster > li", HTMLLIElement).map((element) => new Row(element));

export const oneTable = () => list().classList.contains("one-table");

/** Returns those who play, in seat order. */
export function players() {
  return rows()
    .filter((row) => row.present)
    .sort((a, b) => a.seat - b.seat);
}

/**
 * Returns a text that is equal for two spellings of one name. The server has the last word on that.
 * @param {string} name
 */
function nameKey(name) {
  return name
    .replace(/[’‘ʼ`´]/g, "'")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, "");
}

/** Returns the rows whose name is also another row's. */
export function namesakes() {
  const named = rows().filter((row) => row.name);
  const keys = named.map((row) => nameKey(row.name));
  return named.filter((_, at) => keys.indexOf(keys[at]) !== keys.lastIndexOf(keys[at]));
}

/**
 * Gives the row the next seat, and its own colour unless a player already has it.
 * @param {Row} row
 */
function seat(row) {
  const seated = players();
  const taken = seated.map((other) => other.colourBox?.value);
  const colour = row.colourBox;
  if (colour && (!colour.value || taken.includes(colour.value))) {
    const usual = rows().map((other) => other.colourBox?.value);
    const free = [...colour.options]
      .map(({ value }) => value)
      .filter((each) => each && !taken.includes(each));
    colour.value = free.find((each) => !usual.includes(each)) ?? free[0] ?? colour.options[1].value;
  }
  if (oneTable()) row.seatBox.value = String((seated.at(-1)?.seat ?? 0) + 1);
  row.absentBox.checked = false;
}

/** @param {Row} row */
export function toggle(row) {
  if (row.present) row.absentBox.checked = true;
  else seat(row);
}

export function seatAsLastTime() {
  const lastSeat = (/** @type {Row} */ row) => Number(row.element.dataset.lastSeat ?? 0);
  for (const row of rows()) row.absentBox.checked = true;
  for (const row of rows().sort((a, b) => lastSeat(a) - lastSeat(b))) if (lastSeat(row)) seat(row);
}

/** @param {string} name */
function append(name) {
  const blank = one(one(form, "#new-row", HTMLTemplateElement).content, "li", HTMLLIElement);
  const row = new Row(document.importNode(blank, true));
  row.nameBox.value = name;
  row.absentBox.value = String(rows().length);
  list().append(row.element);
  return row;
}

/**
 * Seats someone whose name was typed: the waiting chip of that name, or else a new one.
 * @param {string} name
 */
export function add(name) {
  seat(rows().find((row) => !row.present && nameKey(row.name) === nameKey(name)) ?? append(name));
}

/**
 * Marks a whole list as present, in the rows that its preview found for it.
 * @param {string[]} names
 * @param {import("./class-list.js").Changes} changes
 */
export function addList(names, changes) {
  const known = rows();
  for (const at of changes.removed) known[at].nameBox.value = "";
  names.forEach((name, at) => {
    const place = changes.rows[at];
    const row = place === null ? append(name) : known[place];
    row.nameBox.value = name;
    if (!row.present) seat(row);
  });
}

/**
 * Keeps the colour just chosen for a row, and finds another for the player who had it.
 * @param {Row} row
 */
export function freeColour(row) {
  if (!row.present) return;
  const same = (/** @type {Row} */ other) => other.colourBox?.value === row.colourBox?.value;
  for (const other of players().filter((each) => each.element !== row.element && same(each))) {
    const place = other.seatBox.value;
    other.absentBox.checked = true;
    seat(other);
    other.seatBox.value = place;
  }
}

export function toggleEditing() {
  list().classList.toggle("editing");
}

/** Makes the chips show what their fields hold. */
export function paint() {
  const seated = players().map((row) => row.element);
  const marked = namesakes().map((row) => row.element);
  for (const { element, name, present, nameBox, colourBox } of rows()) {
    const namesake = marked.includes(element);
    element.className = `c-${colourBox?.value ?? "green"}${name ? "" : " blank"}${namesake ? " namesake" : ""}`;
    nameBox.setAttribute("aria-invalid", String(namesake));
    one(element, ".name-chip", HTMLElement).setAttribute("aria-pressed", String(present));
    one(element, "bdi", HTMLElement).textContent = name;
    if (colourBox)
      one(element, ".pawn", HTMLElement).textContent = present ? String(seated.indexOf(element) + 1) : "";
  }
  one(form, "#head-count", HTMLElement).textContent = String(seated.length);
  one(form, "#edit-names", HTMLElement).setAttribute("aria-expanded", String(list().matches(".editing")));
}
