// Starts Python, and passes it requests. An answer to a change leaves here only once the change is stored.

import { Disk, isFull, readStored } from "./disk.js";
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
  // Whether memory holds a change that could not be stored.
  let ahead = false;

  function open(from) {
    device?.close();
    device?.destroy();
    disk.load(from);
    device = Device(DATA, registration.scope, `${CODE}/compiled`);
    ahead = false;
  }

  function call({ method, url, headers, body }) {
    const sent = bytes(body ?? new Uint8Array());
    const answer = device.answer(method, url, JSON.stringify(headers), sent);
    const [status, pairs, content] = answer.toJs();
    [sent, answer].forEach((proxy) => proxy.destroy());
    return { status, headers: new Headers(JSON.parse(pairs)), body: content };
  }

  function refuse(request, error) {
    console.warn(error);
    return call({ ...request, headers: [...request.headers, ["X-Unstored", isFull(error) ? "full" : "failed"]] });
  }

  async function answer(request) {
    if (ahead) {
      const stored = await readStored().catch((error) => ({ error }));
      if (!stored.files) return refuse(request, stored.error);
      open(stored);
    }
    const answered = call(request);
    try {
      await disk.save(() => ({ release, playedAt: device.playing() ? Date.now() : 0 }));
    } catch (error) {
      // With the storage full, games can still be read and backed up.
      if (["GET", "HEAD"].includes(request.method)) return answered;
      ahead = true;
      return refuse(request, error);
    }
    return answered;
  }

  open(stored);
  // Once this release has run, there is no going back to the one whose parts are about to go.
  if (stored.index.notes.release?.id !== release.id) await disk.save(() => ({ release }), true).catch(console.warn);

  // One at a time, so that no window ever sees a change that is not yet stored. After a crash, all fail.
  let queue = Promise.resolve();
  return { release, files, ask: (request) => (queue = queue.then(() => answer(request))) };
}
