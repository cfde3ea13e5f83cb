"""The games that follow one another at a table, found without reading a log."""

import secrets

from gm.store.database import Sql

_LATER = "SELECT rematch FROM games JOIN line USING (id) WHERE rematch IS NOT NULL"
_EARLIER = "SELECT games.id FROM games JOIN line ON rematch = line.id"


def _line(sql: Sql, game_id: str, step: str) -> list[str]:
    query = (
        f"WITH RECURSIVE line (id) AS (SELECT id FROM games WHERE id = ? UNION {step}) SELECT id FROM line"
    )
    return [row[0] for row in sql.execute(query, (game_id,))]


def from_game(sql: Sql, game_id: str) -> list[str]:
    """Returns the ids of this game and of those that follow it, in order."""
    return _line(sql, game_id, _LATER)


def salt(sql: Sql, game_id: str) -> str | None:
    """Returns the game's `Settings.table_salt`, or None if the game is unknown or its settings unreadable."""
    row = sql.execute(
        """SELECT ifnull(json_extract(settings, '$.table_salt'), '') FROM games
           WHERE id = ? AND json_valid(settings)""",
        (game_id,),
    ).fetchone()
    return str(row[0]) if row else None


def renew_salts(sql: Sql, game_id: str) -> set[str]:
    """Gives a new salt to every game at this one's table, earlier or later, and returns their ids."""
    game_ids = {*_line(sql, game_id, _EARLIER), *from_game(sql, game_id)}
    sql.executemany(
        """UPDATE games SET settings = json_set(settings, '$.table_salt', ?)
           WHERE id = ? AND json_valid(settings)""",
        [(secrets.token_hex(8), each) for each in game_ids],
    )
    return game_ids
