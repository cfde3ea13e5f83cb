// Takes up what an earlier release left unsent on this device.
import { config } from "../live/page.js";
import { load, save } from "../live/storage.js";
import { current, tap } from "./form.js";
import { refuse } from "./refusal.js";
import { state } from "./state.js";

/** Enters the taps that were for the form on the page. Nothing is confirmed or undone unseen. */
export function takeUpEarlierTaps() {
  const keys = [`outbox ${config.home}/orders`, `outbox ${config.home}`];
  const commands = keys.flatMap((key) => load(key) ?? []).map((item) => item.command ?? item);
  // They go as one tap, since the page takes none behind a tap that needs a new view.
  /** @type {Record<string, string | null>} */
  const taps = {};
  for (const { verb, scope, fields, add = {}, sender, number } of commands) {
    if (number <= state.receipts[sender]) continue;
    if (verb === "tap" && scope === state.scope) {
      const now = { ...current().fields, ...taps, ...fields };
      const counts = Object.keys(add).map((name) => [name, String((Number(now[name]) || 0) + add[name])]);
      Object.assign(taps, fields, Object.fromEntries(counts));
    } else refuse(config.upgraded);
  }
  if (Object.keys(taps).length) tap(taps);
  for (const key of keys) save(key, null);
}
