// Merges a view into the page, keeping the focus, the caret, open folds and scroll positions.
import { parse, root } from "./page.js";

const BOXES = ["INPUT", "TEXTAREA", "SELECT"];

/** @type {MorphOptions["callbacks"]} */
const callbacks = {
  beforeNodeMorphed: (node, wanted) => !node.isEqualNode(wanted),
  // A fold stays as its user left it, and a page's own script decides what its boxes hold.
  beforeAttributeUpdated: (name, element) =>
    name !== "open" && name !== "style" && !(name === "value" && BOXES.includes(element.nodeName)),
};

/** @param {string} html */
export function merge(html) {
  const wanted = parse(html);
  const inputs = /** @type {HTMLInputElement[]} */ ([...wanted.querySelectorAll("input[id]")]);
  const values = inputs.map((input) => [input.id, input.defaultValue]);
  Idiomorph.morph(root, [...wanted.childNodes], { morphStyle: "innerHTML", callbacks });
  for (const [id, value] of values) {
    const input = /** @type {HTMLInputElement} */ (document.getElementById(id));
    if (input.defaultValue !== value) input.defaultValue = value;
  }
}
