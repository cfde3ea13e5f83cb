// The messages that lie outside the rendered view, in templates/parts/live.html.
import { all, byId, config, root } from "./page.js";

/** @param {string} message empty to hide the last one */
export function notify(message) {
  byId("notice-text").textContent = message;
  byId("notice").hidden = !message;
}
byId("notice").addEventListener("click", () => notify(""));

/** @param {string} message one that no longer holds, to hide if it is still shown */
export function withdraw(message) {
  if (byId("notice-text").textContent === message) notify("");
}

/** @param {boolean} online */
export function setOnline(online) {
  if (online && !byId("offline").hidden) withdraw(config.unreachable);
  document.body.classList.toggle("online", online);
  byId("offline").hidden = online;
  if (online) root.dispatchEvent(new Event("online"));
}

/** @param {string} text for a screen reader */
export function announce(text) {
  byId("announce").textContent = text;
}

const announceable = () =>
  all("[data-announce]")
    .filter((part) => !part.closest("[hidden]"))
    .map((part) => (part.textContent || "").replace(/\s+/g, " ").trim());
let announced = announceable();

/** Reads out the parts marked `data-announce` that have changed, unless a show is yet to tell them. */
export function announceNews() {
  if (!byId("show").hidden) return;
  const now = announceable();
  const news = now.filter((text) => !announced.includes(text));
  if (news.length) announce(news.join(" "));
  announced = now;
}
