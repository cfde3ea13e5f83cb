// A release is a few compressed parts, each checked against its hash and then kept unpacked.

const { scope } = self.registration;
const nameOf = (release) => `${scope} ${release.id}`;
export const cacheOf = (release) => caches.open(nameOf(release));

async function download(part, onBytes) {
  const response = await fetch(new URL(part.file, scope), { cache: "no-store" });
  if (!response.ok) throw new Error(`${part.file}: ${response.status}`);
  const chunks = [];
  for (let reader = response.body.getReader(), read; !(read = await reader.read()).done; ) {
    chunks.push(read.value);
    onBytes(read.value.length);
  }
  const packed = new Blob(chunks);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await packed.arrayBuffer()));
  if (btoa(String.fromCharCode(...hash)) !== part.sha256) throw new Error(`${part.file}: wrong hash`);
  const bytes = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return new Response(bytes, { headers: { "Content-Type": part.type } });
}

// From this release's cache, or else from an earlier release's, or else from the host.
export async function fetchPart(release, name, onBytes = () => {}) {
  const [part, cache] = [release.parts[name], await cacheOf(release)];
  const url = new URL(part.file, scope);
  const kept = await cache.match(url);
  const found = kept ?? (await caches.match(url));
  if (found) onBytes(part.size);
  if (kept) return kept;
  await cache.put(url, found ?? (await download(part, onBytes)));
  return cache.match(url);
}

// A bundle is a line of JSON, `[[path, size], …]`, then the files end to end.
export async function fetchBundle(release, name) {
  const bytes = new Uint8Array(await (await fetchPart(release, name)).arrayBuffer());
  let offset = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
  return new Map(index.map(([path, size]) => [path, bytes.subarray(offset, (offset += size))]));
}

export async function fetchRelease(release, onProgress) {
  const total = Object.values(release.parts).reduce((sum, part) => sum + part.size, 0);
  let done = 0;
  for (const name of Object.keys(release.parts)) await fetchPart(release, name, (count) => onProgress((done += count) / total));
}

export async function keepOnly(...releases) {
  const wanted = releases.map(nameOf);
  for (const name of await caches.keys()) {
    // A release on its way in has a cache too.
    if (registration.installing || registration.waiting) return;
    if (name.startsWith(`${scope} `) && !wanted.includes(name)) await caches.delete(name);
  }
}
