"""Looking back over stored games, and keeping them safe."""

from dataclasses import dataclass
from sqlite3 import Row
from typing import IO

from gm.games import GAME_TYPES
from gm.service.games import Games
from gm.store import backup, history, people
from gm.store.games import no_such_game
from gm.store.history import Summary
from gm.store.merge import Restored, merge
from gm.text import loose_key, name_key

RECENT_GAMES = 100


@dataclass(frozen=True, slots=True)
class Page:
    games: list[Summary]
    more: bool


class Archive:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._database = games.database

    def page(
        self, size: int, number: int = 1, *, kind: str = "", name: str = "", in_progress: bool = False
    ) -> Page:
        with self._database.reading() as sql:
            found = history.summaries(
                sql, size + 1, size * (number - 1), kind=kind, person=name_key(name), in_progress=in_progress
            )
        return Page(found[:size], len(found) > size)

    def summary(self, game: str) -> Summary:
        with self._database.reading() as sql:
            found = history.summary(sql, game)
        if found is None:
            raise no_such_game()
        return found

    def statistics(self, kind: str = "", name: str = "") -> list[Row]:
        with self._database.reading() as sql:
            rows = history.statistics(sql, kind, name_key(name))
        known = (row for row in rows if row["kind"] in GAME_TYPES)
        return sorted(known, key=lambda row: (row["kind"], -row["wins"], -row["games"], row["person"]))

    def results(self) -> list[Row]:
        with self._database.reading() as sql:
            return [row for row in history.results(sql) if row["kind"] in GAME_TYPES]

    def names(self) -> list[str]:
        with self._database.reading() as sql:
            return sorted(people.names(sql), key=loose_key)

    def groups(self) -> list[list[str]]:
        """Each recent group once, as it last played."""
        with self._database.reading() as sql:
            recent = people.recent_groups(sql, RECENT_GAMES)
        latest: dict[frozenset[str], list[str]] = {}
        for names in recent.values():
            latest.setdefault(frozenset(map(name_key, names)), names)
        return list(latest.values())

    def backup(self) -> bytes:
        return backup.export(self._database.path)

    def restore(self, file: IO[bytes]) -> Restored:
        with backup.opened(file, self._database.path.parent) as source, self._database.lock:
            with self._database.writing() as sql:
                restored = merge(source, sql)
            self._games.reload(restored.games)
        return restored
