"""Looking back over stored games."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from gm.errors import Refusal
from gm.games import GAME_TYPES
from gm.service.games import Games
from gm.store import games as stored
from gm.store import groups, history, merge, people
from gm.store.games import no_such_game
from gm.store.history import Filter, Result, Summary, Totals
from gm.text import sort_key

__all__ = ["PERIODS", "Filter", "History", "Standing", "Summary", "start_of"]

PERIODS = ("tonight", "month")
# An evening runs past midnight.
DAY_STARTS = timedelta(hours=5)


def start_of(period: str, now: datetime) -> float:
    """Returns when a period began, in the server's time zone; 0 for anything but `PERIODS`."""
    day = (now - DAY_STARTS).replace(hour=0, minute=0, second=0, microsecond=0)
    starts = {"tonight": day + DAY_STARTS, "month": day.replace(day=1)}
    return starts[period].timestamp() if period in starts else 0


@dataclass(frozen=True, slots=True)
class Page:
    games: list[Summary]
    more: bool


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    name: str
    games: int
    wins: int
    points: int


def ranking(totals: list[Totals]) -> list[Standing]:
    """Ranks one group's people by their points in all but children's games. Equal points share a rank."""
    by_person = defaultdict(list)
    for row in totals:
        if not GAME_TYPES[row.game_type].story.for_children:
            by_person[row.person].append(row)
    lines = (
        Standing(
            0, own[0].name, sum(r.games for r in own), sum(r.wins for r in own), sum(r.points for r in own)
        )
        for own in by_person.values()
    )
    ranks: dict[int, int] = {}
    ordered = sorted(lines, key=lambda line: (-line.points, sort_key(line.name)))
    return [replace(line, rank=ranks.setdefault(line.points, n)) for n, line in enumerate(ordered, 1)]


EVERYTHING = Filter()


class History:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._database = games.database

    def page(
        self, size: int, number: int = 1, wanted: Filter = EVERYTHING, *, in_progress: bool = False
    ) -> Page:
        with self._database.reading() as sql:
            found = history.summaries(sql, wanted, size + 1, size * (number - 1), in_progress)
        return Page(found[:size], len(found) > size)

    def summary(self, game_id: str) -> Summary:
        with self._database.reading() as sql:
            found = history.summary(sql, game_id)
        if found is None:
            raise no_such_game()
        return found

    def statistics(self, wanted: Filter = EVERYTHING) -> list[Totals]:
        with self._database.reading() as sql:
            rows = history.totals(sql, wanted)
        known = [row for row in rows if row.game_type in GAME_TYPES]
        order = {name: sort_key(name) for name in {n for row in known for n in (row.group or "", row.name)}}
        return sorted(
            known, key=lambda r: (order[r.group or ""], r.game_type, -r.wins, -r.games, order[r.name])
        )

    def results(self) -> list[Result]:
        with self._database.reading() as sql:
            return [row for row in history.results(sql) if row.game_type in GAME_TYPES]

    def names(self, group: str | None = None) -> list[str]:
        """Returns the sorted names to offer in a filter. `group` is as in `Filter`."""
        with self._database.reading() as sql:
            return sorted(people.regulars(sql, None if group is None else groups.key_of(group)), key=sort_key)

    def count_separately(self, game_id: str) -> None:
        """Makes a game that was taken for a copy count as a game of its own."""
        with self._database.writing() as sql:
            merge.mark_copy(sql, game_id, None)

    def delete(self, game_id: str) -> None:
        with self._database.writing() as sql:
            self._games.reload([game_id, *stored.delete(sql, game_id)])
        # On a full disk the game is deleted all the same.
        with suppress(Refusal):
            self._database.scrub()
