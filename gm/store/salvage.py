"""Copying whatever can still be read out of a damaged database."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

from gm.errors import Refusal
from gm.store import games, groups, schema
from gm.store.database import Row, Sql, connect
from gm.store.merge import add_row
from gm.store.roster import Roster

# A game that lacks some of these rows would still open, but as another game.
_VITAL = ("games", "log", "players")
_DERIVED = ("results", "statistics", "tallies")


@dataclass(frozen=True, slots=True)
class Salvaged:
    # In memory, and sound.
    sql: Sql
    kept: set[str]
    lost: set[str]


def sound(sql: Sql, check: str = "integrity_check") -> bool:
    """Whether the database passes SQLite's check. A disk that cannot be read just now raises instead."""
    try:
        schema.version_of(sql)
        return bool(sql.execute(f"PRAGMA {check}(1)").fetchall()[0][0] == "ok")
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        return False


@contextmanager
def salvaged(source: Sql) -> Iterator[Salvaged]:
    with closing(connect(":memory:")) as sql:
        version = len(schema.MIGRATIONS)
        with suppress(sqlite3.DatabaseError):
            # Tables are then read even if the list of them is partly lost.
            source.execute("PRAGMA writable_schema = ON")
            version = schema.version_of(source)
        schema.migrate(sql, version)
        tables = [row[0] for row in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        known = {key for table in _VITAL for key in _keys(source, sql, table)}
        spoilt = {table: _copy(source, sql, table, known) for table in tables}
        for game_id in set().union(*(spoilt[table] for table in _VITAL)):
            sql.execute("DELETE FROM games WHERE id = ?", (game_id,))
        schema.migrate(sql)
        _mend(sql, set().union(*(spoilt.get(table, ()) for table in _DERIVED)))
        kept = {row[0] for row in sql.execute("SELECT id FROM games")}
        yield Salvaged(sql, kept, known - kept)


def _read(source: Sql, query: str, *values: object) -> tuple[list[Row], bool]:
    """Returns the rows before the damage, and whether they are all the rows."""
    rows: list[Row] = []
    try:
        rows.extend(source.execute(query, values))
    except sqlite3.DatabaseError:
        return rows, False
    return rows, True


def _first_column(sql: Sql, table: str) -> str:
    return str(sql.execute(f"PRAGMA table_info({table})").fetchall()[0]["name"])


def _keys(source: Sql, sql: Sql, table: str) -> set[str]:
    """Returns the readable values of a table's first column, from both ends since damage stops a scan."""
    column = _first_column(sql, table)
    scans = (f"SELECT DISTINCT {column} FROM {table} ORDER BY 1 {way}" for way in ("ASC", "DESC"))
    return {row[0] for scan in scans for row in _read(source, scan)[0]}


def _copy(source: Sql, sql: Sql, table: str, game_ids: Collection[str]) -> set[str]:
    """Copies a table's readable rows. Returns the keys whose rows could not all be read."""
    rows, whole = _read(source, f"SELECT * FROM {table} NOT INDEXED")
    spoilt, column = set(), _first_column(sql, table)
    if not whole:
        for key in _keys(source, sql, table).union(game_ids if column in ("id", "game") else ()):
            found, whole = _read(source, f"SELECT * FROM {table} WHERE {column} = ?", key)
            rows += found
            if not whole:
                spoilt.add(key)
    for row in rows:
        add_row(sql, table, dict(row))
    return spoilt


def _mend(sql: Sql, unsettled: set[str]) -> None:
    """Rebuilds what can be worked out again, and drops what belonged to a lost game or group."""
    for (group,) in sql.execute("SELECT DISTINCT group_name FROM games").fetchall():
        groups.ensure(sql, group)
    for game_id in unsettled:
        with suppress(Refusal):
            game = games.load(sql, game_id)
            Roster(sql, game_id).settle(game)
    for table, parent in {(row[0], row[2]) for row in sql.execute("PRAGMA foreign_key_check")}:
        column, key = ("game", "id") if parent == "games" else ("group_key", "key")
        sql.execute(f"DELETE FROM {table} WHERE {column} NOT IN (SELECT {key} FROM {parent})")
    for column in ("rematch", "copy_of"):
        sql.execute(f"UPDATE games SET {column} = NULL WHERE {column} NOT IN (SELECT id FROM games)")
    sql.execute("DELETE FROM tallies")
    sql.execute("INSERT OR IGNORE INTO tallies SELECT * FROM tallied ORDER BY points DESC, won DESC")
