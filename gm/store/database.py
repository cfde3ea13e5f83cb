"""The one connection, its lock and its transactions."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
    # secure_delete overwrites what is deleted.
    PRAGMAS: tuple[str, ...] = (
        "journal_mode = WAL",
        "synchronous = FULL",
        "fullfsync = ON",
        "secure_delete = ON",
    )

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._sequels: list[Callable[[], object]] = []
        with explained():
            self._sql = connect(path)
            try:
                schema.version_of(self._sql)
                for pragma in self.PRAGMAS:
                    self._sql.execute(f"PRAGMA {pragma}")
                schema.migrate(self._sql)
                self._sql.execute("PRAGMA foreign_keys = ON")
            except BaseException:
                self._sql.close()
                raise

    @contextmanager
    def reading(self) -> Iterator[Sql]:
        with self._lock, explained():
            yield self._sql

    @contextmanager
    def writing(self) -> Iterator[Sql]:
        """A transaction, or more of the one that this thread has begun."""
        with self.reading() as sql:
            if sql.in_transaction:
                yield sql
                return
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
