// A TV that shows its code asks where to go, until the referee has entered it.
import { request } from "../live/request.js";

const ASK_MS = 1000;
const { url } = /** @type {HTMLElement} */ (document.getElementById("waiting")).dataset;

async function ask() {
  const { body } = await request(String(url));
  if (body.go) location.replace(body.go);
  else setTimeout(ask, ASK_MS);
}

ask();
