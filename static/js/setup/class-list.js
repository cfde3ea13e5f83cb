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

/** @param {(names: string[]) => void} use */
export function onNames(use) {
  dialog?.addEventListener("click", ({ target }) => {
    const names = target instanceof Element && target.closest("[data-names]")?.getAttribute("data-names");
    if (!names) return;
    dialog.close();
    use(JSON.parse(names));
  });
}

// Surnames and birth dates stay in the page no longer than needed.
dialog?.addEventListener("close", () => one(dialog, ".import", HTMLFormElement).reset());
