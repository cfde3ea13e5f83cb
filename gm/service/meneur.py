"""One data folder, opened: its lock, its database and the referee's key."""

import logging
import os
import secrets
from collections.abc import Callable
from contextlib import closing, nullcontext
from pathlib import Path

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.service.backups import Backups
from gm.service.damage import Repairs, check_before_opening
from gm.service.decks import Decks
from gm.service.games import Games
from gm.service.groups import Groups
from gm.service.history import History
from gm.service.results import Results
from gm.store import backup
from gm.store.database import DISK_FAILURES, FILE_NAME, Database, explained, finish_swap, open_to_read

KEY_VARIABLE = "GM_REFEREE_KEY"


def backup_of(folder: Path) -> tuple[bytes, bool]:
    """Returns a folder's backup, and whether it is whole. It works beside a running server."""
    if not (folder / FILE_NAME).is_file():
        raise Refusal("not_found", say("There is no Meneur data in %(folder)s.", folder=str(folder)))
    with explained():
        try:
            with closing(open_to_read(folder / FILE_NAME)) as sql:
                return backup.export(lambda: nullcontext(sql))
        except DISK_FAILURES as error:
            cause = say(
                "%(file)s cannot be read: %(detail)s.", file=str(folder / FILE_NAME), detail=str(error)
            )
            raise Refusal("storage", cause) from error


class Meneur:
    # How many days' automatic backups stay in the data folder.
    AUTOMATIC_BACKUPS = 5
    TAKES_PHONES = True

    def __init__(self, folder: Path) -> None:
        self._key_file = folder / "referee.key"
        self._release = self._claim(folder)
        try:
            with explained():
                finish_swap(folder / FILE_NAME)
            check_before_opening(folder / FILE_NAME)
            self._database = self._open_database(folder / FILE_NAME)
            self.key_is_fixed = bool(os.environ.get(KEY_VARIABLE))
            self.key = os.environ.get(KEY_VARIABLE) or self._kept_key() or self._new_key()
            self.address = self._database.preference("address")
        except BaseException:
            self._release()
            raise
        self.on_new_key: Callable[[], object] = lambda: None
        self.games = Games(self._database, takes_phones=self.TAKES_PHONES)
        self.history = History(self.games)
        self.results = Results(self.games)
        self.repairs = Repairs(self.games)
        self.backups = Backups(self.games, self.repairs, self.AUTOMATIC_BACKUPS)
        self.groups = Groups(self.games, self.backups)
        self.decks = Decks(self.games)
        self._database.on_vanishing = lambda: self._claim_again(folder)
        self.backups.tidy_up()
        self.backups.take_if_due()

    def _open_database(self, path: Path) -> Database:
        return Database(path)

    def _claim(self, folder: Path) -> Callable[[], None]:
        """Locks the folder, and returns what unlocks it. A second process would hold stale games."""
        from filelock import FileLock, Timeout

        lock = FileLock(folder / "meneur.lock", thread_local=False)
        with explained():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                lock.acquire(timeout=0)
            except Timeout:
                busy = say("Another Meneur is already using %(folder)s: stop it first.", folder=str(folder))
                raise Refusal("busy", busy) from None
        return lock.release

    def _claim_again(self, folder: Path) -> None:
        logging.getLogger("gm").warning("The data in %s was deleted during play. Writing it again.", folder)
        self._release()
        self._release = self._claim(folder)
        if not self.key_is_fixed:
            self._keep_key(self.key)

    def _kept_key(self) -> str:
        with explained():
            return self._key_file.read_text("ascii", "ignore").strip() if self._key_file.exists() else ""

    def _new_key(self) -> str:
        return self._keep_key(secrets.token_hex(16))

    def _keep_key(self, key: str) -> str:
        fresh = self._key_file.with_suffix(".new")
        with explained():
            fresh.touch(mode=0o600)
            with fresh.open("w") as file:
                file.write(key)
                file.flush()
                os.fsync(file.fileno())
            fresh.replace(self._key_file)
        return key

    def renew_key(self) -> None:
        if self.key_is_fixed:
            raise Refusal(
                "bad_record", say("The key is set by %(name)s: change it there.", name=KEY_VARIABLE)
            )
        self.key = self._new_key()
        self.on_new_key()

    def choose_address(self, address: str) -> None:
        self._database.prefer("address", address)
        self.address = address

    def close(self) -> None:
        self.games.hub.close()
        self._database.close()
        self._release()
