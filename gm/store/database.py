"""The one connection, its lock and its transactions."""

import sqlite3
import sys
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
DISK_FAILURES = (sqlite3.OperationalError, OSError)


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def connect(path: Path | str, uri: bool = False) -> Sql:
    sql = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=2, uri=uri)
    sql.row_factory = sqlite3.Row
    return sql


def open_file(path: Path) -> Sql:
    """Connects to a database file. On a full disk it takes sole use of it, which needs no extra file."""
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


def open_to_read(path: Path) -> Sql:
    """Connects to a database file, even in a folder that cannot be written."""
    sql = open_file(path)
    try:
        sql.execute("PRAGMA user_version")
    except sqlite3.OperationalError as error:
        sql.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise
        # No server has it open, or its shared index would be there to read. So it can be read without locks,
        # with the index of the log in memory. `immutable` would ignore a log, and the other way needs one.
        unlocked = "vfs=win32-none" if sys.platform == "win32" else "vfs=unix-none"
        way = unlocked if _beside(path, "-wal").exists() else "immutable=1"
        sql = connect(f"{path.resolve().as_uri()}?mode=ro&{way}", uri=True)
        sql.execute("PRAGMA locking_mode = EXCLUSIVE")
    except sqlite3.DatabaseError:
        # Damage is for whoever reads next to find.
        pass
    return sql


def copy_pages(source: Sql, target: Sql) -> bool:
    """Copies one database over another. Returns False if the source is too damaged for that."""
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
    """Replaces the file that `old` has open by `content`, and closes `old` once the new file is written.

    The old file moves to `aside`, or else is deleted.
    """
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
    """Completes or abandons a `swap` that a crash cut short."""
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
    """Turns a failure of the disk, or a file that is no database, into a `Refusal`."""
    try:
        yield
    except DISK_FAILURES as error:
        detail = getattr(error, "strerror", None) or str(error)
        raise Refusal(
            "storage",
            say(
                "Nothing was saved: the disk is full or cannot be written (%(detail)s).",
                detail=detail,
            ),
        ) from error
    except sqlite3.DatabaseError as error:
        if type(error) is not sqlite3.DatabaseError:
            raise
        raise schema.not_ours() from error


def set_preference(sql: Sql, name: str, value: str) -> None:
    sql.execute("REPLACE INTO preferences VALUES (?, ?)", (name, value))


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
        self._callbacks: list[Callable[[], object]] = []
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
        """Replaces the database by `content`, in a new file. The old one moves to `aside`, if given."""
        with self._lock, explained():
            swap(self.path, self._sql, content, aside)
            self._open()

    def check_in_place(self) -> None:
        """Writes the file again if it was deleted, and refuses if it was replaced.

        Either way SQLite would go on taking writes, and lose them on closing.
        """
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
        """Yields the connection in a transaction. A nested call joins the one that is under way."""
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
                callbacks, self._callbacks = self._callbacks, []
                if sql.in_transaction:
                    sql.execute("ROLLBACK")
            for callback in callbacks:
                callback()

    def after_commit(self, callback: Callable[[], object]) -> None:
        """Has `callback` run once the transaction is on disk and before any other begins."""
        self._callbacks.append(callback)

    def scrub(self) -> None:
        """Rewrites the file and empties the write-ahead log: deleted rows linger in both.

        Refuses while another program is reading the database, which keeps the log from being emptied.
        """
        with self.reading() as sql:
            sql.execute("VACUUM")
            if sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise sqlite3.OperationalError("database is locked")

    def preference(self, name: str) -> str | None:
        with self.reading() as sql:
            row = sql.execute("SELECT value FROM preferences WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def prefer(self, name: str, value: str) -> None:
        with self.writing() as sql:
            set_preference(sql, name, value)

    def close(self) -> None:
        with self._lock:
            self._sql.close()
