// After each erasure, takes every name out of what this browser has kept, since it is not told which one went.
// It comes before the page's other scripts, which read that storage.

const erasure = String(document.querySelector("[data-erasure]")?.getAttribute("data-erasure"));
const SEEN = "erasure seen";

/** @param {string[] | undefined} labels */
const blanked = (labels) => labels?.map(() => "");

/**
 * Returns a stored text without its names, or null if nothing of it is left. Unsent taps stay.
 * @param {string} key
 * @param {string} text
 */
function withoutNames(key, text) {
  // htmx keeps the last address, and that of Results or of a club's plan can hold names.
  if (key.startsWith("set-up ") || key.startsWith("htmx-")) return null;
  if (key.startsWith("refusal of ")) {
    const lost = blanked(JSON.parse(text).lost);
    return lost?.length ? JSON.stringify({ causes: [], lost }) : null;
  }
  if (!key.startsWith("outbox ")) return text;
  return JSON.stringify(JSON.parse(text), (name, value) => {
    if (name === "labels") return blanked(value);
    return name === "fields" ? { ...value, name: undefined, members: undefined } : value;
  });
}

for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
  try {
    const storage = window[area];
    if (storage.getItem(SEEN) === erasure) continue;
    for (const [key, text] of Object.entries(storage)) {
      const kept = withoutNames(key, text);
      if (kept === null) storage.removeItem(key);
      else storage.setItem(key, kept);
    }
    storage.setItem(SEEN, erasure);
  } catch {
    // A browser that refuses storage has kept nothing.
  }
}
