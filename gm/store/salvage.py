"""Copying whatever can still be read out of a damaged database."""

import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

import msgspec

from gm.errors import Refusal
from gm.store import decks, games, groups, schema
from gm.store.database import Row, Sql, connect
from gm.store.merge import add_row
from gm.store.roster import Roster

# A game that lacks some of these rows would still open, but as another game.
_VITAL = ("games", "log", "players")
_DERIVED = ("results", "statistics", "tallies")
_COUNTED = ("games", "decks", "groups")
_DETAILS = ("groups", "answers", "seats", "draws", "preferences")


class Loss(msgspec.Struct, frozen=True):
    """What could not be read. It is stored, so it holds ids and no names."""

    games: frozenset[str] = frozenset()
    decks: frozenset[str] = frozenset()
    groups: int = 0
    # The tables, among those three, from which more may be missing: nothing is left to count by.
    uncounted: frozenset[str] = frozenset()
    # The tokens of saved groups whose names could not all be read.
    rosters: frozenset[str] = frozenset()
    # The saved games in progress whose drafts could not all be read.
    rounds: frozenset[str] = frozenset()
    # Whether rankings' links, set-up answers, seats, draws or preferences are missing.
    details: bool = False

    def __or__(self, other: "Loss") -> "Loss":
        return Loss(
            self.games | other.games,
            self.decks | other.decks,
            self.groups + other.groups,
            self.uncounted | other.uncounted,
            self.rosters | other.rosters,
            self.rounds | other.rounds,
            self.details or other.details,
        )


@dataclass(frozen=True, slots=True)
class Salvaged:
    # In memory, and sound.
    sql: Sql
    kept: set[str]
    loss: Loss


