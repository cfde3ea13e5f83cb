"""Which finished games the Results pages draw on."""

from dataclasses import dataclass

from gm.store.database import Sql
from gm.store.history import Filter

_COUNTED = "ended_at IS NOT NULL AND rounds AND copy_of IS NULL"
_PLAYED_IN = "id IN (SELECT game FROM players WHERE person = :person AND seated)"


def count(sql: Sql, wanted: Filter) -> int:
    query = f"SELECT count(*) FROM games WHERE {wanted.where(_PLAYED_IN)} AND {_COUNTED}"
    return int(sql.execute(query, wanted.values()).fetchone()[0])


def latest(sql: Sql, wanted: Filter, limit: int) -> list[str]:
    """Returns the ids of the games that count and pass the filter, newest first."""
    rows = sql.execute(
        f"""SELECT id FROM games WHERE {wanted.where(_PLAYED_IN)} AND {_COUNTED}
            ORDER BY started_at DESC, rowid DESC LIMIT :limit""",
        {**wanted.values(), "limit": limit},
    )
    return [row[0] for row in rows]


def played_alone(sql: Sql, wanted: Filter) -> bool:
    """Whether the filter's person has finished a game other than in a team."""
    query = f"""SELECT 1 FROM (SELECT game, number FROM tallies WHERE {wanted.where("person = :person")})
                CROSS JOIN players USING (game, number) WHERE team IS NULL LIMIT 1"""
    return sql.execute(query, wanted.values()).fetchone() is not None


@dataclass(frozen=True, slots=True)
class Outing:
    """How one person did in one game, alone or with their team."""

    game_id: str
    game_type: str
    started_at: int
    # Towards the ranking, from 0 to 100.
    points: int
    # In the game's own measure.
    progress: int


def outings(sql: Sql, wanted: Filter, limit: int) -> list[Outing]:
    """Returns the latest games of the filter's person, newest first."""
    rows = sql.execute(
        f"""SELECT t.game, t.kind, CAST(t.started_at AS INTEGER), t.points, r.progress
            FROM (SELECT * FROM tallies WHERE {wanted.where("person = :person")}) AS t
            CROSS JOIN games ON games.id = t.game CROSS JOIN players AS p USING (game, number)
            CROSS JOIN results AS r ON r.game = t.game AND r.number = coalesce(p.team, p.number)
            ORDER BY t.started_at DESC, games.rowid DESC LIMIT :limit""",
        {**wanted.values(), "limit": limit},
    )
    return [Outing(*row) for row in rows]
