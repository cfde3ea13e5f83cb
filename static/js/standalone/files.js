// Hands a file to the share sheet. On an iOS home screen, a download would open a preview with no way back.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Whether an address gives a file to save. The worker's main.js has the same rule.
 * @param {string} address
 */
export function isFile(address) {
  const { pathname, searchParams } = new URL(address);
  return /\.(csv|json|zip)$/.test(pathname) || searchParams.has("download");
}

/** @param {"loading" | "ready" | "failed"} state */
function show(state) {
  for (const name of ["loading", "ready", "failed"]) byId(`file-${name}`).hidden = name !== state;
}

/** @param {string} cause */
function fail(cause) {
  byId("file-cause").textContent = cause;
  show("failed");
}

/** @type {AbortController | undefined} */
let fetching;

/**
 * Fetches a file, and shows the button that saves it: the sheet opens only straight after a tap.
 * @param {string} address
 * @param {FormData} [body]
 */
export async function offer(address, body) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("file"));
  fetching = new AbortController();
  dialog.onclose = () => dialog.open || fetching?.abort();
  byId("file-close").onclick = () => dialog.close();
  show("loading");
  dialog.showModal();
  try {
    // As a browser asks, so that a file which shows dealt cards is preceded by its question.
    const headers = { Accept: "text/html" };
    const method = body ? "POST" : "GET";
    const response = await fetch(address, { method, body, headers, signal: fetching.signal });
    if (!response.ok) {
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      return fail(page.querySelector(".error")?.textContent ?? "");
    }
    const name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
    if (!name) return location.assign(response.url);
    const content = await response.blob();
    const files = [new File([content], name, { type: content.type.split(";")[0] })];
    byId("file-name").textContent = name;
    byId("file-save").onclick = () =>
      navigator.share({ files }).then(
        () => dialog.close(),
        // The user closed the sheet, or tapped twice.
        (error) => ["AbortError", "InvalidStateError"].includes(error.name) || fail(""),
      );
    show("ready");
  } catch {
    fail("");
  }
}
