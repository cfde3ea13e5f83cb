"""A proxy on loopback that stands in for poor wifi: it delays, drops and counts what it carries."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import suppress


class Wifi:
    """Listens on `port` and forwards to the server's. Opening a connection takes no time."""

    def __init__(self, port: int, round_trip: float = 0.0) -> None:
        # Seconds, there and back.
        self.round_trip = round_trip
        self.down = False
        # How many of the next answers to a command never arrive.
        self.answers_to_lose = 0
        # All that the server has sent, headers included.
        self.bytes_down = 0
        self._target = port
        self._writers: set[asyncio.StreamWriter] = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        starting = asyncio.start_server(self._serve, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(starting, self._loop).result(10)
        self.port: int = self._server.sockets[0].getsockname()[1]

    def cut(self) -> None:
        """Closes every connection, with what was on its way, and refuses new ones until `restore`."""
        self.down = True
        self._loop.call_soon_threadsafe(self._hang_up)

    def restore(self) -> None:
        self.down = False

    def close(self) -> None:
        async def finish() -> None:
            self._server.close()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(finish(), self._loop).result(10)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _hang_up(self) -> None:
        for writer in self._writers:
            writer.close()

    async def _carry(self, chunks: AsyncIterator[bytes], sink: asyncio.StreamWriter) -> None:
        """Delivers each chunk half a round trip after it came, however many are on their way."""
        line: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def take() -> None:
            with suppress(OSError):
                async for chunk in chunks:
                    line.put_nowait((self._loop.time() + self.round_trip / 2, chunk))
            line.put_nowait((0, b""))

        async def deliver() -> None:
            while True:
                due, chunk = await line.get()
                await asyncio.sleep(due - self._loop.time())
                if not chunk or sink.is_closing():
                    return sink.close()
                sink.write(chunk)

        await asyncio.gather(take(), deliver())

    async def _serve(self, from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        writers, mute = {to_page}, False

        async def requests() -> AsyncIterator[bytes]:
            nonlocal mute
            while chunk := await from_page.read(1 << 16):
                if self.answers_to_lose and b"/commands" in chunk.partition(b"\r\n")[0]:
                    self.answers_to_lose -= 1
                    mute = True
                yield chunk

        async def answers(from_server: asyncio.StreamReader) -> AsyncIterator[bytes]:
            while chunk := await from_server.read(1 << 16):
                self.bytes_down += len(chunk)
                if not mute:
                    yield chunk

        try:
            with suppress(OSError, asyncio.CancelledError):
                if not self.down:
                    from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
                    writers.add(to_server)
                    self._writers |= writers
                    await asyncio.gather(
                        self._carry(requests(), to_server), self._carry(answers(from_server), to_page)
                    )
        finally:
            self._writers -= writers
            for writer in writers:
                writer.close()
