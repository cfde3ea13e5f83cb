// Pyodide, with a release's files in place and the libraries imported.
// The first start keeps a copy of its memory at that point, which halves every later one.
//
// An upgrade of Pyodide must recheck what it does not promise to keep:
// - the options `_makeSnapshot` and `_loadSnapshot`, and `makeMemorySnapshot()`;
// - that it takes `createPyodideModule`, and gets the files in `PARTS` with the global `fetch`;
// - its modules that use garbage collection, and how it does without them (webkit.js);
// - the nodes of Emscripten's file system (disk.js).

// First, since Pyodide compiles one of those modules as it is imported.
import "./webkit.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { cacheOf, fetchBundle, fetchPart } from "./parts.js";

export const CODE = "/meneur";
const SNAPSHOT = "snapshot";
const PARTS = { "pyodide.asm.wasm": "engine", "python_stdlib.zip": "library" };

async function load(release, options) {
  // Pyodide would wait for ever on a part that it cannot get.
  const parts = Object.fromEntries(await Promise.all(Object.entries(PARTS).map(async ([file, name]) => [file, await fetchPart(release, name)])));
  // It fetches them itself, and a worker's own requests go straight to the network.
  const network = self.fetch;
  self.fetch = async (url, ...rest) => parts[String(url).split("/").pop()] ?? network(url, ...rest);
  try {
    return await loadPyodide({ indexURL: registration.scope, lockFileContents: release.lock, createPyodideModule, ...options });
  } finally {
    self.fetch = network;
  }
}

function mount({ FS }, files) {
  const folders = new Set();
  for (const [path, bytes] of files) {
    const folder = `${CODE}/${path}`.replace(/\/[^/]*$/, "");
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(`${CODE}/${path}`, bytes, { canOwn: true });
  }
}

export async function interpreter(release) {
  const cache = await cacheOf(release);
  const snapshot = await cache.match(SNAPSHOT);
  try {
    const [pyodide, ...bundles] = await Promise.all([
      load(release, snapshot ? { _loadSnapshot: snapshot.arrayBuffer() } : { _makeSnapshot: true }),
      fetchBundle(release, "packages"),
      fetchBundle(release, "meneur"),
    ]);
    const files = new Map(bundles.flatMap((bundle) => [...bundle]));
    mount(pyodide, files);
    if (snapshot) pyodide.runPython("import random; random.seed()");
    else {
      pyodide.runPython(`import sys; sys.path.insert(0, "${CODE}"); import gm.standalone.libraries`);
      // With no room for it, starts are only slower.
      cache.put(SNAPSHOT, new Response(pyodide.makeMemorySnapshot())).catch(() => {});
    }
    return { pyodide, files };
  } catch (error) {
    if (!(snapshot && (await cache.delete(SNAPSHOT)))) throw error;
    return interpreter(release);
  }
}
