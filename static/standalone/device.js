// On every page of the standalone edition: keeps the worker awake, and tells the home page where things stand.
"use strict";

(async () => {
  // Browsers stop a worker after 30 idle seconds, and the next tap would then wait for Python.
  const AWAKE_MS = 15_000;
  const home = document.currentScript.dataset.url;
  const status = () => fetch(`${home}worker-status`).then((response) => response.json()).catch(() => ({}));
  const wake = () => document.hidden || status();
  setInterval(wake, AWAKE_MS);
  document.addEventListener("visibilitychange", wake);
  try {
    // For the start page, which has no Python to ask.
    localStorage.setItem("language", document.documentElement.lang);
  } catch {}

  const notes = document.getElementById("device");
  if (!notes) return;
  const show = (name, shown) => (document.getElementById(`note-${name}`).hidden = !shown);
  show("install", !(navigator.standalone || matchMedia("(display-mode: standalone)").matches));
  // Firefox asks the user, who may never answer.
  const persist = async () => {
    show("fragile", !(await navigator.storage?.persisted?.()));
    show("fragile", !(await navigator.storage?.persist?.()));
  };
  persist();

  const registration = await navigator.serviceWorker.ready;
  const tell = async () => show("update", registration.waiting || (await status()).outdated);
  const follow = () => registration.installing?.addEventListener("statechange", tell);
  registration.addEventListener("updatefound", follow);
  follow();
  tell();
  registration.update().catch(() => {});
})();
