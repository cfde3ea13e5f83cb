"""A class voting from its phones, all within a second."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import psutil

from bench import screens
from bench.figures import Figures
from bench.server import KEY, RELEASE, Server, path_of, phone_stream

PHONES = 60
SETTLE_SECONDS = 0.5


def _follow(server: Server, path: str, header: str, stack: ExitStack) -> None:
    """Opens a stream and keeps reading it, compressed if the server offers that, as a browser would."""
    stream = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=30))
    headers = f"Host: 127.0.0.1:{server.port}\r\nAccept-Encoding: gzip, deflate\r\n{header}"
    stream.sendall(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    if not stream.recv(1 << 16).startswith(b"HTTP/1.1 200"):
        raise RuntimeError(f"No stream at {path}")
    reader = stack.enter_context(ThreadPoolExecutor(1))
    stack.callback(stream.shutdown, socket.SHUT_RDWR)
    reader.submit(lambda: all(iter(lambda: stream.recv(1 << 16), b"")))


def _cpu_once_idle(server: Server) -> float:
    """Waits until the server has nothing left to do, and returns the CPU seconds that it has used."""
    process, used = psutil.Process(server.process.pid), -1.0
    # Pings alone cost a tick or so.
    while (now := sum(process.cpu_times()[:2])) > used + 0.015:
        used = now
        time.sleep(SETTLE_SECONDS)
    return float(now)


def _vote(server: Server, count: int) -> tuple[float, float]:
    """Returns the server's CPU seconds and the slowest phone's wait, with a TV and the referee following."""
    game = server.create("kids", [f"Child {n}" for n in range(count)], options={"target": 1000})
    watch, referee = path_of(game, "watch"), path_of(game, "referee")

    def enter(seat: int, field: str, value: str, for_round: str = "") -> None:
        body = {"field": field, "value": value, "round": for_round}
        status, answer = server.fetch("POST", f"{watch}/entries", body, Cookie=f"device={seat}")
        if status != 200:
            raise RuntimeError(answer.decode())

    screens.kids_open_phone_vote(server, game, count)
    ballots: list[Any] = []
    with ExitStack() as stack:
        for seat in range(1, count + 1):
            enter(seat, "seat", f"p{seat}")
            _, view = server.fetch("GET", f"{phone_stream(game)}&poll", Cookie=f"device={seat}")
            choice, for_round = screens.first_choice(json.loads(view)["html"])
            ballots.append((seat, "vote", choice, for_round))
        for seat in range(1, count + 1):
            _follow(server, phone_stream(game), f"Cookie: device={seat}\r\nAccept-Language: en", stack)
        _follow(server, f"{watch}/live/screen?release={RELEASE}", "Accept-Language: en", stack)
        _follow(server, f"{referee}/live?release={RELEASE}", f"Authorization: Bearer {KEY}", stack)
        server.do(game, "sound", on=True)

        def cast(ballot: Any) -> float:
            time.sleep(ballot[0] / count)
            start = time.perf_counter()
            enter(*ballot)
            return (time.perf_counter() - start) * 1000

        before = _cpu_once_idle(server)
        with ThreadPoolExecutor(count) as pool:
            slowest = max(pool.map(cast, ballots))
        return _cpu_once_idle(server) - before, slowest


def measure(folder: Path) -> Figures:
    with closing(Server(folder)) as server:
        half, _ = _vote(server, PHONES // 2)
        cpu, slowest = _vote(server, PHONES)
    yield f"{PHONES} phones voting within a second: CPU", cpu * 1000, "ms", 1200
    yield f"{PHONES} phones voting within a second: slowest answer", slowest, "ms", None
    yield f"{PHONES} phones against {PHONES // 2}: CPU", cpu / half, "x", None
