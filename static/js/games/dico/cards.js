// Noting the real cards: colours painted on the board, and boxes that grow with their text.
import { all, closest, root } from "../../live/page.js";
import { current, tap } from "../../referee/form.js";

/** @param {import("./round.js").Fields} fields */
export function paintCards(fields) {
  for (const square of all("[data-square]")) {
    const colour = fields[`colour.${square.dataset.square}`];
    if (colour !== undefined)
      square.className = square.className.replace(/card-\w+/, `card-${colour || "plain"}`);
    square.classList.toggle("looked-at", square.dataset.square === fields.look);
  }
  for (const box of all(".pane:not([hidden]) .card textarea")) {
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  }
}

root.addEventListener("click", (event) => {
  const square = closest(event, "[data-square]:not(.gone)");
  if (!square) return;
  const at = String(square.dataset.square);
  const { brush } = current().fields;
  tap(brush ? { [`colour.${at}`]: brush === "plain" ? "" : brush } : { look: at }, square);
});

// A side of a card is one line: Enter puts the keyboard away.
root.addEventListener("keydown", (event) => {
  const box = closest(event, ".card textarea");
  if (event.key !== "Enter" || !box) return;
  event.preventDefault();
  box.blur();
});

// Each card once had a page, whose address now leads here.
const [, linked] = location.hash.match(/^#card=(\d+,\d)$/) ?? [];
if (linked && document.getElementById("round")) {
  history.replaceState(null, "", location.pathname);
  tap({ panel: "cards", look: linked });
}
