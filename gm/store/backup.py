"""Writing and opening backups. One is a zip, for its checksum, around a consistent copy of the database."""

import errno
import io
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import IO

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say
from gm.store import salvage, schema
from gm.store.database import FILE_NAME, Sql, connect, copy_pages, explained

Reading = Callable[[], AbstractContextManager[Sql]]

AUTOMATIC = "meneur-automatic-*.zip"
# An automatic backup until it is whole.
PARTIAL = "meneur-backup.partial"
# The preference that is set while an erased name may still be in some file of the data folder.
ERASING = "erasing"
# An empty file that says the same, should damage take the preference.
ERASING_FILE = "meneur-erasing"
_DATABASE_HEADER = b"SQLite format 3\0"


@contextmanager
def _checked_copy(reading: Reading) -> Iterator[Sql | None]:
    """Yields a copy in memory, or None if the database is damaged. Play waits only for the copying."""
    with closing(connect(":memory:")) as copy:
        with reading() as source:
            copied = copy_pages(source, copy)
        yield copy if copied and salvage.sound(copy) else None


def is_sound(reading: Reading) -> bool:
    with _checked_copy(reading) as copy:
        return copy is not None


def is_empty(sql: Sql) -> bool:
    return not any(sql.execute(f"SELECT 1 FROM {table}").fetchone() for table in ("games", "groups", "decks"))


def export(reading: Reading) -> tuple[bytes, bool]:
    """Returns the backup, and whether it is whole rather than salvaged."""
    with _checked_copy(reading) as copy:
        if copy:
            copy.execute("DELETE FROM preferences WHERE name = ?", (ERASING,))
            return _zipped(copy), True
    with reading() as source, salvage.salvaged(source) as saved:
        return _zipped(saved.sql), False


def _zipped(sql: Sql) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(FILE_NAME, sql.serialize())
    return packed.getvalue()


@contextmanager
def opened(file: IO[bytes], beside: Path) -> Iterator[Sql]:
    """Yields the backup's database, checked and migrated.

    It is unpacked in the folder `beside`, so that children's names stay out of shared temporary folders.
    """
    with explained(), tempfile.TemporaryDirectory(dir=beside) as folder:
        path = Path(folder, FILE_NAME)
        _unpack(file, path)
        with closing(connect(path)) as source:
            _check(source)
            yield source


def remove_leftovers(folder: Path) -> None:
    """Deletes the temporary files of an interrupted restore or backup, since they hold names."""
    for database in folder.glob(f"{tempfile.gettempprefix()}{'?' * 8}/{FILE_NAME}"):
        shutil.rmtree(database.parent)
    (folder / PARTIAL).unlink(missing_ok=True)


def _refused(cause: Phrase) -> Refusal:
    return Refusal("bad_backup", say("Nothing was restored. %(cause)s", cause=cause))


def _unpack(file: IO[bytes], path: Path) -> None:
    damaged = _refused(say("This file is damaged, or is not a Meneur backup."))
    header = file.read(len(_DATABASE_HEADER))
    with path.open("wb") as target:
        # Safari unzips what it downloads.
        if header == _DATABASE_HEADER:
            target.write(header)
            shutil.copyfileobj(file, target)
            return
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
        for pragma in ("trusted_schema = OFF", "locking_mode = EXCLUSIVE", "synchronous = OFF"):
            source.execute(f"PRAGMA {pragma}")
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
