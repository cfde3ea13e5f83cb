"""Memory over ten minutes of play, with phones that keep dropping and coming back."""

import time
from contextlib import closing
from pathlib import Path
from typing import Any

import psutil

from bench.figures import NAMES, Figures, hands
from bench.server import Server, phone_stream

SECONDS, TABLES, PHONES = 600, 10, 6
ROUNDS_A_GAME = 20


def measure(folder: Path) -> Figures:
    with closing(Server(folder)) as server:

        def new_game() -> Any:
            return server.create("kids", NAMES, options={"target": 0, "max_rounds": ROUNDS_A_GAME})

        games = [new_game() for _ in range(TABLES)]
        streams = [[server.listen(phone_stream(game)) for _ in range(PHONES)] for game in games]
        process, sizes, start, turn = psutil.Process(server.process.pid), [], time.monotonic(), 0
        while (elapsed := time.monotonic() - start) < SECONDS:
            table, turn = turn % TABLES, turn + 1
            if games[table]["report"]["over"]:
                games[table] = new_game()
            server.do(games[table], "tap", fields={"hands.truth": "1"})
            games[table] = server.act(games[table], hands(len(NAMES)))
            streams[table].pop(0).close()
            streams[table].append(server.listen(phone_stream(games[table])))
            sizes.append((elapsed, process.memory_info().rss / 1e6))
            time.sleep(0.1)
        for stream in (stream for table_streams in streams for stream in table_streams):
            stream.close()
    first, middle, last = (
        next(size for at, size in sizes if at >= SECONDS * part) for part in (0, 0.5, 0.99)
    )
    yield "Soak: memory at the start", first, "MB", None
    yield "Soak: memory after five minutes", middle, "MB", None
    yield "Soak: memory after ten minutes", last, "MB", 150
    yield "Soak: growth over the last five minutes", last - middle, "MB", None
