"""Bringing a backup's games and decks into this database, by adding and never by replacing."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from sqlite3 import Row
from typing import Any

import msgspec

from gm.games import GAME_TYPES
from gm.play.game import new_token
from gm.rules.model import CardText
from gm.store import groups
from gm.store.database import Sql, to_json
from gm.store.games import touch
from gm.store.roster import update_group

_PARTS_OF_A_GAME = ("log", "players", "results", "statistics", "drafts", "seats", "draws")


@dataclass(frozen=True, slots=True)
class Restored:
    # The ids of those added or brought up to date.
    games: list[str]
    decks: int
    known: int


def merge(source: Sql, sql: Sql) -> Restored:
    games = [_merge_game(source, sql, row) for row in source.execute("SELECT * FROM games")]
    decks = [_merge_deck(sql, row) for row in source.execute("SELECT * FROM decks")]
    return Restored([game for game in games if game], sum(decks), games.count(None) + decks.count(False))


def _add(sql: Sql, table: str, row: dict[str, object]) -> int:
    """0 if the row's key is taken."""
    marks = ", ".join("?" * len(row))
    return sql.execute(
        f"INSERT INTO {table} VALUES ({marks}) ON CONFLICT DO NOTHING", [*row.values()]
    ).rowcount


def _add_rows(source: Sql, sql: Sql, table: str, theirs: str, game: str) -> int:
    rows = source.execute(f"SELECT * FROM {table} WHERE game = ?", (theirs,))
    return sum(_add(sql, table, {**dict(row), "game": game}) for row in rows)


def _copy_id(*content: object) -> str:
    """The same for the same content, so that restoring twice adds one copy."""
    return hashlib.sha256(repr(content).encode()).hexdigest()[:12]


def _log(sql: Sql, game: str) -> list[tuple[object, ...]]:
    query = "SELECT version, verb, start, dropped, actions FROM log WHERE game = ? ORDER BY version"
    return [tuple(row) for row in sql.execute(query, (game,))]


def _rows_clash(source: Sql, sql: Sql, theirs: str, game: str) -> bool:
    """Whether a member added to a team here took the row by which their log names an arrival."""
    query = "SELECT number FROM players WHERE game = ? AND role = ?"
    arrivals = {row[0] for row in source.execute(query, (theirs, "arrival"))}
    return any(row[0] in arrivals for row in sql.execute(query, (game, "member")))


def _merge_game(source: Sql, sql: Sql, row: Row) -> str | None:
    """A game that went another way in the backup comes in beside the one that is here."""
    theirs, game = _log(source, row["id"]), row["id"]
    while here := sql.execute("SELECT * FROM games WHERE id = ?", (game,)).fetchone():
        ours = _log(sql, game)
        further = len(theirs) > len(ours)
        if theirs[: len(ours)] == ours and not (further and _rows_clash(source, sql, row["id"], game)):
            return game if _catch_up(source, sql, row, here, further) else None
        if ours[: len(theirs)] == theirs:
            return None
        game = _copy_id(game)
    taken = sql.execute("SELECT 1 FROM games WHERE token = ?", (row["token"],)).fetchone()
    _add(sql, "games", {**dict(row), "id": game, "token": new_token() if taken else row["token"]})
    for table in _PARTS_OF_A_GAME:
        _add_rows(source, sql, table, row["id"], game)
    groups.ensure(sql, row["group_name"])
    update_group(sql, game, {})
    return str(game)


def _catch_up(source: Sql, sql: Sql, row: Row, here: Row, further: bool) -> bool:
    """The same game, played as far or further. Names corrected or erased here stay so."""
    game, cards = here["id"], _cards_of_both(here["kind"], here["cards"], row["cards"])
    if further:
        sql.execute("DELETE FROM results WHERE game = ?", (game,))
        sql.execute("DELETE FROM statistics WHERE game = ?", (game,))
        _seat(source, sql, row["id"], game)
        for table in ("log", "results", "statistics", "draws"):
            _add_rows(source, sql, table, row["id"], game)
        sql.execute(
            """UPDATE results SET person =
                   (SELECT person FROM players WHERE game = results.game AND number = results.number)
               WHERE game = ?""",
            (game,),
        )
        sql.execute(
            """UPDATE games SET version = max(version, :version), rounds = :rounds, ended_at = :ended_at,
                                result = :result WHERE id = :id""",
            {**dict(row), "id": game},
        )
    if not (_add_rows(source, sql, "drafts", row["id"], game) or further or cards != here["cards"]):
        return False
    sql.execute("UPDATE games SET cards = ? WHERE id = ?", (cards, game))
    touch(sql, [game])
    return True


def _seat(source: Sql, sql: Sql, theirs: str, game: str) -> None:
    """Adds later arrivals, but no member to a team that is already here: one may have been erased."""
    known = {row[0] for row in sql.execute("SELECT number FROM players WHERE game = ?", (game,))}
    for player in source.execute("SELECT * FROM players WHERE game = ?", (theirs,)):
        if player["team"] not in known:
            _add(sql, "players", {**dict(player), "game": game})
        seated = (player["seated"], game, player["number"])
        sql.execute("UPDATE players SET seated = ? WHERE game = ? AND number = ?", seated)


def _cards_of_both(key: str, ours: str, theirs: str) -> str:
    # Unreadable cards are the game's own damage, which opening it will report.
    with suppress(msgspec.MsgspecError, KeyError):
        rules = GAME_TYPES[key].rules
        shape: Any = list[rules.card or CardText]  # type: ignore[misc]
        here, there = (msgspec.json.decode(cards, type=shape) for cards in (ours, theirs))
        if len(merged := rules.merge_cards(here, there)) > len(here):
            return to_json(merged)
    return ours


def _merge_deck(sql: Sql, row: Row) -> bool:
    for candidate in (row["id"], _copy_id(row["id"], row["cards"])):
        here = sql.execute("SELECT cards FROM decks WHERE id = ?", (candidate,)).fetchone()
        if here is None:
            return bool(_add(sql, "decks", {**dict(row), "id": candidate}))
        if here[0] == row["cards"]:
            break
    return False
