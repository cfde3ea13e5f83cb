"""Taking games out and bringing them in."""

from contextlib import suppress
from typing import IO

from gm.errors import Refusal
from gm.play import record
from gm.play.game import Game
from gm.play.record import Record
from gm.play.replay import replay
from gm.service.games import Games, fingerprint
from gm.store import backup
from gm.store import games as stored
from gm.store.merge import Restored, merge


class Backups:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._database = games.database

    def export(self) -> bytes:
        return backup.export(self._database.reading())

    def restore(self, file: IO[bytes]) -> Restored:
        with backup.opened(file, self._database.path.parent) as source, self._database.writing() as sql:
            restored = merge(source, sql)
            self._games.reload(restored.games)
        return restored

    def import_record(self, written: Record) -> tuple[Game, bool]:
        """The game, and whether it is new. One exported from here is recognised too."""
        games, origin = self._games, fingerprint(record.write(replay(written).record))
        with self._database.writing() as sql:
            if known := stored.imported_from(sql, origin):
                return games.get(known), False
            for twin in stored.started_at(sql, written.started_at) if written.started_at else ():
                with suppress(Refusal):
                    if fingerprint(record.write(games.get(twin).play.record)) == origin:
                        return games.get(twin), False
            return games.create(written, origin), True
