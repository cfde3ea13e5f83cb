// Says what was not recorded, and holds the page until that has been read, even over a reload.
import { byId, config } from "../live/page.js";
import { load, save } from "../live/storage.js";
import { justChanged, markChanged } from "./steady.js";

/** @typedef {{causes: string[], lost: string[]}} Refusal */

const KEY = `refusal of ${config.home}`;
const dialog = /** @type {HTMLDialogElement} */ (byId("refusal"));
let unpaired = false;

/**
 * @param {string} id
 * @param {string} tag
 * @param {string[]} texts
 */
function fill(id, tag, texts) {
  byId(id).replaceChildren(
    ...texts.map((textContent) => Object.assign(document.createElement(tag), { textContent })),
  );
}

/** @param {Refusal} refusal */
function show({ causes, lost }) {
  fill("causes", "p", causes);
  // An erasure blanks the labels.
  const labels = lost.map((label) => label || config.anEntry);
  fill("lost", "li", labels);
  byId("losses").hidden = !lost.length;
  if (dialog.open) return;
  dialog.showModal();
  markChanged([dialog.id]);
}

/**
 * @param {string} cause
 * @param {string[]} [lost] the labels of what was tapped in vain
 */
export function refuse(cause, lost = []) {
  /** @type {Refusal} */
  const unread = load(KEY) ?? { causes: [], lost: [] };
  const refusal = { causes: [...new Set([...unread.causes, cause])], lost: [...unread.lost, ...lost] };
  save(KEY, refusal);
  show(refusal);
}

/** @param {string[]} unsent the labels of what stays on the device until it is paired again */
export function refuseUnpaired(unsent) {
  unpaired = true;
  show({ causes: [config.unpaired], lost: unsent });
}

// The finger may already have been on its way to what lay there.
byId("understood").addEventListener("click", () => justChanged(dialog) || dialog.close());
dialog.addEventListener("close", () => {
  if (unpaired) location.reload();
  else if (!dialog.open) save(KEY, null);
});

const unread = load(KEY);
if (unread) show(unread);
