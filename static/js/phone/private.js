// What this seat alone may see. It is fetched on demand, and goes with the step or when the phone is put away.
import { all, closest, config, root } from "../live/page.js";
import { request } from "../live/request.js";
import { notify } from "../live/status.js";
import { onRender } from "../live/view.js";

/** @type {{html: string, step: string | undefined} | null} */
let shown = null;

function paint() {
  const [asker] = all("#see-private");
  if (shown?.step !== asker?.closest("[data-round]")?.id) shown = null;
  asker?.setAttribute("aria-expanded", String(shown !== null));
  if (asker?.nextElementSibling) asker.nextElementSibling.innerHTML = shown?.html ?? "";
}

root.addEventListener("click", async (event) => {
  const asker = closest(event, "#see-private");
  if (!asker) return;
  if (shown) shown = null;
  else {
    const step = asker.closest("[data-round]")?.id;
    const { status, body, message } = await request(String(asker.dataset.url));
    notify(status ? message : config.unreachable);
    if (body.part) shown = { html: body.part, step };
  }
  paint();
});
document.addEventListener("visibilitychange", () => {
  shown = null;
  paint();
});
onRender(paint);
