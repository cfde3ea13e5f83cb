"""Sharing a room out among tables: how many, of what size, and who sits with whom."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

# Enough to bluff among, and few enough that nobody waits.
BEST_SIZE = 5


class Limits(NamedTuple):
    game: str
    fewest: int
    most: int
    # How many tables can play it at once.
    tables: int


def sizes(people: int, games: Sequence[Limits]) -> list[tuple[str, int]]:
    """Returns each table's game and size, or nothing if these people cannot all be seated.

    The tables take the games in turn while these last, and are as near to `BEST_SIZE` as the games allow.
    """
    possible = [game for turn in range(people) for game in games if turn < game.tables]
    plans = (_filled(people, possible[:count]) for count in range(1, len(possible) + 1))
    return min(filter(None, plans), key=_misfit, default=[])


def _misfit(plan: list[tuple[str, int]]) -> int:
    return sum((size - BEST_SIZE) ** 2 for _, size in plan)


def _filled(people: int, tables: list[Limits]) -> list[tuple[str, int]]:
    seats = [table.fewest for table in tables]
    if not sum(seats) <= people <= sum(table.most for table in tables):
        return []
    while sum(seats) < people:
        with_room = (index for index, table in enumerate(tables) if seats[index] < table.most)
        seats[min(with_room, key=seats.__getitem__)] += 1
    return [(table.game, size) for table, size in zip(tables, seats, strict=True)]


def mixed(people: Sequence[str], seats: Sequence[int], earlier: Iterable[Collection[str]]) -> list[list[str]]:
    """Returns tables of these sizes at which few have met at an `earlier` table.

    People change places two by two for as long as that helps, which may stop short of the very best.
    """
    met = Counter(pair for table in earlier for pair in product(table, repeat=2))

    def reunions(person: str, table: list[str], seat: int) -> int:
        # Squared, so that a third meeting is worse than two second ones.
        return sum(met[person, other] ** 2 for index, other in enumerate(table) if index != seat)

    waiting = iter(people)
    tables = [list(islice(waiting, size)) for size in seats]
    improved = True
    while improved:
        improved = False
        for one, other in combinations(tables, 2):
            for here, there in product(range(len(one)), range(len(other))):
                staying = reunions(one[here], one, here) + reunions(other[there], other, there)
                if reunions(other[there], one, here) + reunions(one[here], other, there) < staying:
                    one[here], other[there] = other[there], one[here]
                    improved = True
    return tables
