"""A proxy on loopback that stands in for poor wifi."""

import asyncio
import threading
from contextlib import suppress


class Wifi:
    def __init__(self, port):
        # Seconds, there and back.
        self.round_trip = 0.0
        self.down = False
        # How many of the next answers to a command never arrive.
        self.answers_to_lose = 0
        self._target, self._writers = port, set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        starting = asyncio.start_server(self._serve, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(starting, self._loop).result(10)
        self.port = self._server.sockets[0].getsockname()[1]

    def cut(self):
        self.down = True
        self._loop.call_soon_threadsafe(lambda: [writer.close() for writer in self._writers])

    def restore(self):
        self.down = False

    def close(self):
        async def finish():
            self._server.close()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(finish(), self._loop).result(10)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _serve(self, reader, writer):
        writers, mute = {writer}, []

        async def carry(source, sink, outward):
            while data := await source.read(1 << 16):
                if outward and self.answers_to_lose and b"/commands" in data.partition(b"\r\n")[0]:
                    self.answers_to_lose -= 1
                    mute.append(True)
                if outward or not mute:
                    await asyncio.sleep(self.round_trip / 2)
                    sink.write(data)
            sink.close()

        try:
            with suppress(OSError, asyncio.CancelledError):
                if not self.down:
                    answers, server = await asyncio.open_connection("127.0.0.1", self._target)
                    writers.add(server)
                    self._writers |= writers
                    await asyncio.gather(carry(reader, server, True), carry(answers, writer, False))
        finally:
            self._writers -= writers
            for each in writers:
                each.close()
