"""A backup is a zip, for its checksum, around a consistent copy of the database."""

import errno
import hashlib
import io
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import IO

from gm import limits
from gm.errors import Refusal
from gm.game import new_token
from gm.phrases import Phrase, say
from gm.store import schema
from gm.store.database import FILE_NAME, Database, Sql, connect, explained

_PARTS_OF_A_GAME = ("log", "players", "results", "drafts", "seats", "draws")


def export(path: Path) -> bytes:
    """On a connection of its own, so that play goes on meanwhile."""
    with explained(), closing(connect(path)) as source, closing(connect(":memory:")) as copy:
        schema.version_of(source)
        source.backup(copy)
        image = copy.serialize()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(FILE_NAME, image)
    return packed.getvalue()


def restore(database: Database, file: IO[bytes]) -> Counter[str]:
    """Adds what is missing and changes nothing else. Counts `games`, `decks` and what was `known`."""
    # Beside the database, so that children's names never land in a shared temporary folder.
    with explained(), tempfile.TemporaryDirectory(dir=database.path.parent) as folder:
        path = Path(folder, FILE_NAME)
        _unpack(file, path)
        with closing(connect(path)) as source:
            _check(source)
            with database.writing() as sql:
                games = [_merge_game(source, sql, row) for row in source.execute("SELECT * FROM games")]
                decks = [_merge_deck(sql, row) for row in source.execute("SELECT * FROM decks")]
    return Counter(games=sum(games), decks=sum(decks), known=(games + decks).count(False))


def _refused(cause: Phrase) -> Refusal:
    return Refusal("bad_backup", say("Nothing was restored. %(cause)s", cause=cause))


def _unpack(file: IO[bytes], path: Path) -> None:
    damaged = _refused(say("This file is damaged, or is not a Meneur backup."))
    with path.open("wb") as target:
        try:
            with zipfile.ZipFile(file) as archive, archive.open(FILE_NAME) as packed:
                if archive.getinfo(FILE_NAME).file_size > limits.BACKUP_UNZIPPED_BYTES:
                    raise _refused(say("This backup is too large."))
                shutil.copyfileobj(packed, target)
        except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError) as error:
            raise damaged from error
        except OSError as error:
            # A wrong offset in the archive shows as a failed seek; anything else is the disk's fault.
            if error.errno in (None, errno.EINVAL):
                raise damaged from error
            raise


def _check(source: Sql) -> None:
    try:
        source.execute("PRAGMA trusted_schema = OFF")
        if not schema.version_of(source) or source.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
            raise schema.not_ours()
        schema.migrate(source)
        with closing(connect(":memory:")) as model:
            schema.migrate(model)
            if schema.layout(source) != schema.layout(model):
                raise schema.not_ours()
    except sqlite3.DatabaseError as error:
        raise _refused(schema.not_ours().phrase) from error
    except Refusal as refusal:
        raise _refused(refusal.phrase) from refusal


def _insert(sql: Sql, table: str, row: dict[str, object]) -> None:
    sql.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", tuple(row.values()))


def _copy_id(*content: object) -> str:
    """The same for the same content, so that restoring twice adds one copy."""
    return hashlib.sha256(repr(content).encode()).hexdigest()[:12]


def _log(sql: Sql, game: str) -> list[tuple[object, ...]]:
    query = "SELECT version, verb, start, dropped, actions FROM log WHERE game = ? ORDER BY version"
    return [tuple(row) for row in sql.execute(query, (game,))]


def _merge_game(source: Sql, sql: Sql, row: sqlite3.Row) -> bool:
    """A game that went further in the backup, or another way, comes in beside the one that is here."""
    game, log = dict(row), _log(source, row["id"])
    for candidate in (row["id"], _copy_id(row["id"], log)):
        if not sql.execute("SELECT 1 FROM games WHERE id = ?", (candidate,)).fetchone():
            break
        if _log(sql, candidate)[: len(log)] == log:
            return False
    else:
        return False
    if sql.execute("SELECT 1 FROM games WHERE token = ?", (row["token"],)).fetchone():
        game["token"] = new_token()
    _insert(sql, "games", {**game, "id": candidate})
    for table in _PARTS_OF_A_GAME:
        for part in source.execute(f"SELECT * FROM {table} WHERE game = ?", (row["id"],)):
            _insert(sql, table, {**dict(part), "game": candidate})
    return True


def _merge_deck(sql: Sql, row: sqlite3.Row) -> bool:
    for candidate in (row["id"], _copy_id(row["id"], row["cards"])):
        here = sql.execute("SELECT cards FROM decks WHERE id = ?", (candidate,)).fetchone()
        if here is None:
            _insert(sql, "decks", {**dict(row), "id": candidate})
            return True
        if here[0] == row["cards"]:
            break
    return False
