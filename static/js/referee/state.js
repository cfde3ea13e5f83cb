// What the view on the page says of the game.
import { byId } from "../live/page.js";

/**
 * @typedef {Record<string, string>} Fields
 * @typedef {Record<string, boolean | string | string[]>[]} Condition as `Condition` in gm/rules/form.py
 *
 * @typedef {object} State
 * @property {string} scope
 * @property {number} log how many changes the record has had
 * @property {number} revision
 * @property {{screen: string, revision: number}} author of the form's last change
 * @property {Record<string, number>} receipts the number of each page's last command
 * @property {Fields} fields
 * @property {string[]} reshaping the fields that decide which controls there are
 * @property {boolean} revealed whether every screen has the outcome, as of a turned card
 * @property {Condition} needs
 * @property {string} problem why the form cannot be confirmed
 * @property {string} next the address of the game that the table has gone on to
 */

/** @returns {State} */
const read = () => JSON.parse(String(byId("state").dataset.state));

export let state = read();

/** Takes the state of the view that has just been rendered, and returns the one before. */
export function renewState() {
  const before = state;
  state = read();
  return before;
}

/**
 * Tests a condition as `Form.holds` does on the server.
 * @param {Condition} condition
 * @param {Fields} fields
 */
export function holds(condition, fields) {
  return condition.every((clause) =>
    Object.entries(clause).some(([name, wanted]) => {
      const value = fields[name] ?? "";
      return typeof wanted === "boolean" ? Boolean(value) === wanted : [wanted].flat().includes(value);
    }),
  );
}
