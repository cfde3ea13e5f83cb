// A round of the dictionary game on the referee's page: which pane shows, even before the server has a tap.
import { all, root } from "../live/page.js";
import { onPaint } from "../referee/form.js";
import { paintCards } from "./dico/cards.js";
import { readRound } from "./dico/round.js";
import { paintVotes } from "./dico/votes.js";

let lastPane = "";

onPaint((fields) => {
  const round = readRound(fields);
  if (!round) return;
  const panes = all("[data-pane]");
  const shownWith = (/** @type {HTMLElement} */ part, /** @type {string} */ name) =>
    String(part.dataset.pane).split(" ").includes(name);
  const pane = panes.some((part) => shownWith(part, fields.panel)) ? fields.panel : round.step;
  for (const part of panes) part.hidden = !shownWith(part, pane);
  if (pane !== lastPane) root.querySelector(".sheet")?.scrollTo(0, 0);
  lastPane = pane;

  const reached = Math.max(["vote", "card", "moves"].indexOf(round.step), 0);
  all("#round-steps li").forEach((pill, index) => {
    pill.className = index < reached ? "past" : index === reached ? "now" : "";
  });
  for (const finder of all("#finders button"))
    finder.hidden = finder.dataset.field === `found.${fields.holder}`;
  paintVotes(round);
  paintCards(fields);
});
