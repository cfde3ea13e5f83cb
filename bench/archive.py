"""The home, history and statistics pages over 10,000 stored games."""

import random
from contextlib import closing
from pathlib import Path
from statistics import median

from bench.figures import Figures, hands, milliseconds
from bench.server import Server, record
from gm.play.record import read
from gm.service.meneur import Meneur

GAMES, PEOPLE = 10_000, 300

PAGES = (
    "/",
    "/history",
    "/history?page=400",
    "/history?kind=kids&player=Player+7",
    "/statistics",
    "/new/kids",
)


def _fill(folder: Path) -> None:
    """A third of each game, the children's with 24 players; one in ten is unfinished."""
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
