"""Looking back over stored games."""

from dataclasses import dataclass

from gm.games import GAME_TYPES
from gm.service.games import Games
from gm.store import games as stored
from gm.store import history, people
from gm.store.games import no_such_game
from gm.store.history import Result, Summary, Totals
from gm.text import person_key, sort_key

RECENT_GAMES = 100


@dataclass(frozen=True, slots=True)
class Page:
    games: list[Summary]
    more: bool


class History:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._database = games.database

    def page(
        self, size: int, number: int = 1, *, kind: str = "", name: str = "", in_progress: bool = False
    ) -> Page:
        with self._database.reading() as sql:
            found = history.summaries(
                sql,
                size + 1,
                size * (number - 1),
                kind=kind,
                person=person_key(name),
                in_progress=in_progress,
            )
        return Page(found[:size], len(found) > size)

    def summary(self, game_id: str) -> Summary:
        with self._database.reading() as sql:
            found = history.summary(sql, game_id)
        if found is None:
            raise no_such_game()
        return found

    def statistics(self, kind: str = "", name: str = "") -> list[Totals]:
        with self._database.reading() as sql:
            rows = history.statistics(sql, kind, person_key(name))
        known = (row for row in rows if row.game_type in GAME_TYPES)
        return sorted(known, key=lambda row: (row.game_type, -row.wins, -row.games, sort_key(row.name)))

    def results(self) -> list[Result]:
        with self._database.reading() as sql:
            return [row for row in history.results(sql) if row.game_type in GAME_TYPES]

    def names(self) -> list[str]:
        with self._database.reading() as sql:
            return sorted(people.names(sql), key=sort_key)

    def groups(self) -> list[list[str]]:
        """Each recent group once, as it last played."""
        with self._database.reading() as sql:
            recent = people.recent_groups(sql, RECENT_GAMES)
        latest: dict[frozenset[str], list[str]] = {}
        for names in recent.values():
            latest.setdefault(frozenset(map(person_key, names)), names)
        return list(latest.values())

    def delete(self, game_id: str) -> None:
        with self._database.writing() as sql:
            self._games.reload([game_id, *stored.delete(sql, game_id)])
        self._database.scrub()
