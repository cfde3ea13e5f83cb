// Starts Python, and passes it requests. An answer to a change leaves here only once the change is stored.

import { Disk, readStored } from "./disk.js";
import { CODE, interpreter } from "./interpreter.js";

const DATA = "/data";
// An unfinished game is under way until nothing has been saved for this long.
const UNDER_WAY_MS = 3 * 3600 * 1000;

// The release that a game began with sees it through, even if the browser is restarted.
function choose(latest, { release, playedAt }) {
  return release?.worker === latest.worker && Date.now() - playedAt < UNDER_WAY_MS ? release : latest;
}

export async function startPython(latest) {
  const stored = await readStored();
  const release = choose(latest, stored.index.notes);
  const { pyodide, files } = await interpreter(release);
  const { Device } = pyodide.pyimport("gm.standalone.device");
  const bytes = pyodide.runPython("lambda array: array.to_bytes()");
  const disk = new Disk(pyodide.FS, DATA);
  let device;

  function open(from) {
    disk.load(from);
    device = Device(DATA, registration.scope, `${CODE}/compiled`);
  }

  function call({ method, url, headers, body }) {
    const sent = bytes(body ?? new Uint8Array());
    const answer = device.answer(method, url, JSON.stringify(headers), sent);
    const [status, pairs, content] = answer.toJs();
    [sent, answer].forEach((proxy) => proxy.destroy());
    return { status, headers: new Headers(JSON.parse(pairs)), body: content };
  }

  async function answer(request) {
    if (!device) open(await readStored());
    const answered = call(request);
    try {
      await disk.save(() => ({ release, playedAt: device.playing() ? Date.now() : 0 }));
    } catch (error) {
      // With the storage full, games can still be read and backed up.
      if (["GET", "HEAD"].includes(request.method)) return answered;
      console.warn(error);
      // Memory is ahead of the storage: go back to what is stored.
      device.close();
      device.destroy();
      device = null;
      open(await readStored());
      return call({ ...request, headers: [...request.headers, ["X-Unstored", "1"]] });
    }
    return answered;
  }

  open(stored);
  // Once this release has run, there is no going back to the one whose parts are about to go.
  if (stored.index.notes.release?.id !== release.id) await disk.save(() => ({ release }), true).catch(console.warn);

  // One at a time, so that no window ever sees a change that is not yet stored.
  let queue = Promise.resolve();
  return { release, files, ask: (request) => (queue = queue.catch(() => {}).then(() => answer(request))) };
}
