// Keeps a page in step with the server: pushed when it can be, polled otherwise, and honest when cut off.
// Old TVs load this file, so it keeps to ES2019 without optional chaining.
"use strict";

const live = (() => {
  const SILENCE_MS = 7000;
  const RETRY_MS = 1500;
  // As in gm/web/http/parts.py.
  const CUT = "<!--part-->";
  const root = document.getElementById("live");
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...root.querySelectorAll(selector)];
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const self = { root, all, calm, accepts: () => true, leave: (view) => location.replace(view.go), streaming: false };
  let source, retry, watchdog, clockOffset, audio;
  // The view that the page came with, which the first stream need not send again.
  const first = { html: root.innerHTML, digest: root.dataset.shown };
  let shown = first;

  // Browsers can refuse storage, and everything still works without it.
  self.store = (key, value) => {
    try {
      if (value === undefined) return JSON.parse(localStorage.getItem(key));
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
    } catch {}
    return null;
  };

  self.notify = (message) => {
    byId("notice").firstChild.textContent = message || "";
    byId("notice").hidden = !message;
  };
  self.unsent = byId("notice").dataset.unsent;
  byId("notice").addEventListener("click", () => self.notify(""));

  self.setOnline = (online) => {
    document.body.classList.toggle("online", online);
    byId("offline").hidden = online;
    if (online) root.dispatchEvent(new Event("online"));
  };

  // A patch gives each piece of a view as its text, or as its place in the view that we had.
  function whole(view, former) {
    const had = view.patch && former.html.split(CUT);
    return had ? { ...view, html: view.patch.map((piece) => (typeof piece === "number" ? had[piece] : piece)).join(CUT) } : view;
  }

  self.fetch = async (url, body, headers) => {
    const former = shown;
    const abort = new AbortController();
    const timeout = setTimeout(() => abort.abort(), SILENCE_MS);
    try {
      const response = await fetch(url, {
        method: body ? "POST" : "GET",
        body: body && JSON.stringify(body),
        headers: {
          Accept: "application/json",
          ...(body && { "Content-Type": "application/json" }),
          ...(former.digest && { "X-Shown": former.digest }),
          ...headers,
        },
        cache: "no-store",
        signal: abort.signal,
      });
      const answer = whole(await response.json(), former);
      return { ...answer, status: response.status, message: answer.message || (answer.error || {}).message };
    } finally {
      clearTimeout(timeout);
    }
  };

  const announced = () => all("[data-announce]").map((part) => part.textContent.replace(/\s+/g, " ").trim());
  let said = announced();
  function announce() {
    const now = announced();
    const news = now.filter((text) => !said.includes(text));
    if (news.length) byId("announce").textContent = news.join(" ");
    said = now;
  }

  // Measured between redraws and from each piece's own board or list, so that neither a redraw waits for a
  // layout nor a scroll looks like a move.
  let places = new Map();
  function slide() {
    const before = places;
    places = new Map();
    for (const piece of all("[data-slide]").filter((piece) => piece.offsetWidth)) {
      const [box, frame] = [piece, piece.closest("[role=group], ol")].map((part) => part.getBoundingClientRect());
      const [from, to] = [before.get(piece.dataset.slide), { x: box.left - frame.left, y: box.top - frame.top, width: frame.width }];
      const moving = piece.sliding && piece.sliding.playState === "running";
      places.set(piece.dataset.slide, moving ? from : to);
      if (moving || !from || from.width !== to.width || Math.hypot(from.x - to.x, from.y - to.y) < 12) continue;
      const start = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
      piece.sliding = piece.animate({ transform: [start, "none"] }, { duration: 700, easing: "ease-in-out" });
    }
  }
  if (!calm.matches) addEventListener("load", slide);

  const isBox = (element) => ["INPUT", "TEXTAREA", "SELECT"].includes(element.nodeName);
  const callbacks = {
    beforeNodeMorphed: (node, wanted) => !node.isEqualNode(wanted),
    // A fold stays as its user left it, and a page's own script decides what its boxes hold.
    beforeAttributeUpdated: (name, element) => name !== "open" && name !== "style" && !(name === "value" && isBox(element)),
  };
  self.parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
  function merge(node, wanted, morphStyle) {
    const values = new Map([...wanted.querySelectorAll("input[id]")].map((box) => [box.id, box.defaultValue]));
    Idiomorph.morph(node, morphStyle === "innerHTML" ? [...wanted.childNodes] : wanted, { morphStyle, callbacks });
    values.forEach((value, id) => byId(id).defaultValue === value || (byId(id).defaultValue = value));
  }

  // The comment that opens each piece, by its place.
  function cuts() {
    const [found, comments] = [[null], document.createTreeWalker(root, NodeFilter.SHOW_COMMENT)];
    while (comments.nextNode()) found.push(comments.currentNode);
    return found;
  }

  function elementsAfter(cut) {
    const elements = [];
    for (let node = cut.nextSibling; node.nodeType !== Node.COMMENT_NODE; node = node.nextSibling) {
      if (node.nodeType === Node.ELEMENT_NODE) elements.push(node);
    }
    return elements;
  }

  // What has nothing to tap or to read out has no state to keep, and is quicker replaced than merged.
  const STATEFUL = "a, button, input, select, textarea, details, [tabindex], [role=status]";
  const stateful = (element) => element.matches(STATEFUL) || element.querySelector(STATEFUL);
  function renew(element, wanted) {
    if (element.isEqualNode(wanted)) return;
    if (stateful(element)) merge(element, wanted, "outerHTML");
    else element.replaceWith(wanted);
  }

  // The pieces that the page holds, unless a script has altered it.
  let pieces = first.html.split(CUT);
  self.retouched = () => (pieces = []);

  function drawnInParts(wanted) {
    const changed = [...wanted.keys()].filter((place) => wanted[place] !== pieces[place]);
    if (wanted.length !== pieces.length || changed.some((place) => place % 2 === 0)) return false;
    const opening = cuts();
    for (const place of changed) {
      // A closed fold is drawn when it opens.
      if (opening[place].parentNode.matches("details:not([open])")) continue;
      const [held, elements] = [elementsAfter(opening[place]), [...self.parse(wanted[place]).children]];
      if (held.length === elements.length) held.forEach((element, index) => renew(element, elements[index]));
      else if (held.some(stateful)) return false;
      else {
        held.forEach((element) => element.remove());
        opening[place].after(...elements);
      }
      pieces[place] = wanted[place];
    }
    return true;
  }
  root.addEventListener("toggle", () => pieces.length && self.draw(shown.html), true);

  self.draw = (html) => {
    const wanted = html.split(CUT);
    if (drawnInParts(wanted)) return;
    merge(root, self.parse(html), "innerHTML");
    pieces = wanted;
  };

  self.show = (view, again) => {
    if (view.go) return self.leave(view);
    if (!view.html || (view.html === shown.html && !again)) return;
    if (view !== shown && !self.accepts(view)) return again && self.show(shown, true);
    shown = view;
    self.draw(view.html);
    root.dispatchEvent(new Event("drawn"));
    tick();
    setTimeout(announce);
    if (!calm.matches) requestAnimationFrame(slide);
  };

  self.now = () => (clockOffset === undefined ? null : performance.now() + clockOffset);

  // Timers run on the server's clock, whatever this device's says.
  let running, rings;
  function tick() {
    const timer = root.querySelector("[role=timer]");
    if (!timer || clockOffset === undefined) return;
    const { ends, left, done, sound } = timer.dataset;
    const seconds = Math.ceil(ends ? (ends - (self.pausedAt || self.now())) / 1000 : left);
    timer.textContent = seconds > 0 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : done;
    timer.parentNode.classList.toggle("up", seconds <= 0);
    if (seconds <= 0 && running === ends) {
      byId("announce").textContent = done;
      if (sound !== undefined && rings) chime();
    }
    running = seconds > 0 && ends ? ends : undefined;
  }
  setInterval(tick, 200);

  // Browsers allow sound only once the page has been touched.
  function wakeSound() {
    // Or an iPad in silent mode stays silent.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    audio = audio || new AudioContext();
    audio.resume();
  }
  self.allowSound = (wanted = () => true) => {
    rings = true;
    addEventListener("click", ({ target }) => wanted(target) && wakeSound());
  };
  function chime() {
    // Coming from another of Meneur's pages counts as a touch in most browsers.
    wakeSound();
    const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
    tone.frequency.value = 880;
    volume.gain.setValueAtTime(0.4, now);
    volume.gain.exponentialRampToValueAtTime(0.001, now + 1.5);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(now + 1.5);
  }

  self.keepAwake = () => {
    const ask = () => document.hidden || (navigator.wakeLock && navigator.wakeLock.request("screen").catch(() => {}));
    document.addEventListener("visibilitychange", ask);
    ask();
  };

  function heard(serverTime) {
    clockOffset = serverTime - performance.now();
    tick();
    self.setOnline(true);
  }

  function disconnect() {
    if (source) source.close();
    self.streaming = false;
    clearTimeout(retry);
    clearTimeout(watchdog);
  }

  function expectPing() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      self.setOnline(false);
      poll();
    }, SILENCE_MS);
  }

  // A hidden tab lets go of its stream: a browser has only six connections for a server.
  function connect() {
    disconnect();
    if (document.hidden) return;
    const url = new URL(root.dataset.stream, location);
    let streamed = shown;
    if (shown === first) url.searchParams.set("shown", first.digest);
    url.searchParams.set("patches", "");
    source = new EventSource(url);
    source.onmessage = (event) => self.show((streamed = whole(JSON.parse(event.data), streamed)));
    source.onerror = poll;
    source.addEventListener("ping", (event) => {
      self.streaming = true;
      heard(Number(event.data));
      expectPing();
    });
    expectPing();
  }

  async function poll() {
    const pause = self.streaming ? 100 : RETRY_MS;
    disconnect();
    const url = new URL(root.dataset.stream, location);
    url.searchParams.set("poll", "");
    try {
      const view = await self.fetch(url);
      if ([401, 404].includes(view.status)) return location.reload();
      if (view.status !== 200) throw new Error(view.message);
      if (!self.streaming) self.show(view);
      heard(view.now);
    } catch {
      if (!self.streaming) self.setOnline(false);
    }
    if (!self.streaming) retry = setTimeout(connect, pause);
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", connect);
  addEventListener("pagehide", disconnect);
  addEventListener("online", connect);
  addEventListener("offline", () => self.setOnline(false));
  return self;
})();
