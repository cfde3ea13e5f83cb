// The service worker: it stands where the server would, for every window under its folder.
// A new one waits until all those windows are closed, which is the browser's own rule.

import { fetchBundle, fetchPart, fetchRelease, keepOnly } from "./parts.js";
import { startPython } from "./python.js";
import { refreshStreams, stream } from "./streams.js";

const { scope } = registration;
const TYPES = {
  css: "text/css; charset=utf-8",
  html: "text/html; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  png: "image/png",
  svg: "image/svg+xml",
  woff2: "font/woff2",
  webmanifest: "application/manifest+json",
};

// Pyodide waits for ever when its engine cannot be set up, as for lack of memory.
const START_MS = 120_000;

// Whether an address gives a file to save. js/standalone/files.js has the same rule.
const isFile = ({ pathname, searchParams }) => /\.(csv|json|zip)$/.test(pathname) || searchParams.has("download");

const file = (name, bytes) => new Response(bytes, { headers: { "Content-Type": TYPES[name.split(".").pop()] ?? "" } });

export function serve(latest) {
  let starting, python;
  // For live pages, and for the start page, which the worker does not control yet.
  const news = new BroadcastChannel(scope);

  async function start() {
    news.postMessage({ starting: true });
    const late = new Promise((_, reject) => setTimeout(reject, START_MS, new Error("Python took too long to start.")));
    python = await Promise.race([startPython(latest), late]);
    keepOnly(latest, python.release);
    return python;
  }

  function started() {
    return (starting ??= start().catch((error) => {
      starting = null;
      throw error;
    }));
  }

  async function ask(request) {
    const asked = await started();
    return asked.ask(request).catch((error) => {
      // Python does not survive a crash: the next request starts another from what is stored.
      if (python === asked) starting = python = null;
      throw error;
    });
  }

  async function install() {
    await fetchRelease(latest, (progress) => news.postMessage({ progress }));
    if (WebAssembly.validate(await (await fetchPart(latest, "engine")).arrayBuffer())) return;
    news.postMessage({ tooOld: true });
    throw new Error("This browser cannot run Python.");
  }

  const page = async (name) => file(name, (await fetchBundle(latest, "pages")).get(name));

  // The start page with the cause in it, where the browser would show an error page with no way out.
  async function failurePage(error) {
    console.error(error);
    const cause = String(error).trim().split("\n").pop().replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    const html = await (await page("index.html")).text();
    return file("index.html", html.replace("<code>", () => `<code>${cause}`));
  }

  async function status() {
    try {
      const { release } = await started();
      return new Response(JSON.stringify({ outdated: release.id !== latest.id }));
    } catch (error) {
      console.error(error);
      return new Response(String(error), { status: 503 });
    }
  }

  async function pass(event) {
    const { method, mode, headers } = event.request;
    const request = {
      method,
      url: event.request.url.split("#")[0],
      headers: [...headers].filter(([name]) => !["accept-language", "sec-fetch-mode"].includes(name)),
      body: method === "GET" ? null : new Uint8Array(await event.request.arrayBuffer()),
    };
    // A worker is not always shown these two.
    request.headers.push(["Accept-Language", headers.get("Accept-Language") ?? navigator.languages.join()], ["Sec-Fetch-Mode", mode]);
    const answer = await ask(request);
    // After the answer has left, since whoever tapped is waiting for it.
    if (method !== "GET") event.waitUntil(new Promise((later) => setTimeout(later)).then(refreshStreams));
    if (!answer.body) return stream(event, request, ask);
    if (answer.status >= 301 && answer.headers.has("Location")) {
      return Response.redirect(new URL(answer.headers.get("Location"), request.url), answer.status);
    }
    return new Response(answer.body.length ? answer.body : null, answer);
  }

  function respond(event) {
    const { url, mode, method } = event.request;
    const path = url.slice(scope.length).split(/[?#]/)[0];
    const name = path.split("/").pop();
    if (name === "index.html" || name === "404.html") return Response.redirect(scope);
    if (path === "worker-status") return status();
    // At any depth, since the start page stands in for deeper ones.
    if (latest.pages.includes(name)) return page(name);
    // After `static/` comes the release's stamp.
    const asset = path.replace(/^static\/\w+\//, "static/");
    if (path.startsWith("static/") && python?.files.has(asset)) return file(asset, python.files.get(asset));
    if (mode !== "navigate") return pass(event);
    // Something on screen at once, but not for a download: the page that asked for it would never be replaced.
    if (!python && method === "GET" && !isFile(new URL(url))) return page("index.html");
    return pass(event).catch(failurePage);
  }

  addEventListener("install", (event) => event.waitUntil(install()));
  addEventListener("activate", (event) => event.waitUntil(clients.claim()));
  addEventListener("fetch", (event) => event.request.url.startsWith(scope) && event.respondWith(respond(event)));
}
