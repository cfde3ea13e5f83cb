"""Lists and figures over many games. Nothing here reads a log, so one damaged game spoils no list."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from gm.store.database import Sql


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    game_type: str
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


@dataclass(frozen=True, slots=True)
class Totals:
    """One person's finished games of one type."""

    name: str
    game_type: str
    games: int
    wins: int
    counts: Counter[str]


@dataclass(frozen=True, slots=True)
class Result:
    """One player's finished game."""

    game_id: str
    game_type: str
    started_at: int
    name: str
    rank: int | None
    progress: int
    counts: Counter[str]


def statistics(sql: Sql, kind: str = "", person: str = "") -> list[Totals]:
    where = "WHERE person IS NOT NULL AND :kind IN ('', kind) AND :person IN ('', person)"
    wanted = {"kind": kind, "person": person}
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for who, game_type, name, total in sql.execute(
        f"""SELECT person, kind, name, sum(value) FROM statistics JOIN results USING (game, number)
            {where} GROUP BY person, kind, name""",
        wanted,
    ):
        counts[who, game_type][name] = total
    rows = sql.execute(
        f"""SELECT (SELECT name FROM players WHERE person = r.person LIMIT 1), person, kind,
                   count(*), count(*) FILTER (WHERE rank = 1)
            FROM results AS r {where} GROUP BY person, kind""",
        wanted,
    )
    return [Totals(name, kind, games, wins, counts[who, kind]) for name, who, kind, games, wins in rows]


def results(sql: Sql) -> list[Result]:
    """Newest first."""
    counts: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for game_id, number, name, value in sql.execute("SELECT game, number, name, value FROM statistics"):
        counts[game_id, number][name] = value
    rows = sql.execute(
        """SELECT games.id, games.kind, CAST(started_at AS INTEGER), name, rank, progress, number
           FROM games JOIN results ON results.game = games.id JOIN players USING (game, number)
           ORDER BY started_at DESC, games.rowid DESC, number"""
    )
    return [Result(r[0], r[1], r[2], str(r[3]), r[4], r[5], counts[r[0], r[6]]) for r in rows]
