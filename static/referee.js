// The referee's form. Taps show at once, and each command says exactly what was on the screen.
"use strict";

const referee = (() => {
  const DOUBLE_TAP_MS = 400;
  // A round that another screen replaces this close to a tap was replaced under the finger.
  const UNDER_THE_FINGER_MS = 700;
  // On good wifi the answer is there by then, and the form is redrawn once instead of twice.
  const ANSWER_MS = 40;
  const LOGGED = ["confirm", "undo", "redo"];
  const INDEPENDENT = /timer|sound|phones|free/;
  const { root, all } = live;
  const refusal = document.getElementById("refusal");
  const refusalKey = `refusal ${root.dataset.home}`;
  const drawnState = () => JSON.parse(document.getElementById("state").dataset.state);
  let state = drawnState();
  let [lastButton, pressedAt, tappedAt, replacedAt, refusedAt] = [null, ...Array(4).fill(-Infinity)];
  // When each part that must be read before it is tapped came on screen.
  const appeared = new WeakMap();
  let leaving = false;
  let ownMove = false;
  let painting;

  // Nothing more can be tapped until it has been read: the next taps were meant for a game that went on.
  function refuse(...causes) {
    const shown = [...new Set([...(live.store(refusalKey) ?? []), ...causes])];
    if (!shown.length) return;
    live.store(refusalKey, shown);
    const lines = shown.map((cause) => Object.assign(document.createElement("p"), { textContent: cause }));
    document.getElementById("causes").replaceChildren(...lines);
    if (!refusal.open) refusal.showModal();
    refusedAt = performance.now();
  }
  refusal.querySelector("button").addEventListener("click", () => {
    if (performance.now() - refusedAt > DOUBLE_TAP_MS) refusal.close();
  });
  refusal.addEventListener("close", () => refusal.open || live.store(refusalKey, null));

  // The form as the referee sees it: the server's, or the next round's, with the unsent taps on top.
  function current() {
    const moves = outbox.items.filter((item) => item.movesOn);
    const ahead = moves.length > 0;
    const seen = state.log + moves.filter(({ command }) => LOGGED.includes(command.verb)).length;
    const target = ahead ? { scope: null, attempt: 0, seen } : { scope: state.scope, attempt: state.attempt, seen };
    const fields = { ...(ahead ? state.next : state.fields) };
    const unsent = new Set();
    const mine = ({ scope, attempt, seen: then }) =>
      scope === null ? then === seen : scope === target.scope && (attempt ?? 0) === target.attempt;
    for (const { command } of outbox.items.filter((item) => item.command.verb === "tap" && mine(item.command))) {
      for (const [name, value] of Object.entries(command.fields)) fields[name] = value ?? undefined;
      for (const [name, step] of Object.entries(command.add)) fields[name] = String((Number(fields[name]) || 0) + step);
      Object.keys({ ...command.fields, ...command.add }).forEach((name) => unsent.add(name));
    }
    const waiting = moves.some((item) => !item.opensNext) || (ahead && !state.next) || state.layout.some((name) => unsent.has(name));
    return { target, fields, unsent, ahead, waiting };
  }

  function mark(element, name, on) {
    if (on) element.setAttribute(name, "true");
    else element.removeAttribute(name);
  }

  function paint() {
    clearTimeout(painting);
    painting = null;
    const { fields, unsent, ahead, waiting } = current();
    const early = ahead || unsent.size > 0;
    if (early) live.retouched();
    const local = (name) => (unsent.has(name) || (ahead && !waiting) ? (fields[name] ?? "") : undefined);
    for (const control of all(early ? "[data-field]" : "[data-field]:not(button)")) {
      const value = local(control.dataset.field);
      if (control.nodeName === "BUTTON") {
        if (value !== undefined) control.setAttribute("aria-pressed", value === control.value);
        continue;
      }
      const drawn = control.nodeName === "SELECT" ? (control.querySelector("[selected]") ?? control.options[0]).value : control.defaultValue;
      if (control.value !== (value ?? drawn)) control.value = value ?? drawn;
    }
    for (const part of all("[data-shows]")) part.textContent = local(part.dataset.shows) ?? part.textContent;
    for (const part of all("[data-needs]")) mark(part, "aria-disabled", unsent.has(part.dataset.needs));
    for (const part of all(".sheet, .confirm")) mark(part, "aria-disabled", waiting);
    for (const part of all("[data-computed]")) part.classList.toggle("outdated", early);
    const pending = new Set(outbox.items.map((item) => item.button));
    for (const button of all("button:not([data-field], [data-add], [data-repeats], .confirm)")) mark(button, "aria-busy", pending.has(identity(button)));
    const timer = outbox.items.findLast(({ command }) => command.verb.endsWith("_timer"))?.command;
    live.pausedAt = timer?.running === false ? timer.at : null;
    root.dispatchEvent(new CustomEvent("painted", { detail: fields }));
  }

  const identity = (button) => button.dataset.command ?? button.dataset.also ?? "";

  function submit() {
    outbox.send();
    painting ??= setTimeout(paint, ANSWER_MS);
  }

  function tap(set, add = {}, button = undefined) {
    const { target, fields } = current();
    const last = outbox.untried();
    const open = last?.command.verb === "tap" && Object.keys(target).every((name) => last.command[name] === target[name]);
    const item = open ? last : outbox.add({ verb: "tap", ...target, fields: {}, was: {}, add: {} });
    const { command } = item;
    item.button = button ?? item.button;
    for (const name of Object.keys({ ...set, ...add })) command.was[name] ??= fields[name] ?? "";
    for (const [name, value] of Object.entries(set)) {
      command.fields[name] = value;
      delete command.add[name];
    }
    for (const [name, step] of Object.entries(add)) command.add[name] = (command.add[name] ?? 0) + step;
    tappedAt = performance.now();
    submit();
  }

  function step({ add: name, step: by, least, most }) {
    const count = (Number(current().fields[name]) || 0) + Number(by);
    if (count >= Number(least) && count <= Number(most ?? Infinity)) tap({}, { [name]: Number(by) });
  }

  // A command that starts the form afresh says so with `replaces`.
  function command({ replaces, ...asked }, button) {
    const { target, fields, ahead } = current();
    const notes = { button, independent: INDEPENDENT.test(asked.verb) };
    notes.movesOn = replaces || [...LOGGED, "restart", "discard"].includes(asked.verb);
    notes.leaves = "aside" in root.dataset && ["confirm", "discard"].includes(asked.verb);
    if (asked.verb === "confirm") {
      Object.assign(asked, { shown: fields, entries: ahead ? 0 : state.entries });
      notes.opensNext = state.next !== null;
    }
    if (asked.verb.endsWith("_timer")) asked.at = live.now();
    outbox.add({ ...asked, ...target }, notes);
    submit();
  }

  function fieldsOf(control, value) {
    const { field, also } = control.dataset;
    return { ...JSON.parse(also ?? "{}"), ...(field && { [field]: value }) };
  }

  function blocked(control) {
    const inForm = control.closest(".sheet, .confirm") || "field" in control.dataset;
    if (inForm && performance.now() - replacedAt < UNDER_THE_FINGER_MS) return refusal.dataset.moved;
    const steady = control.closest("[data-steady]");
    if (steady && performance.now() - appeared.get(steady) < UNDER_THE_FINGER_MS) return refusal.dataset.fresh;
    return control.closest("[aria-disabled=true]") || (inForm && current().waiting) ? refusal.dataset.busy : null;
  }

  // The big button changes meaning under the finger, so it counts as one button whatever it says.
  function repeated(button, now) {
    const which = button.matches(".confirm") ? "confirm" : "field" in button.dataset || "repeats" in button.dataset ? "" : identity(button);
    const twice = which && which === lastButton && now - pressedAt < DOUBLE_TAP_MS;
    if (!twice) [lastButton, pressedAt] = [which, now];
    const { ahead, unsent, waiting } = current();
    const awaited = which === "confirm" ? waiting || (ahead && !unsent.size) : button.getAttribute("aria-busy");
    return twice || awaited;
  }

  for (const type of ["click", "beforeinput"]) addEventListener(type, () => painting && paint(), true);

  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    for (const menu of all(".menu[open]")) {
      if (!menu.contains(event.target) || event.target.closest("a, [data-closes]")) menu.open = false;
    }
    if (!button?.matches("[data-field], [data-also], [data-add], [data-command]") || repeated(button, event.timeStamp)) return;
    const cause = blocked(button);
    if (cause) refuse(cause);
    else if (button.dataset.command) command(JSON.parse(button.dataset.command), identity(button));
    else if (button.dataset.add) step(button.dataset);
    else {
      const off = "toggle" in button.dataset && button.getAttribute("aria-pressed") === "true";
      tap(fieldsOf(button, off ? button.dataset.toggle : button.value), {}, button.dataset.field ? undefined : identity(button));
    }
  });

  root.addEventListener("input", ({ target }) => {
    if (!target.dataset.field) return;
    const cause = blocked(target);
    if (!cause) return tap(fieldsOf(target, target.value));
    refuse(cause);
    paint();
  });

  addEventListener("keydown", (event) => {
    if (event.key === "Escape") for (const menu of all(".menu[open]")) menu.open = false;
  });

  outbox.onDone = (item) => {
    ownMove ||= Boolean(item.movesOn);
    if (!item.leaves || !("aside" in root.dataset)) return;
    leaving = true;
    location.replace(root.dataset.home);
  };
  outbox.onRefused = (cause, dropped) => refuse(cause, ...(dropped ? [refusal.dataset.dropped] : []));

  root.addEventListener("drawn", () => {
    const before = state;
    state = drawnState();
    outbox.settle(state.receipts);
    if (state.scope !== before.scope || state.attempt !== before.attempt) {
      if (ownMove) root.querySelector("[data-first]")?.scrollIntoView({ block: "nearest" });
      else if (performance.now() - tappedAt < UNDER_THE_FINGER_MS) refuse(refusal.dataset.moved);
      else replacedAt = performance.now();
    }
    ownMove = false;
    for (const part of all("[data-steady]")) if (!appeared.has(part)) appeared.set(part, performance.now());
    if (state.log !== before.log) document.body.dispatchEvent(new Event("logged"));
    paint();
  });

  // An answer and a pushed view can cross on the way.
  live.accepts = (view) => view.revision >= state.revision;
  live.leave = (view) => {
    outbox.settle(view.receipts);
    if (leaving || outbox.items.length) return;
    leaving = true;
    live.store(refusalKey, [...(live.store(refusalKey) ?? []), view.why]);
    location.replace(view.go);
  };
  // A page kept for Back has missed what other pages did to the outbox.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  for (const part of all("[data-steady]")) appeared.set(part, -Infinity);
  // Only when asked for: it would keep the tablet's speaker busy, and stop any music on an iPad.
  live.allowSound((target) => target.closest("#sound") || root.querySelector("#sound[aria-pressed=true]"));
  live.keepAwake();
  outbox.settle(state.receipts);
  ownMove = false;
  refuse();
  outbox.send();
  paint();
  // For a game's own script, whose controls get the same care as the others.
  const guarded = (act) => (control, ...details) => (blocked(control) ? refuse(blocked(control)) : act(...details));
  return { tap, command, current, guarded, refuse };
})();
