"""Taking games out and bringing them in, and the automatic backups in the data folder."""

import io
import os
import threading
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime
from typing import IO

from gm.errors import Refusal, stale
from gm.i18n.phrases import say
from gm.play.game import new_id
from gm.play.record import Record
from gm.service import merging
from gm.service.damage import SET_ASIDE, Damage, Repairs
from gm.service.games import Games
from gm.service.merging import Merged, Restored
from gm.store import backup, decks, merge, salvage
from gm.store.backup import AUTOMATIC
from gm.store.database import Sql, explained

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
        # Worked out once for a warning, which every page shows.
        self._offer: tuple[Damage, str | None] | None = None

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
        restored = self._restore(file)
        if restored.ids("added") or restored.decks_added or restored.groups_added:
            self._repairs.recount(restored=True)
        return restored

    def _restore(self, file: IO[bytes], damaged_rosters: Collection[str] = ()) -> Restored:
        self._database.check_in_place()
        with backup.opened(file, self._folder) as source:
            # A restore must not stumble on damage half-way.
            if not backup.is_sound(self._database.reading):
                self._repairs.mend()
            return merging.Restore(self._games, source).run(damaged_rosters)

    def _opened(self, name: str) -> AbstractContextManager[Sql]:
        return backup.opened(io.BytesIO(self.read_automatic(name)), self._folder)

    def offered(self) -> str | None:
        """Returns the last automatic backup from before the damage, if it has some of what was lost.

        None is offered during an erasure, since it would bring the name back.
        """
        damage = self._repairs.damage
        if not damage or self.erasure_unfinished:
            return None
        if not self._offer or self._offer[0] is not damage:
            found = (self._if_it_holds_more(names, damage) for names in damage.backups)
            self._offer = damage, next(filter(None, found), None)
        return self._offer[1] if self._offer[1] in self.automatic() else None

    def _if_it_holds_more(self, names: Iterable[str], damage: Damage) -> str | None:
        """Returns the first of these backups that opens, if it has some of what was lost."""
        for name in names:
            with suppress(Refusal), self._opened(name) as source, self._database.reading() as sql:
                return name if salvage.holds_more(source, sql, damage.loss) else None
        return None

    def restore_offered(self) -> Restored:
        name, damage = self.offered(), self._repairs.damage
        if not (name and damage):
            raise stale()
        restored = self._restore(io.BytesIO(self.read_automatic(name)), damage.loss.rosters)
        self._repairs.recount(restored=True, spent=name)
        return restored

    def recover_deck(self, deck: str) -> None:
        """Replaces a damaged word list by its latest sound copy among the automatic backups."""
        for name in self.automatic():
            found = None
            with suppress(Refusal), self._opened(name) as source:
                found = decks.load(source, deck)
            if found:
                with self._database.writing() as sql:
                    merge.add_deck(sql, found, decks.sound(sql))
                return self._repairs.recount()
        raise Refusal("not_found", say("No automatic backup holds this list undamaged."))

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
                # It would delete, unasked, the backups that hold what damage has just taken.
                if not self._repairs.damage:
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
        return (
            bool(self._database.preference(backup.ERASING)) or (self._folder / backup.ERASING_FILE).exists()
        )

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
        with suppress(OSError):
            (self._folder / backup.ERASING_FILE).touch()
        self._database.scrub()
        newest = self._take()
        for path in (*self._folder.glob(AUTOMATIC), *self._folder.glob(SET_ASIDE)):
            if path.name != newest:
                path.unlink()
        self._repairs.dismiss()
        self._database.prefer(backup.ERASING, "")
        (self._folder / backup.ERASING_FILE).unlink(missing_ok=True)
