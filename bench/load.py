"""Over bare sockets: many tables at once, starting and stopping, and a very long game."""

import selectors
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil

from bench.figures import NAMES, Figures, hands, milliseconds
from bench.server import Server, phone_stream

TABLES, PHONES = 50, 10
ROUNDS, SECONDS_A_ROUND = 5, 5


def _phones(server: Server, game: Any, stack: ExitStack) -> list[socket.socket]:
    phones = [stack.enter_context(server.listen(phone_stream(game))) for _ in range(PHONES)]
    _until_all_have(phones, game["version"])
    return phones


def _until_all_have(phones: list[socket.socket], version: int) -> None:
    with selectors.DefaultSelector() as waiting:
        for phone in phones:
            waiting.register(phone, selectors.EVENT_READ, bytearray())
        while waiting.get_map():
            ready = waiting.select(30)
            if not ready:
                raise TimeoutError("A phone never got the change.")
            for key, _ in ready:
                key.data.extend(key.fileobj.recv(1 << 16))  # type: ignore[union-attr]
                if b"}\n\n" in key.data.partition(b"id: %d\n" % version)[2]:
                    waiting.unregister(key.fileobj)


def tables(folder: Path) -> Figures:
    with closing(Server(folder)) as server, ExitStack() as stack:
        games = [server.create("kids", NAMES, options={"target": 1000}) for _ in range(TABLES)]
        phones = [_phones(server, game, stack) for game in games]

        def play(table: int) -> float:
            start = time.perf_counter()
            games[table] = server.act(games[table], hands(len(NAMES)))
            _until_all_have(phones[table], games[table]["version"])
            return (time.perf_counter() - start) * 1000

        with ThreadPoolExecutor(TABLES) as pool:
            spread = []
            for turn in range(ROUNDS * TABLES):
                spread.append(pool.submit(play, turn % TABLES))
                time.sleep(SECONDS_A_ROUND / TABLES)
            delays = [delay.result() for delay in spread]
            burst = max(pool.map(play, range(TABLES)))
        label = f"{TABLES} tables of {PHONES} phones"
        yield f"{label}: request to the last phone, median", median(delays), "ms", None
        yield f"{label}: request to the last phone, p95", quantiles(delays, n=20)[-1], "ms", 100
        yield f"{label}: all at the same instant, slowest", burst, "ms", None
        yield f"{label}: memory", psutil.Process(server.process.pid).memory_info().rss / 1e6, "MB", 150
        yield f"Ctrl-C with {TABLES * PHONES} phones connected", milliseconds(server.stop), "ms", 2000


def start_and_stop(folder: Path) -> Figures:
    with closing(Server(folder)) as server:

        def first_page() -> None:
            server.start()
            server.page("/", "fr")

        times = []
        for _ in range(5):
            server.stop()
            times.append(milliseconds(first_page))
        yield "Start to first page, median", median(times), "ms", 1000


def long_game(folder: Path) -> Figures:
    with closing(Server(folder)) as server, ExitStack() as stack:
        game = server.create("kids", [f"Child {n}" for n in range(60)], options={"target": 1000})
        phones, costs = _phones(server, game, stack), []
        # A server still starting its threads would slow the early rounds, and flatter the ratio.
        time.sleep(2)
        for _ in range(205):
            start = time.perf_counter()
            game = server.act(game, hands(60))
            _until_all_have(phones, game["version"])
            costs.append((time.perf_counter() - start) * 1000)
        early, late = median(costs[15:25]), median(costs[195:205])
        yield "An action with 60 children, at round 20", early, "ms", None
        yield "An action with 60 children, at round 200", late, "ms", 100
        yield "Round 200 against round 20", late / early, "x", 10
