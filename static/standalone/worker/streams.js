// Event streams, made of polls: one after each change, and one a few seconds after the last.

const PING_MS = 3000;
// Browsers stop a worker that spends five minutes on one request. The page then connects again.
const LIFE_MS = 240_000;

const open = new Map();

export const refreshStreams = () => Promise.all([...open.values()].map((stream) => stream.refresh()));

export function stream(event, request, ask) {
  const url = new URL(request.url);
  const forScripts = url.pathname.endsWith("/events");
  // A worker is not always told that a page has let go, so a window's new stream ends its last one.
  const key = forScripts ? Symbol() : `${event.clientId} ${url.pathname}`;
  open.get(key)?.end();
  url.searchParams.set("poll", "");
  const deadline = performance.now() + LIFE_MS;
  let writer, timer, sent, finish;
  event.waitUntil(new Promise((resolve) => (finish = resolve)));

  function end() {
    if (open.get(key) !== follower) return;
    open.delete(key);
    clearTimeout(timer);
    finish();
    writer?.close();
  }

  async function push() {
    const { status, headers, body } = await ask({ ...request, url: url.href });
    if (open.get(key) !== follower) return;
    if (status !== 200) return end();
    const { now, ...view } = JSON.parse(new TextDecoder().decode(body));
    const data = JSON.stringify(view);
    const ping = forScripts ? ":\n\n" : `event: ping\ndata: ${now}\n\n`;
    const mark = headers.get("ETag") ?? data;
    const change = mark === sent ? "" : `${forScripts ? `id: ${view.version}\n` : ""}data: ${data}\n\n`;
    sent = mark;
    writer.enqueue(new TextEncoder().encode(change + ping));
    clearTimeout(timer);
    timer = setTimeout(async () => (performance.now() < deadline && (await clients.get(event.clientId)) ? follower.refresh() : end()), PING_MS);
  }

  const follower = { end, refresh: () => push().catch(end) };
  open.set(key, follower);
  const body = new ReadableStream({
    start: (controller) => void (writer = controller),
    cancel() {
      writer = null;
      end();
    },
  });
  follower.refresh();
  return new Response(body, { headers: { "Content-Type": "text/event-stream" } });
}
