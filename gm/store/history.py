"""Lists and figures over many games. Nothing here reads a log, so one damaged game spoils no list."""

from collections.abc import Iterator
from dataclasses import dataclass
from sqlite3 import Row

from gm.store.database import Sql


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    kind: str
    started_at: int
    rounds: int
    over: bool
    names: list[str]
    winners: list[str]


def summaries(
    sql: Sql, limit: int, offset: int = 0, *, kind: str = "", person: str = "", in_progress: bool = False
) -> list[Summary]:
    """Newest first."""
    filters = {
        "kind = :kind": kind,
        "id IN (SELECT game FROM players WHERE person = :person AND seated)": person,
        "ended_at IS NULL": in_progress,
    }
    where = " AND ".join(clause for clause, wanted in filters.items() if wanted) or "1"
    rows = sql.execute(
        f"""SELECT id FROM games WHERE {where}
            ORDER BY started_at DESC, rowid DESC LIMIT :limit OFFSET :offset""",
        {"kind": kind, "person": person, "limit": limit, "offset": offset},
    )
    return [found for row in rows.fetchall() if (found := summary(sql, row[0]))]


def summary(sql: Sql, game: str) -> Summary | None:
    row = sql.execute(
        """SELECT id, kind, CAST(started_at AS INTEGER), CAST(rounds AS INTEGER), ended_at IS NOT NULL
           FROM games WHERE id = ?""",
        (game,),
    ).fetchone()
    if row is None:
        return None
    players = sql.execute(
        """SELECT name, rank FROM players LEFT JOIN results USING (game, number)
           WHERE game = ? AND seated AND team IS NULL ORDER BY number""",
        (game,),
    ).fetchall()
    names, winners = [str(p[0]) for p in players], [str(p[0]) for p in players if p[1] == 1]
    return Summary(row[0], row[1], row[2], row[3], bool(row[4]), names, winners)


def statistics(sql: Sql, kind: str = "", person: str = "") -> list[Row]:
    """A line for each person and game, over finished games."""
    return sql.execute(
        """SELECT (SELECT name FROM players WHERE person = r.person LIMIT 1) AS name, person, kind,
                  count(*) AS games, total(rank = 1) AS wins, total(fooled) AS fooled,
                  total(spotted) AS spotted, total(exact) AS exact, total(curses) AS curses
           FROM results AS r
           WHERE person IS NOT NULL AND :kind IN ('', kind) AND :person IN ('', person)
           GROUP BY person, kind""",
        {"kind": kind, "person": person},
    ).fetchall()


def results(sql: Sql) -> Iterator[Row]:
    """A line for each player of each finished game, newest first."""
    return sql.execute(
        """SELECT games.id AS game, games.kind, CAST(started_at AS INTEGER) AS started_at, name, rank,
                  progress, fooled, spotted, exact, curses
           FROM games JOIN results ON results.game = games.id JOIN players USING (game, number)
           ORDER BY started_at DESC, games.rowid DESC, number"""
    )
