"""Taking games out and bringing them in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from gm.play.record import Record
from gm.service import merging
from gm.service.games import Games
from gm.service.merging import Merged, Restored
from gm.store import backup
from gm.store.database import Sql


class Backups:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._database = games.database

    def export(self) -> bytes:
        return backup.export(self._database.reading())

    def restore(self, file: IO[bytes]) -> Restored:
        with backup.opened(file, self._database.path.parent) as source:
            return merging.Restore(self._games, source).run()

    def import_record(self, written: Record) -> Merged:
        return merging.import_record(self._games, written)

    @contextmanager
    def erasing(self) -> Iterator[Sql]:
        """A transaction after which nothing that it deleted is left in the data folder."""
        with self._database.writing() as sql:
            yield sql
        self._database.scrub()
