/** Brings a list's preview into view, except while someone types the list or adjusts its reading. */

document.addEventListener("htmx:afterSettle", (event) => {
  const { target, requestConfig } = /** @type {CustomEvent} */ (event).detail;
  const cause = requestConfig?.triggeringEvent;
  if (!target.matches(".import .read") || !cause) return;
  const typing = cause instanceof InputEvent && cause.inputType !== "insertFromPaste";
  const adjusting = cause.type === "change" && cause.target.type !== "file";
  if (!typing && !adjusting && !target.querySelector("[autofocus]")) target.scrollIntoView();
});
