"""Taking games out and bringing them in, and the automatic backups in the data folder."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import IO

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.play.game import new_id
from gm.play.record import Record
from gm.service import merging
from gm.service.damage import SET_ASIDE, Repairs
from gm.service.games import Games
from gm.service.merging import Merged, Restored
from gm.store import backup
from gm.store.database import Sql, explained

AUTOMATIC = "meneur-automatic-*.zip"
SECONDS_BETWEEN = 3600
_LAST_ERASURE = "last erasure"
UNFINISHED = say(
    "It is erased from every page, but not yet from the disk, which is full or in use by another program. "
    "The automatic backups are kept until then. Free some space or close that program, then restart Meneur."
)


class Backups:
    def __init__(self, games: Games, repairs: Repairs, days_kept: int) -> None:
        self._games, self._repairs, self._days_kept = games, repairs, days_kept
        self._database = games.database
        self._folder = games.database.path.parent
        # So that a backup begun before an erasure is not written after it.
        self._files = threading.Lock()
        # Changes with each erasure, which tells browsers to drop the names that they have kept.
        self.last_erasure = self._database.preference(_LAST_ERASURE)

    def tidy_up(self) -> None:
        """Finishes, at start-up, a backup's or a restore's cleaning that a crash cut short."""
        with suppress(Refusal, OSError):
            backup.remove_leftovers(self._folder)

    def export(self) -> bytes:
        """Returns a backup that can be restored. A damaged database gives what is readable, and is mended."""
        data, whole = backup.export(self._database.reading)
        if not whole:
            with suppress(Refusal):
                self._repairs.mend()
        return data

    def restore(self, file: IO[bytes]) -> Restored:
        self._database.check_in_place()
        with backup.opened(file, self._folder) as source:
            # A restore must not stumble on damage half-way.
            if not backup.is_sound(self._database.reading):
                self._repairs.mend()
            return merging.Restore(self._games, source).run()

    def import_record(self, written: Record) -> Merged:
        return merging.import_record(self._games, written)

    def automatic(self) -> dict[str, float]:
        """Returns when each automatic backup was taken, by file name, newest first."""
        found = {}
        for path in self._folder.glob(AUTOMATIC):
            with suppress(OSError):
                found[path.name] = path.stat().st_mtime
        return dict(sorted(found.items(), reverse=True))

    def read_automatic(self, name: str) -> bytes:
        if name not in self.automatic():
            raise Refusal("not_found", say("This automatic backup has been replaced by a newer one."))
        with explained():
            return (self._folder / name).read_bytes()

    def take_if_due(self) -> None:
        """Takes an automatic backup unless one is recent, or finishes an erasure. It fails quietly."""
        with self._files, suppress(Refusal, OSError):
            if self.erasure_unfinished:
                self._finish_erasing()
            elif all(abs(time.time() - taken) > SECONDS_BETWEEN for taken in self.automatic().values()):
                newest = self._take()
                # After damage, the older ones hold what was lost.
                if newest and not self._repairs.damage:
                    self._prune(newest)

    def _take(self) -> str | None:
        """Writes an automatic backup and returns its name, unless there is nothing to keep."""
        with self._database.reading() as sql:
            if not self._days_kept or backup.is_empty(sql):
                return None
        path = self._folder / AUTOMATIC.replace("*", f"{datetime.now():%Y-%m-%d-%H%M%S}")
        fresh = self._folder / backup.PARTIAL
        try:
            with fresh.open("wb") as file:
                file.write(self.export())
                file.flush()
                os.fsync(file.fileno())
            fresh.replace(path)
        finally:
            fresh.unlink(missing_ok=True)
        return path.name

    def _prune(self, newest: str) -> None:
        """Deletes all the automatic backups but the last of each recent day."""
        by_day: dict[str, str] = {}
        for name in (newest, *self.automatic()):
            by_day.setdefault(name.rpartition("-")[0], name)
        for name in self.automatic().keys() - list(by_day.values())[: self._days_kept]:
            (self._folder / name).unlink()

    @property
    def erasure_unfinished(self) -> bool:
        return bool(self._database.preference(backup.ERASING))

    @contextmanager
    def erasing(self) -> Iterator[Sql]:
        """Yields a transaction after which nothing that it deleted is left in the data folder."""
        erasure = new_id()
        with self._database.writing() as sql:
            yield sql
            self._database.prefer(backup.ERASING, "1")
            self._database.prefer(_LAST_ERASURE, erasure)
        self.last_erasure = erasure
        try:
            with self._files, explained():
                self._finish_erasing()
        except Refusal as refusal:
            raise Refusal("storage", UNFINISHED) from refusal

    def _finish_erasing(self) -> None:
        """Replaces the files that hold what was erased. None goes before a new backup is on disk."""
        self._database.scrub()
        newest = self._take()
        for path in (*self._folder.glob(AUTOMATIC), *self._folder.glob(SET_ASIDE)):
            if path.name != newest:
                path.unlink()
        self._repairs.dismiss()
        self._database.prefer(backup.ERASING, "")
