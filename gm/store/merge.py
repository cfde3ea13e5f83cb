"""Finding a game that is already here, and copying rows from a backup."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

from gm import limits
from gm.play.game import new_id, new_token
from gm.store import decks, groups
from gm.store.database import Row, Sql, to_json
from gm.store.decks import Deck
from gm.store.roster import tally, update_group
from gm.text import name_key

PARTS_OF_A_GAME = ("log", "players", "results", "statistics", "drafts", "seats", "draws")
_NUMBERED = re.compile(r" \(\d+\)$")


def rows(source: Sql, table: str) -> list[Row]:
    return source.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall()


def add_row(sql: Sql, table: str, row: dict[str, object]) -> None:
    """Inserts a row, unless its key is taken."""
    sql.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", [*row.values()])


def add_rows(source: Sql, sql: Sql, table: str, theirs: str, game_id: str) -> None:
    found = source.execute(f"SELECT * FROM {table} WHERE game = ?", (theirs,))
    marks = ", ".join("?" * len(found.description))
    sql.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", ((game_id, *r[1:]) for r in found))


def exists(sql: Sql, game_id: str) -> bool:
    return bool(sql.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone())


def imported_from(sql: Sql, origin: str | None) -> list[str]:
    return [row[0] for row in sql.execute("SELECT id FROM games WHERE origin = ?", (origin,))]


def started_together(sql: Sql, uid: str | None, started_at: float) -> list[str]:
    query = "SELECT id FROM games WHERE uid IS ? AND started_at = ? ORDER BY rowid"
    return [row[0] for row in sql.execute(query, (uid, started_at))]


def identical(source: Sql, sql: Sql, game_id: str) -> bool:
    """Whether a game is the same in both databases. Comparing rows is quicker than replaying it."""
    queries = (
        "SELECT kind, options, cards, result FROM games WHERE id = ?",
        "SELECT version, verb, start, dropped, actions FROM log WHERE game = ? ORDER BY version",
        "SELECT scope, fields FROM drafts WHERE game = ? ORDER BY scope",
    )
    return all(
        source.execute(query, (game_id,)).fetchall() == sql.execute(query, (game_id,)).fetchall()
        for query in queries
    )


def mark_copy(sql: Sql, game_id: str, original: str | None) -> None:
    """Marks a game as a copy of `original`, so that it counts for nobody. None removes the mark."""
    sql.execute(
        "UPDATE games SET copy_of = (SELECT coalesce(copy_of, id) FROM games WHERE id = ?) WHERE id = ?",
        (original, game_id),
    )
    tally(sql, game_id)


def add_game(source: Sql, sql: Sql, row: Row, group: str | None, original: str | None, enrol: bool) -> str:
    """Copies a game in and returns its id. It keeps its own id and watch link where they are free."""
    game_id = new_id() if exists(sql, row["id"]) else str(row["id"])
    taken = sql.execute("SELECT 1 FROM games WHERE token = ?", (row["token"],)).fetchone()
    key = groups.ensure(sql, group)
    here = {"id": game_id, "token": new_token() if taken else row["token"]}
    moved = {} if key == row["group_key"] else {"group_key": key, "group_name": group}
    add_row(sql, "games", {**dict(row), **here, **moved})
    for table in PARTS_OF_A_GAME:
        add_rows(source, sql, table, row["id"], game_id)
    mark_copy(sql, game_id, original)
    if enrol:
        update_group(sql, game_id, {})
    return game_id


def add_group(source: Sql, sql: Sql, row: Row) -> tuple[str | None, bool]:
    """Copies a group in. Returns its name here, and whether it is new.

    A known group keeps its roster, from which names may have been erased. One whose name and link have both
    changed is known by its games.
    """
    query = "SELECT name FROM groups WHERE token = :token OR key = :key ORDER BY token != :token"
    if here := sql.execute(query, dict(row)).fetchone():
        return here[0], False
    played = source.execute(
        "SELECT id, uid, started_at FROM games WHERE group_key = ?", (row["key"],)
    ).fetchall()
    home = """SELECT groups.name FROM games JOIN groups ON key = group_key
              WHERE id = ? OR (uid = ? AND started_at = ?) LIMIT 1"""
    homes = Counter(found[0] for game in played for found in sql.execute(home, tuple(game)))
    for name, games in homes.most_common(1):
        if 2 * games >= len(played):
            return name, False
    add_row(sql, "groups", dict(row))
    for table in ("members", "answers"):
        for part in source.execute(f"SELECT * FROM {table} WHERE group_key = ?", (row["key"],)):
            add_row(sql, table, dict(part))
    return row["name"], True


def refill_roster(source: Sql, sql: Sql, theirs: str, name: str | None, tokens: Collection[str]) -> None:
    """Gives a group the backup's members too, if it bears one of these tokens."""
    key = groups.key_of(name)
    if groups.token(sql, key) in tokens:
        for member in source.execute("SELECT * FROM members WHERE group_key = ?", (theirs,)):
            add_row(sql, "members", {**dict(member), "group_key": key})


def _holds(ours: Deck, theirs: Deck) -> bool:
    """Whether a deck is an exact copy of another, or the same deck with cards added."""
    if ours.id == theirs.id:
        return set(theirs.cards) <= set(ours.cards)
    names = {name_key(_NUMBERED.sub("", deck.name)) for deck in (ours, theirs)}
    return len(names) == 1 and ours.cards == theirs.cards


def add_deck(sql: Sql, deck: Deck, known: Sequence[Deck]) -> str | None:
    """Copies a deck in, unless one of the `known` sound decks holds it. Returns that one's id, or else None.

    One that differs from ours comes in beside it, once, with a number after its name. One that is damaged
    here is replaced.
    """
    if decks.damaged_name(sql, deck.id) is not None:
        decks.save(sql, deck)
        return None
    beside = hashlib.sha256(repr((deck.id, to_json(deck.cards))).encode()).hexdigest()[:12]
    for ours in sorted(known, key=lambda ours: ours.id != deck.id):
        if ours.id == beside or _holds(ours, deck):
            return ours.id
    taken = {name_key(other.name) for other in decks.listing(sql)}
    numbered = (f"{deck.name[: limits.NAME_LENGTH - 6]} ({number})" for number in count(2))
    free = next(name for name in numbered if name_key(name) not in taken)
    name = free if any(name_key(ours.name) == name_key(deck.name) for ours in known) else deck.name
    deck_id = beside if any(ours.id == deck.id for ours in known) else deck.id
    decks.save(sql, replace(deck, id=deck_id, name=name))
    return None


def redirect_deck(sql: Sql, theirs: str, ours: str) -> None:
    """Makes the games and set-up answers that chose a deck that is not here use our copy of it."""
    if not sql.execute("SELECT 1 FROM decks WHERE id = ?", (theirs,)).fetchone():
        sql.execute("UPDATE answers SET value = ? WHERE name = 'cards' AND value = ?", (ours, theirs))
        chosen = '"cards":"{}"'.format
        query = "UPDATE games SET settings = replace(settings, :old, :new) WHERE instr(settings, :old)"
        sql.execute(query, {"old": chosen(theirs), "new": chosen(ours)})


def unlink_missing_rematches(sql: Sql) -> list[str]:
    query = "UPDATE games SET rematch = NULL WHERE rematch NOT IN (SELECT id FROM games) RETURNING id"
    return [row[0] for row in sql.execute(query)]
