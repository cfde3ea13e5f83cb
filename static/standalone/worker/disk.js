// Python's data folder, mirrored in IndexedDB. A save is one strict transaction of the blocks that changed,
// so the browser holds the folder as it was either before a request or after it.

const BLOCK = 4096;
// A block's key is `[file, number]`. The index has each file's size, the count of saves, the last one's id, and the worker's notes.
const [STORE, INDEX] = ["folder", "index"];

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const opening = indexedDB.open(`meneur ${new URL(registration.scope).pathname}`, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const opened = await result(opening);
  opened.onversionchange = () => opened.close();
  return opened;
}

let connection;
// Gives `work` a transaction's store. iOS closes connections in the background, before a transaction or
// in the middle of one, so what fails is tried once more on a new connection.
async function withStore(mode, work) {
  async function attempt() {
    connection ??= await connect();
    return work(connection.transaction(STORE, mode, { durability: "strict" }).objectStore(STORE));
  }
  try {
    return await attempt();
  } catch (error) {
    if (isFull(error)) throw error;
    connection?.close();
    connection = null;
    return attempt();
  }
}

export const isFull = (error) => error?.name === "QuotaExceededError";

const blocksOf = (name, from = 0) => IDBKeyRange.bound([name, from], [name, Infinity]);

export const readStored = () => withStore("readonly", read);

async function read(store) {
  const index = (await result(store.get(INDEX))) ?? { saves: 0, sizes: {}, notes: {} };
  const files = new Map();
  for (const [name, size] of Object.entries(index.sizes)) {
    const bytes = new Uint8Array(size);
    (await result(store.getAll(blocksOf(name)))).forEach((block, number) => bytes.set(block, number * BLOCK));
    files.set(name, bytes);
  }
  return { index, files };
}

export class Disk {
  #fs;
  #folder;
  #index;
  // By Emscripten's node: the name that a file is stored under, and its blocks written since.
  #stored = new WeakMap();
  #written = new WeakMap();

  constructor(fs, path) {
    fs.mkdir(path);
    const folder = fs.lookupPath(path).node;
    const { mknod } = folder.node_ops;
    // From its birth, since an open file keeps the operations that it was opened with.
    folder.node_ops = { ...folder.node_ops, mknod: (...details) => this.#watch(mknod(...details)) };
    [this.#fs, this.#folder] = [fs, folder];
  }

  // Replaces whatever the folder holds with what `readStored` gave.
  load({ index, files }) {
    const path = this.#fs.getPath(this.#folder);
    for (const [name] of this.#nodes()) this.#fs.unlink(`${path}/${name}`);
    for (const [name, bytes] of files) this.#fs.writeFile(`${path}/${name}`, bytes, { canOwn: true });
    this.#settle(index);
  }

  #settle(index) {
    this.#index = index;
    for (const [name, node] of this.#nodes()) {
      this.#stored.set(node, name);
      this.#written.get(node).clear();
    }
  }

  #nodes() {
    return Object.entries(this.#folder.contents).filter(([, node]) => this.#fs.isFile(node.mode));
  }

  #mark(node, from, to) {
    for (let number = Math.floor(from / BLOCK); number * BLOCK < to; number++) this.#written.get(node).add(number);
  }

  #watch(node) {
    if (!this.#fs.isFile(node.mode)) return node;
    const { write } = node.stream_ops;
    const { setattr } = node.node_ops;
    this.#written.set(node, new Set());
    node.stream_ops = {
      ...node.stream_ops,
      write: (stream, buffer, offset, length, position, canOwn) => {
        this.#mark(node, Math.min(position, node.usedBytes), position + length);
        return write(stream, buffer, offset, length, position, canOwn);
      },
    };
    node.node_ops = {
      ...node.node_ops,
      setattr: (same, changes) => {
        if (changes.size !== undefined) this.#mark(node, Math.min(changes.size, node.usedBytes), Math.max(changes.size, node.usedBytes));
        return setattr(same, changes);
      },
    };
    return node;
  }

  // Resolves once the browser has it on disk. `notes` is asked only when there is something to save.
  async save(notes, evenIfUnchanged = false) {
    const nodes = this.#nodes();
    // A renamed file is a new one.
    for (const [name, node] of nodes) if (this.#stored.get(node) !== name) this.#mark(node, 0, node.usedBytes);
    const sizes = Object.fromEntries(nodes.map(([name, node]) => [name, node.usedBytes]));
    const before = this.#index;
    const shrunk = Object.keys(before.sizes).filter((name) => (sizes[name] ?? -1) < before.sizes[name]);
    if (!evenIfUnchanged && !shrunk.length && nodes.every(([, node]) => !this.#written.get(node).size)) return;

    const index = { saves: before.saves + 1, id: crypto.randomUUID(), sizes, notes: { ...before.notes, ...notes() } };
    await withStore("readwrite", (store) => this.#write(store, index, shrunk));
    this.#settle(index);
  }

  #write(store, index, shrunk) {
    const saving = store.transaction;
    let thrown;
    const saved = new Promise((resolve, reject) => {
      saving.oncomplete = resolve;
      saving.onabort = () => reject(thrown ?? saving.error ?? new Error("The stored data is not what this worker loaded."));
    });
    // Blocks from two histories would make nonsense of the database. This very save may be there, if only its answer was lost.
    store.get(INDEX).onsuccess = ({ target: { result: found } }) => (found?.saves ?? 0) === index.saves - 1 || found?.id === index.id || saving.abort();
    try {
      for (const name of shrunk) store.delete(blocksOf(name, Math.ceil((index.sizes[name] ?? 0) / BLOCK)));
      for (const [name, node] of this.#nodes()) {
        for (const number of this.#written.get(node)) {
          const block = node.contents.slice(number * BLOCK, Math.min((number + 1) * BLOCK, node.usedBytes));
          if (block.length) store.put(block, [name, number]);
        }
      }
      store.put(index, INDEX);
    } catch (error) {
      thrown = error;
      saving.abort();
    }
    return saved;
  }
}
