// The referee's commands wait in order on this device, and leave it only when the server has answered.
"use strict";

const outbox = (() => {
  const RETRY_MS = 1500;
  const { commands, home, token } = live.root.dataset;
  const key = `outbox ${home}`;
  const sender = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const name = ({ command }) => `${command.sender} ${command.number}`;
  // An item is a command and what the page must remember about it.
  const self = { items: live.store(key) ?? [], onDone() {}, onRefused() {} };
  const known = new Set(self.items.map(name));
  let count = 0;
  let flying, retry;

  // Another tab on the same game has its own items there.
  function keep() {
    const items = [...(live.store(key) ?? []).filter((item) => !known.has(name(item))), ...self.items];
    live.store(key, items.length ? items : null);
  }

  function remove(gone) {
    self.items = self.items.filter((item) => !gone.includes(item));
    if (gone.includes(flying)) flying = null;
    keep();
  }

  self.add = (command, notes) => {
    const item = { command: { ...command, sender, number: ++count }, ...notes };
    known.add(name(item));
    self.items.push(item);
    return item;
  };

  // A command that has been tried may have arrived, so it never changes afterwards.
  self.untried = () => self.items.slice(-1).find((item) => !item.tried && item.command.sender === sender);

  // A pushed view says what the server has done, even when the answer itself is lost.
  self.settle = (receipts) => {
    const done = self.items.filter(({ command }) => command.number <= receipts[command.sender]);
    if (!done.length) return;
    remove(done);
    done.forEach(self.onDone);
    self.send();
  };

  self.send = async () => {
    const item = self.items[0];
    const ready = item && !flying;
    if (ready) [flying, item.tried] = [item, true];
    const sent = ready && live.fetch(commands, item.command, { "X-Form-Token": token }).catch(() => null);
    if (item) keep();
    if (!ready) return;
    clearTimeout(retry);
    const answer = await sent;
    if (flying !== item) return;
    flying = null;
    // A failing disk or a lapsed key is not the command's fault: it stays, for when that is mended.
    if (!answer || answer.status >= 500 || [401, 403, 429].includes(answer.status)) {
      if (answer) live.notify(answer.message);
      else live.setOnline(false);
      retry = setTimeout(self.send, RETRY_MS);
      return;
    }
    live.notify("");
    if (answer.status === 200) {
      remove([item]);
      self.onDone(item);
    } else {
      // What followed a confirm or an undo was meant for a game that has not come about.
      const dependent = item.movesOn ? self.items.slice(1).filter((later) => !later.independent) : [];
      remove([item, ...dependent]);
      self.onRefused(answer.message, dependent.length);
    }
    live.show(answer, true);
    self.send();
  };

  // Taps that the first release left unsent on this device.
  const former = `outbox ${home}/orders`;
  for (const { verb, scope, fields } of live.store(former) ?? []) if (verb === "tap") self.add({ verb, scope, fields, add: {} });
  live.store(former, null);

  live.root.addEventListener("online", self.send);
  return self;
})();
