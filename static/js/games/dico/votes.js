// Vote pawns: whose turn it is, where each has landed, and the taps that move them.
import { all, byId, closest, root } from "../../live/page.js";
import { choose, current, tap } from "../../referee/form.js";
import { readRound } from "./round.js";

/** @param {string} selector */
const buttons = (selector) => /** @type {HTMLButtonElement[]} */ (all(selector));
/** @param {Element | null} part */
const copy = (part) => /** @type {HTMLElement} */ (part?.cloneNode(true));

/**
 * Replaces the children only if they differ, so that a pawn under the finger or the focus stays.
 * @param {Element} parent
 * @param {Element[]} children
 */
function fill(parent, children) {
  if (parent.innerHTML !== children.map((child) => child.outerHTML).join(""))
    parent.replaceChildren(...children);
}

/** @param {import("./round.js").Round} round */
export function paintVotes({ players, votes, voter, barred }) {
  const voters = buttons("#voters .voter");
  if (!voters.length) return;
  const asked = voter === undefined ? players.length : players.indexOf(voter);
  all(".asked .question").forEach((question, index) => {
    question.classList.toggle("later", index !== asked);
  });
  byId("votes-cast").textContent = String(votes.size);

  const tally = [];
  for (const target of buttons("#targets .target")) {
    const landed = voters.filter(
      ({ value }) => value !== target.value && votes.get(value) === (target.value || value),
    );
    target.disabled = voter === undefined || (target.value !== "" && barred(voter, target.value));
    fill(
      target.children[1],
      landed.map((button) => copy(button.firstElementChild)),
    );
    if (landed.length) tally.push(tallyOf(target, landed));
  }
  fill(byId("tally"), tally);
  for (const button of voters) {
    button.classList.toggle("voted", votes.has(button.value));
    button.setAttribute("aria-pressed", String(button.value === voter));
  }
}

/**
 * Returns a target's name, followed by the pawns before it.
 * @param {HTMLElement} target
 * @param {HTMLElement[]} voters
 */
function tallyOf(target, voters) {
  const name = document.createElement("b");
  name.textContent = (target.querySelector(".who") ?? target.children[0]).textContent;
  const pawns = voters.map(copy);
  for (const pawn of pawns) {
    pawn.className = "voter";
    pawn.removeAttribute("aria-pressed");
  }
  const group = document.createElement("p");
  group.append(name, ...pawns);
  return group;
}

root.addEventListener("click", (event) => {
  const button = /** @type {HTMLButtonElement | null} */ (closest(event, ".target, .voter"));
  const voter = readRound(current().fields)?.voter;
  if (button?.matches(".voter")) tap({ voter: button.value, panel: "" }, button);
  else if (button && voter) choose(`vote.${voter}`, button.value || voter, { voter: "" }, button);
});
