// The referee's page.
import { keepAwake } from "../live/awake.js";
import { merge } from "../live/merge.js";
import { all, closest, config, root } from "../live/page.js";
import { playShow } from "../live/show.js";
import { allowSound } from "../live/sound.js";
import { follow, onRender } from "../live/view.js";
import "./controls.js";
import { paint } from "./form.js";
import "./links.js";
import * as outbox from "./outbox.js";
import "./panels.js";
import { refuse, refuseUnpaired } from "./refusal.js";
import "./show.js";
import { renewState, state } from "./state.js";
import { noteChanges } from "./steady.js";
import { takeUpEarlierTaps } from "./upgrade.js";

let lastView = root.innerHTML;
let leaving = false;

function goHome() {
  leaving = true;
  location.replace(config.home);
}

/**
 * Settles the outbox, and returns whether the form on the page was closed from here.
 * @param {Record<string, number>} receipts
 */
function settle(receipts) {
  const closing = outbox
    .settle(receipts)
    .filter((item) => item.closes && item.command.aside === config.aside);
  if (config.aside && closing.some(({ command }) => ["confirm", "discard"].includes(command.verb))) goHome();
  return closing.length > 0;
}

onRender(() => {
  const before = renewState();
  const closedHere = settle(state.receipts);
  // Only as it happens: a finished game that is opened later stays open.
  if (state.next && !before.next && !leaving) location.assign(state.next);
  const { screen, revision } = state.author;
  const logged = state.log !== before.log;
  noteChanges(!closedHere && (logged || (screen !== outbox.screen && revision > before.revision)));
  if (logged) document.body.dispatchEvent(new Event("logged"));
  paint();
});

// The tablet that asks for the rematch goes where its form leads.
root.addEventListener("submit", () => {
  leaving = true;
});

// The refused taps were painted over the view, which has to be merged again.
root.addEventListener("refused", () => {
  merge(lastView);
  playShow();
  paint();
});

follow({
  render(html) {
    lastView = html;
    merge(html);
  },
  // A polled view and a pushed one can cross on the way.
  accepts: (view) => Number(view.revision) >= state.revision,
  onLeave(view) {
    settle(view.receipts ?? {});
    if (leaving) return;
    refuse(String(view.why), outbox.abandon());
    goHome();
  },
  onGone(status) {
    if (status === 401 && outbox.unsentLabels().length) refuseUnpaired(outbox.unsentLabels());
    else location.reload();
  },
});

// A page kept for Back has missed what other pages did to the outbox.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// Only when asked for: it would keep the tablet's speaker busy, and stop any music on an iPad.
allowSound((event) =>
  all("#sound, #show_sound").some(
    (on) => on.matches("[aria-pressed=true]") || on === closest(event, "button"),
  ),
);
keepAwake();
outbox.settle(state.receipts);
takeUpEarlierTaps();
paint();
