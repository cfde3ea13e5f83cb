// The referee's taps show at once, wait in order on this device, and leave it only when the server has them.
"use strict";

(() => {
  const DOUBLE_TAP_MS = 400;
  const PATIENCE_MS = 1000;
  const { root, all } = live;
  const storageKey = `outbox ${root.dataset.orders}`;
  const frame = () => document.getElementById("frame").dataset;
  // After these the form is another one, so nothing can be tapped into it until the server has answered.
  const REPLACING = ["confirm", "undo", "redo", "restart", "discard"];
  let outbox = [];
  let held = [];
  let sending = false;
  let retry;
  let movedOnAt = -Infinity;

  try {
    outbox = JSON.parse(localStorage.getItem(storageKey)) || [];
  } catch {}

  function keep() {
    try {
      if (outbox.length) localStorage.setItem(storageKey, JSON.stringify(outbox));
      else localStorage.removeItem(storageKey);
    } catch {}
  }

  const waiting = () => outbox.some((order) => REPLACING.includes(order.verb));
  const unsent = () => Object.assign({}, ...outbox.filter((o) => o.scope === frame().scope).map((o) => o.fields));

  function paint() {
    const fields = unsent();
    for (const control of all("[data-field]")) {
      const value = fields[control.dataset.field];
      if (control.nodeName === "BUTTON") {
        if (value !== undefined) control.setAttribute("aria-pressed", value === control.value);
      } else if (control.nodeName === "SELECT") {
        control.value = value ?? (control.querySelector("[selected]") || control.options[0]).value;
      } else if (control !== document.activeElement) {
        control.value = value ?? control.defaultValue;
      }
    }
    for (const part of all(".sheet, .confirm")) {
      if (waiting()) part.setAttribute("aria-disabled", "true");
      else part.removeAttribute("aria-disabled");
    }
  }

  function queue(verb, details) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    outbox.push({ id, verb, scope: frame().scope, version: Number(frame().version), ...details });
  }

  function turnDown() {
    held = [];
    live.notify(root.dataset.busy);
    paint();
  }

  // A tap that beats the server's answer is meant for the next form, and is made again on that one.
  function hold(button) {
    const { field } = (button.dataset.step ? button.parentNode.querySelector("input") : button).dataset;
    if (!field) return;
    const again = () => {
      const controls = all("[data-field]").filter((control) => control.dataset.field === field);
      const twin = button.dataset.step
        ? controls[0]?.parentNode.querySelector(`[data-step="${button.dataset.step}"]`)
        : controls.find((control) => control.value === button.value);
      twin?.click();
    };
    held.push(again);
    setTimeout(() => held.includes(again) && turnDown(), PATIENCE_MS);
  }

  function tap(fields) {
    if (waiting()) return turnDown();
    const known = { ...JSON.parse(frame().fields), ...unsent() };
    // An order that has been tried may have arrived, so it never changes afterwards.
    const last = outbox[outbox.length - 1];
    if (last?.verb !== "tap" || last.tried || last.scope !== frame().scope) queue("tap", { fields: {}, was: {} });
    const order = outbox[outbox.length - 1];
    for (const [name, value] of Object.entries(fields)) {
      order.was[name] ??= known[name] ?? "";
      order.fields[name] = value;
    }
    submit();
  }

  function submit() {
    live.notify("");
    send();
    keep();
    paint();
  }

  async function send() {
    if (sending || !outbox.length) return;
    sending = true;
    clearTimeout(retry);
    const order = outbox[0];
    order.tried = true;
    const answer = await live.fetch(root.dataset.orders, order, { "X-Form-Token": root.dataset.token }).catch(() => null);
    sending = false;
    // A failing disk or a lapsed key is not the order's fault: it stays, for when that is mended.
    if (!answer || answer.status >= 500 || [401, 403, 429].includes(answer.status)) {
      if (answer) live.notify(answer.message);
      else live.setOnline(false);
      order.stalled = true;
      retry = setTimeout(send, 1500);
      return;
    }
    outbox.shift();
    if (answer.status === 200 && answer.version === order.version + 1 && order.verb !== "tap") {
      for (const later of outbox) if (later.version === order.version) later.version = answer.version;
    }
    keep();
    if (answer.message || order.stalled) live.notify(answer.message);
    if (answer.go && answer.message) return setTimeout(() => location.replace(answer.go), 3000);
    live.show(answer);
    paint();
    // Where the page is taller than the screen, the moves to make must not be left out of sight.
    if (order.verb === "confirm" && !answer.message) root.querySelector(".story")?.scrollIntoView({ block: "nearest" });
    if (!waiting()) for (const again of held.splice(0)) again();
    send();
  }

  function fieldsOf(control, value) {
    const { field, also } = control.dataset;
    return { ...JSON.parse(also || "{}"), ...(field && { [field]: value }) };
  }

  function step(button) {
    const input = button.parentNode.querySelector("input");
    const value = Math.max((parseInt(input.value, 10) || 0) + Number(button.dataset.step), input.dataset.least);
    input.value = value;
    tap(fieldsOf(input, String(value)));
  }

  function command(button) {
    const verb = button.dataset.order;
    // Several undos in a row are meant; anything else on top of an unanswered one is not.
    const chained = ["undo", "redo"].includes(verb) && !outbox.some((order) => order.verb === "confirm");
    if (waiting() && REPLACING.includes(verb) && !chained) return;
    queue(verb, { value: button.value });
    submit();
  }

  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    for (const menu of all(".menu[open]")) {
      if (!menu.contains(event.target) || button?.hasAttribute("data-closes")) menu.open = false;
    }
    if (!button || button.form) return;
    // The big button changes meaning under the finger, so the second half of a double tap must not reach it.
    if (button.matches(".confirm")) {
      if (event.timeStamp - movedOnAt < DOUBLE_TAP_MS) return;
      movedOnAt = event.timeStamp;
    } else {
      movedOnAt = -Infinity;
    }
    if (button.dataset.order) command(button);
    else if (waiting()) hold(button);
    else if (button.dataset.step) step(button);
    else {
      const off = button.hasAttribute("data-toggle") && button.getAttribute("aria-pressed") === "true";
      tap(fieldsOf(button, off ? "" : button.value));
    }
  });

  root.addEventListener("input", ({ target }) => target.dataset.field && tap(fieldsOf(target, target.value)));
  root.addEventListener("drawn", paint);
  root.addEventListener("online", send);
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") for (const menu of all(".menu[open]")) menu.open = false;
  });

  // An answer and a pushed view can cross on the way.
  live.accepts = (view) => Number(view.getElementById("frame").dataset.revision) >= Number(frame().revision);
  live.mayLeave = () => !outbox.length;
  live.allowSound();
  live.keepAwake();
  paint();
  send();
})();
