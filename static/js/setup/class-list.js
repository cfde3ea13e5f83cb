/** The dialog that reads a pasted or imported class list. Games round one table have none. */

import { one } from "./dom.js";

const dialog = /** @type {HTMLDialogElement | null} */ (document.getElementById("import"));

/** @param {string} [pasted] */
export function open(pasted) {
  if (!dialog) return;
  dialog.showModal();
  if (!pasted) return;
  const box = one(dialog, "textarea", HTMLTextAreaElement);
  box.value = pasted;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @typedef {{rows: (number | null)[], removed: number[]}} Changes each name's row, if it has one, and the rows to empty */

/** @param {(names: string[], changes: Changes) => void} use */
export function onNames(use) {
  dialog?.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.id !== "use-names") return;
    dialog.close();
    const { names, ...changes } = JSON.parse(button.value);
    use(names, changes);
  });
}

// Surnames and birth dates stay in the page no longer than needed.
dialog?.addEventListener("close", () => one(dialog, ".import", HTMLFormElement).reset());
