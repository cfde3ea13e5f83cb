"""Finding a game that is already here, and copying rows from a backup."""

import hashlib

from gm.play.game import new_id, new_token
from gm.store import groups
from gm.store.database import Row, Sql
from gm.store.roster import tally, update_group

PARTS_OF_A_GAME = ("log", "players", "results", "statistics", "drafts", "seats", "draws")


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

    A known group keeps its roster, from which names may have been erased.
    """
    query = "SELECT name FROM groups WHERE token = :token OR key = :key ORDER BY token != :token"
    if here := sql.execute(query, dict(row)).fetchone():
        return here[0], False
    add_row(sql, "groups", dict(row))
    for table in ("members", "answers"):
        for part in source.execute(f"SELECT * FROM {table} WHERE group_key = ?", (row["key"],)):
            add_row(sql, table, dict(part))
    return row["name"], True


def add_deck(sql: Sql, row: Row) -> bool:
    """Copies a deck in, and returns whether it was new. One that differs is added beside ours, once."""
    beside = hashlib.sha256(repr((row["id"], row["cards"])).encode()).hexdigest()[:12]
    for deck_id in (row["id"], beside):
        here = sql.execute("SELECT cards FROM decks WHERE id = ?", (deck_id,)).fetchone()
        if here is None:
            add_row(sql, "decks", {**dict(row), "id": deck_id})
            return True
        if here[0] == row["cards"]:
            break
    return False


def unlink_missing_rematches(sql: Sql) -> list[str]:
    query = "UPDATE games SET rematch = NULL WHERE rematch NOT IN (SELECT id FROM games) RETURNING id"
    return [row[0] for row in sql.execute(query)]
