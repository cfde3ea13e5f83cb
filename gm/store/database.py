"""The one connection, its lock and its transactions."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.store import schema

Sql = sqlite3.Connection
Row = sqlite3.Row

FILE_NAME = "meneur.db"


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def connect(path: Path | str) -> Sql:
    sql = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=2)
    sql.row_factory = sqlite3.Row
    return sql


def open_file(path: Path) -> Sql:
    """On a full disk too, where the file that connections share cannot be made: one alone needs none."""
    sql = connect(path)
    try:
        sql.execute("PRAGMA user_version")
    except sqlite3.OperationalError:
        sql.close()
        sql = connect(path)
        sql.execute("PRAGMA locking_mode = EXCLUSIVE")
    except sqlite3.DatabaseError:
        # Damage is for whoever reads next to find.
        pass
    return sql


def copy_pages(source: Sql, target: Sql) -> bool:
    """False if the source is too damaged for that."""
    try:
        source.backup(target)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        return False
    return True


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def swap(path: Path, old: Sql, content: Sql, aside: Path | None) -> None:
    """Puts `content` in the place of the file that `old` has open, and closes `old` once that is sure."""
    fresh = _beside(path, "-new")
    fresh.unlink(missing_ok=True)
    try:
        with closing(connect(fresh)) as target:
            content.backup(target)
    except BaseException:
        fresh.unlink(missing_ok=True)
        raise
    old.close()
    for suffix in ("-shm", "-wal", ""):
        if aside and _beside(path, suffix).exists():
            _beside(path, suffix).replace(_beside(aside, suffix))
        _beside(path, suffix).unlink(missing_ok=True)
    fresh.replace(path)


def finish_swap(path: Path) -> None:
    """After a crash in the middle of one."""
    fresh = _beside(path, "-new")
    if fresh.exists() and not path.exists():
        fresh.replace(path)
    fresh.unlink(missing_ok=True)


def _identity(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except (FileNotFoundError, NotADirectoryError):
        return None


@contextmanager
def explained() -> Iterator[None]:
    """Turns the disk's failures into a sentence."""
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        detail = getattr(error, "strerror", None) or str(error)
        raise Refusal(
            "storage",
            say(
                "Nothing was saved: the server’s disk is full or cannot be written (%(detail)s).",
                detail=detail,
            ),
        ) from error
    except sqlite3.DatabaseError as error:
        if type(error) is not sqlite3.DatabaseError:
            raise
        raise schema.not_ours() from error


class Database:
    # FULL puts a commit on disk before it returns, which on macOS takes fullfsync too.
    # secure_delete overwrites what is deleted. A short log soon stops growing, and then syncs faster.
    PRAGMAS: tuple[str, ...] = (
        "journal_mode = WAL",
        "synchronous = FULL",
        "fullfsync = ON",
        "secure_delete = ON",
        "wal_autocheckpoint = 100",
    )

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._sequels: list[Callable[[], object]] = []
        self._depth = 0
        # Set by whoever has to wait for the connection, so that a long job can make way.
        self.wanted = False
        # Called when a query has met a damaged page, once no other is under way.
        self.on_damage: Callable[[], object] = lambda: None
        # Called before the file is written again into a folder that was deleted.
        self.on_vanishing: Callable[[], object] = lambda: None
        with explained():
            self._open()

    def _open(self) -> None:
        self._sql = open_file(self.path)
        try:
            schema.version_of(self._sql)
            for pragma in self.PRAGMAS:
                self._sql.execute(f"PRAGMA {pragma}")
            schema.migrate(self._sql)
            self._sql.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            self._sql.close()
            raise
        self._files = {path: _identity(path) for path in (self.path, _beside(self.path, "-wal"))}

    def replace(self, content: Sql, aside: Path | None = None) -> None:
        """Goes on with `content`, in a new file."""
        with self._lock, explained():
            swap(self.path, self._sql, content, aside)
            self._open()

    def check_in_place(self) -> None:
        """A deleted file still takes writes, and loses them on closing. It is written out again first."""
        with self._lock, explained():
            if all(known in (None, _identity(path)) for path, known in self._files.items()):
                return
            if _identity(self.path) not in (None, self._files[self.path]):
                cause = say(
                    "Nothing was saved: %(file)s was replaced while Meneur was running. "
                    "Download a backup, restart Meneur, then restore it.",
                    file=str(self.path),
                )
                raise Refusal("storage", cause)
            self.on_vanishing()
            self.replace(self._sql)

    @contextmanager
    def reading(self) -> Iterator[Sql]:
        if not self._lock.acquire(blocking=False):
            self.wanted = True
            self._lock.acquire()
        self._depth += 1
        try:
            with explained():
                yield self._sql
        except Refusal as refusal:
            if refusal.code == "bad_database" and self._depth == 1:
                self.on_damage()
            raise
        finally:
            self._depth -= 1
            self._lock.release()

    @contextmanager
    def writing(self) -> Iterator[Sql]:
        """A transaction, or more of the one that this thread has begun."""
        with self.reading() as sql:
            if sql.in_transaction:
                yield sql
                return
            self.check_in_place()
            sql = self._sql
            sql.execute("BEGIN IMMEDIATE")
            try:
                yield sql
                sql.execute("COMMIT")
            finally:
                sequels, self._sequels = self._sequels, []
                if sql.in_transaction:
                    sql.execute("ROLLBACK")
            for sequel in sequels:
                sequel()

    def after_commit(self, sequel: Callable[[], object]) -> None:
        """Runs once the transaction is on disk and before any other begins, so changes go out in order."""
        self._sequels.append(sequel)

    def scrub(self) -> None:
        """Rewrites the file and empties the write-ahead log: deleted rows linger in both."""
        with self.reading() as sql:
            sql.execute("VACUUM")
            sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def preference(self, name: str) -> str | None:
        with self.reading() as sql:
            row = sql.execute("SELECT value FROM preferences WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def prefer(self, name: str, value: str) -> None:
        with self.writing() as sql:
            sql.execute("REPLACE INTO preferences VALUES (?, ?)", (name, value))

    def close(self) -> None:
        with self._lock:
            self._sql.close()