@dataclass(frozen=True, slots=True)
class _Copied:
    """How a table's copy went. A key is a value of its first column."""

    keys: set[str]
    # Whether the table is sure to have had no other key.
    counted: bool
    # The keys whose rows could not all be read.
    spoilt: set[str]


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
            version = schema.version_of(source) or version
        schema.migrate(sql, version)
        tables = [row[0] for row in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        # A game or a group has left its key in many tables, and one of them may be all that is left of it.
        known: dict[str, set[str]] = {}
        for table in tables:
            known.setdefault(_owner(sql, table), set()).update(_keys(source, sql, table)[0])
        copied = {"games": _copy(source, sql, "games", known["games"])}
        if "groups" in tables:
            known["groups"] |= _column(sql, "SELECT group_key FROM games")
        for table in tables:
            if table not in copied:
                copied[table] = _copy(source, sql, table, known[_owner(sql, table)])
        for game_id in _spoilt(copied, *_VITAL):
            sql.execute("DELETE FROM games WHERE id = ?", (game_id,))
        schema.migrate(sql)
        _drop_games_that_do_not_open(sql)
        _mend(sql, _spoilt(copied, *_DERIVED))
        yield Salvaged(sql, _column(sql, "SELECT id FROM games"), _loss(sql, known, copied))


def _column(sql: Sql, query: str) -> set[str]:
    return {row[0] for row in sql.execute(query)}


def _spoilt(copied: Mapping[str, _Copied], *tables: str) -> set[str]:
    return {key for table in tables if table in copied for key in copied[table].spoilt}


def _loss(sql: Sql, known: Mapping[str, set[str]], copied: Mapping[str, _Copied]) -> Loss:
    def missing(table: str, kept: Collection[str]) -> frozenset[str]:
        keys = known[table] | copied[table].keys if table in copied else set()
        return frozenset(key for key in keys.difference(kept) if isinstance(key, str))

    unsure = {table for table, copy in copied.items() if not copy.counted}
    playing = _column(sql, "SELECT id FROM games WHERE ended_at IS NULL")
    return Loss(
        games=missing("games", _column(sql, "SELECT id FROM games")),
        decks=missing("decks", {deck.id for deck in decks.sound(sql)}),
        groups=len(missing("groups", _column(sql, "SELECT key FROM groups"))),
        uncounted=frozenset(unsure.intersection(_COUNTED)),
        rosters=frozenset(filter(None, (groups.token(sql, key) for key in _spoilt(copied, "members")))),
        rounds=frozenset(playing & _spoilt(copied, "drafts")),
        details=bool(_spoilt(copied, *_DETAILS) or unsure.intersection(_DETAILS)),
    )


def holds_more(backup: Sql, sql: Sql, loss: Loss) -> bool:
    """Whether a backup has some of what was lost, and that is still missing."""

    def extra(query: str) -> set[str]:
        return _column(backup, query) - _column(sql, query)

    def lost(table: str, ids: set[str], counted: frozenset[str]) -> set[str]:
        return ids if table in loss.uncounted else ids & counted

    def rosters_differ(token: str) -> bool:
        found = sql.execute("SELECT key FROM groups WHERE token = ?", (token,)).fetchone()
        query = "SELECT person FROM members JOIN groups ON key = group_key WHERE token = ? OR key = ?"
        there, here = (
            {row[0] for row in s.execute(query, (token, found and found[0]))} for s in (backup, sql)
        )
        return bool(found and there - here)

    def drafts_differ(game_id: str) -> bool:
        query = "SELECT rounds, scope FROM games LEFT JOIN drafts ON game = id WHERE id = ?"
        there, here = ({tuple(row) for row in each.execute(query, (game_id,))} for each in (backup, sql))
        return any(scope and rounds in dict(here) for rounds, scope in there - here)

    theirs, ours = ({deck.id for deck in decks.sound(each)} for each in (backup, sql))
    return bool(
        lost("games", extra("SELECT id FROM games"), loss.games)
        or lost("decks", theirs - ours, loss.decks)
        or ((loss.groups or "groups" in loss.uncounted) and extra("SELECT key FROM groups"))
        or any(map(rosters_differ, loss.rosters))
        or any(map(drafts_differ, loss.rounds))
    )


def still_lost(sql: Sql, loss: Loss) -> Loss:
    """Returns what is known to be missing still, after a restore."""
    return Loss(
        games=loss.games - _column(sql, "SELECT id FROM games"),
        decks=loss.decks - {deck.id for deck in decks.sound(sql)},
    )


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


def _owner(sql: Sql, table: str) -> str:
    """Returns the table whose key a table's first column is."""
    return {"game": "games", "group_key": "groups"}.get(_first_column(sql, table), table)


def _keys(source: Sql, sql: Sql, table: str) -> tuple[set[str], bool]:
    """Returns the readable keys, from both ends since damage stops a scan, and whether they are all."""
    column = _first_column(sql, table)
    scans = [
        _read(source, f"SELECT DISTINCT {column} FROM {table} ORDER BY 1 {way}") for way in ("ASC", "DESC")
    ]
    return {row[0] for rows, _ in scans for row in rows}, any(whole for _, whole in scans)


def _copy(source: Sql, sql: Sql, table: str, known: set[str]) -> _Copied:
    """Copies a table's readable rows. `known` are the keys that it may have."""
    rows, whole = _read(source, f"SELECT * FROM {table} NOT INDEXED")
    keys, counted = _keys(source, sql, table)
    # A page that has gone back in time reads well, but lacks rows that an index still counts.
    whole = whole and all(len(rows) >= row[0] for row in _read(source, f"SELECT count(*) FROM {table}")[0])
    keys.update(row[0] for row in rows)
    spoilt, column = set(), _first_column(sql, table)
    if not whole:
        for key in keys if counted else keys | known:
            found, all_found = _read(source, f"SELECT * FROM {table} WHERE {column} = ?", key)
            rows += found
            if not all_found:
                spoilt.add(key)
    for row in rows:
        add_row(sql, table, dict(row))
    return _Copied(keys, whole or counted, spoilt)


def _drop_games_that_do_not_open(sql: Sql) -> None:
    """Opens every game, since SQLite cannot see damage within a text."""
    for game_id in _column(sql, "SELECT id FROM games"):
        try:
            games.load(sql, game_id)
        except Refusal:
            sql.execute("DELETE FROM games WHERE id = ?", (game_id,))


def _mend(sql: Sql, unsettled: set[str]) -> None:
    """Rebuilds what can be worked out again, and drops what belonged to a lost game or group."""
    for (group,) in sql.execute("SELECT DISTINCT group_name FROM games").fetchall():
        groups.ensure(sql, group)
    for game_id in unsettled & _column(sql, "SELECT id FROM games"):
        Roster(sql, game_id).settle(games.load(sql, game_id))
    for table, parent in {(row[0], row[2]) for row in sql.execute("PRAGMA foreign_key_check")}:
        column, key = ("game", "id") if parent == "games" else ("group_key", "key")
        sql.execute(f"DELETE FROM {table} WHERE {column} NOT IN (SELECT {key} FROM {parent})")
    for column in ("rematch", "copy_of"):
        sql.execute(f"UPDATE games SET {column} = NULL WHERE {column} NOT IN (SELECT id FROM games)")
    sql.execute("DELETE FROM tallies")
    sql.execute("INSERT OR IGNORE INTO tallies SELECT * FROM tallied ORDER BY points DESC, won DESC")
