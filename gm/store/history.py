"""Lists and figures over many games. Nothing here reads a log, so one damaged game spoils no list."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from gm.store.database import Sql
from gm.text import person_key

# As `Game.gave_way`.
_GAVE_WAY = """(rounds = 0 AND ended_at IS NOT NULL
                AND iif(json_valid(settings), json_extract(settings, '$.gave_way'), 0) IS 1)"""


@dataclass(frozen=True, slots=True)
class Filter:
    # None for every group; blank for the default one.
    group: str | None = None
    game_type: str = ""
    name: str = ""
    # Seconds since the epoch, which the start of a game is compared with.
    since: float = 0
    # Whether a list has the games that gave way to a new seating, which only link a table's games together.
    with_given_way: bool = False

    def values(self) -> dict[str, object]:
        group, person = person_key(self.group or ""), person_key(self.name)
        return {"group": group, "kind": self.game_type, "person": person, "since": self.since}

    def where(self, person: str) -> str:
        """Returns the filter as an SQL condition. `person` is the clause that keeps one person's rows."""
        clauses = {
            "group_key = :group": self.group is not None,
            "kind = :kind": self.game_type,
            "started_at >= :since": self.since,
            person: self.name,
        }
        return " AND ".join(clause for clause, wanted in clauses.items() if wanted) or "1"


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    game_type: str
    started_at: int
    rounds: int
    over: bool
    group: str | None
    # The game of which this one is a second copy.
    copy_of: str | None
    names: list[str]
    winners: list[str]
    # The table's number at a club evening; 0 for any other game.
    table: int
    gave_way: bool


def summaries(sql: Sql, wanted: Filter, limit: int, offset: int, in_progress: bool) -> list[Summary]:
    """Returns a page of the games that pass the filter, newest first."""
    where = wanted.where("id IN (SELECT game FROM players WHERE person = :person AND seated)")
    if not wanted.with_given_way:
        where += f" AND NOT {_GAVE_WAY}"
    rows = sql.execute(
        f"""SELECT id FROM games WHERE {where} {"AND ended_at IS NULL" if in_progress else ""}
            ORDER BY started_at DESC, rowid DESC LIMIT :limit OFFSET :offset""",
        {**wanted.values(), "limit": limit, "offset": offset},
    )
    return [found for row in rows.fetchall() if (found := summary(sql, row[0]))]


def summary(sql: Sql, game_id: str) -> Summary | None:
    row = sql.execute(
        f"""SELECT kind, CAST(started_at AS INTEGER), CAST(rounds AS INTEGER), ended_at IS NOT NULL,
                  groups.name, copy_of, {_GAVE_WAY},
                  CAST(iif(json_valid(settings), json_extract(settings, '$.table_number'), 0) AS INTEGER)
           FROM games LEFT JOIN groups ON key = group_key WHERE id = ?""",
        (game_id,),
    ).fetchone()
    if row is None:
        return None
    kind, started_at, rounds, over, group, copy_of, gave_way, table = row
    players = sql.execute(
        """SELECT name, rank FROM players LEFT JOIN results USING (game, number)
           WHERE game = ? AND seated AND team IS NULL ORDER BY number""",
        (game_id,),
    ).fetchall()
    names, winners = [str(p[0]) for p in players], [str(p[0]) for p in players if rounds and p[1] == 1]
    return Summary(
        game_id,
        kind,
        started_at,
        rounds,
        bool(over),
        group,
        copy_of,
        names,
        winners,
        table or 0,
        bool(gave_way),
    )


@dataclass(frozen=True, slots=True)
class Totals:
    """One person's finished games of one type."""

    group: str | None
    person: str
    name: str
    game_type: str
    games: int
    wins: int
    points: int


def totals(sql: Sql, wanted: Filter) -> list[Totals]:
    rows = sql.execute(
        f"""SELECT groups.name, person,
                   coalesce(members.name,
                            (SELECT name FROM players WHERE (game, number) = (t.game, t.number))),
                   kind, games, wins, points
            FROM (SELECT group_key, person, kind, game, number,
                         count(*) AS games, sum(won) AS wins, sum(points) AS points
                  FROM tallies WHERE {wanted.where("person = :person")} GROUP BY group_key, kind, person) AS t
            LEFT JOIN members USING (group_key, person) LEFT JOIN groups ON key = group_key""",
        wanted.values(),
    )
    return [Totals(*row) for row in rows]


def counts(sql: Sql, wanted: Filter) -> Counter[str]:
    """Returns the sum of each of the game types' own statistics, by name."""
    rows = sql.execute(
        f"""SELECT name, sum(value) FROM tallies CROSS JOIN statistics USING (game, number)
            WHERE {wanted.where("person = :person")} GROUP BY name""",
        wanted.values(),
    )
    return Counter(dict(rows))


@dataclass(frozen=True, slots=True)
class Result:
    """One player's finished game."""

    game_id: str
    game_type: str
    started_at: int
    name: str
    rank: int | None
    progress: int
    group: str | None
    team_members: list[str]
    counts: Counter[str]


def results(sql: Sql) -> list[Result]:
    """Returns each player's result in every game that counts, newest first."""
    counted: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for game_id, number, name, value in sql.execute("SELECT game, number, name, value FROM statistics"):
        counted[game_id, number][name] = value
    members: dict[tuple[str, int], list[str]] = defaultdict(list)
    for game_id, team, name in sql.execute("SELECT game, team, name FROM players WHERE team IS NOT NULL"):
        members[game_id, team].append(str(name))
    rows = sql.execute(
        """SELECT id, number, kind, CAST(started_at AS INTEGER), player, rank, progress, groups.name
           FROM games LEFT JOIN groups ON key = group_key JOIN results ON game = id
           JOIN (SELECT game, number, name AS player FROM players) USING (game, number)
           WHERE rounds AND copy_of IS NULL ORDER BY started_at DESC, games.rowid DESC, number"""
    )
    return [
        Result(r[0], r[2], r[3], str(r[4]), r[5], r[6], r[7], members[r[0], r[1]], counted[r[0], r[1]])
        for r in rows
    ]
