"""The home, history and statistics pages over 10,000 stored games, and play while they are restored."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from bench.figures import NAMES, Figures, hands, milliseconds
from bench.server import KEY, Server, record
from gm.play.record import read
from gm.service.meneur import Meneur

GAMES, PEOPLE = 10_000, 300

PAGES = (
    "/",
    "/results",
    "/results?page=400",
    "/results?kind=kids&player=Player+7",
    "/results/person?player=Player+7",
    "/people/group",
    "/api/statistics",
    "/new/kids",
)


def _fill(folder: Path) -> None:
    """Stores a third of the games as each type, the children's with 24 players; one in ten is unfinished."""
    chance, people = random.Random(0), [f"Player {n}" for n in range(PEOPLE)]
    moves = {
        "dico": (4, {"type": "round", "votes": {"p1": "p2", "p2": "p3", "p3": "p2", "p4": "p3"}}),
        "kids": (24, hands(24)),
        "maudit": (5, {"type": "turn", "required": 2, "found_at": 2, "finders": ["p2"]}),
    }
    with closing(Meneur(folder)) as meneur:
        for number in range(GAMES):
            kind = list(moves)[number % 3]
            players, move = moves[kind]
            actions = [move, {"type": "end"}] if number % 10 else [move]
            meneur.games.create(read(record(kind, chance.sample(people, players), actions=actions)))


def measure(folder: Path) -> Figures:
    _fill(folder)
    with closing(Server(folder)) as server:
        for page in PAGES:
            times = [milliseconds(server.page, page, "fr") for _ in range(7)]
            yield f"{GAMES:,} games: {page}, median", median(times), "ms", 200
        backup = server.fetch("GET", "/data/backup.zip")[1]
    with closing(Server(folder / "elsewhere")) as server:
        yield from _taps_during_a_restore(server, backup)


def _taps_during_a_restore(server: Server, backup: bytes) -> Figures:
    game, taps = server.create("kids", NAMES), list[float]()
    # The first one compiles the page's templates.
    server.do(game, "tap", fields={"hands.of.p2": "1"})
    part = b'--part\r\nContent-Disposition: form-data; name="backup"; filename="backup.zip"\r\n\r\n'
    upload, start = server.connect(), time.perf_counter()
    upload.timeout = 600
    headers = {"Authorization": f"Bearer {KEY}", "Content-Type": "multipart/form-data; boundary=part"}
    with closing(upload), ThreadPoolExecutor(1) as pool:
        upload.request("POST", "/data/restore", part + backup + b"\r\n--part--\r\n", headers)
        answer = pool.submit(upload.getresponse)
        while not answer.done():
            fields = {"hands.of.p1": str(len(taps) % 2 + 1)}
            taps.append(milliseconds(partial(server.do, game, "tap", fields=fields)))
            time.sleep(0.2)
        if f"games={GAMES}" not in answer.result().getheader("Location", ""):
            raise RuntimeError("The restore failed.")
    yield f"Restoring {GAMES:,} games", time.perf_counter() - start, "s", None
    yield "Another table's tap meanwhile, median", median(taps), "ms", None
    yield "Another table's tap meanwhile, slowest", max(taps), "ms", 200
