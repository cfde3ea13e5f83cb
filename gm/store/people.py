"""People across games: one person is one name, whatever its case or spacing."""

from gm.play.scope import Live, parse_scope
from gm.store import groups
from gm.store.database import Sql
from gm.text import person_key


def names(sql: Sql) -> list[str]:
    rows = sql.execute("SELECT min(name) FROM players WHERE person IS NOT NULL GROUP BY person")
    return [str(row[0]) for row in rows]


def recent_groups(sql: Sql, games: int) -> dict[str, list[str]]:
    """The named people of the latest games, team members included, by game id."""
    rows = sql.execute(
        """SELECT game, name FROM
               (SELECT id AS game, started_at, rowid AS age FROM games
                ORDER BY started_at DESC, rowid DESC LIMIT ?)
           JOIN players USING (game) WHERE person IS NOT NULL AND seated
           ORDER BY started_at DESC, age DESC, number""",
        (games,),
    )
    groups: dict[str, list[str]] = {}
    for game, name in rows:
        groups.setdefault(game, []).append(str(name))
    return groups


def games_of(sql: Sql, person: str) -> set[str]:
    return {row[0] for row in sql.execute("SELECT game FROM players WHERE person = ?", (person,))}


def played_together(sql: Sql, person: str, name: str) -> bool:
    """Whether `name` is already someone else's in one of this person's games."""
    others = sql.execute(
        """SELECT DISTINCT other.name FROM players AS mine JOIN players AS other USING (game)
           WHERE mine.person = ? AND other.person IS NOT mine.person
             AND (other.id != mine.id OR other.team = mine.team)""",
        (person,),
    )
    return any(person_key(row[0]) == person_key(name) for row in others)


def rename(sql: Sql, person: str, name: str) -> None:
    sql.execute("UPDATE players SET name = ?, person = ? WHERE person = ?", (name, person_key(name), person))
    sql.execute("UPDATE results SET person = ? WHERE person = ?", (person_key(name), person))


def erase(sql: Sql, person: str, placeholder: str) -> None:
    """A player becomes `placeholder` and a number; a team simply loses the member."""
    for game in games_of(sql, person):
        taken = {
            person_key(row[0]) for row in sql.execute("SELECT name FROM players WHERE game = ?", (game,))
        }
        candidates = (f"{placeholder} {number}" for number in range(1, len(taken) + 2))
        name = next(candidate for candidate in candidates if person_key(candidate) not in taken)
        where = "WHERE game = ? AND person = ?"
        sql.execute(f"DELETE FROM players {where} AND team IS NOT NULL", (game, person))
        # With the spellings that an arrival had before it was corrected, which an undo would bring back.
        sql.execute(
            f"""UPDATE players SET name = ?, person = NULL WHERE game = ? AND team IS NULL
                AND (person = ? OR (NOT seated AND id IN (SELECT id FROM players {where})))""",
            (name, game, person, game, person),
        )
        # A half-entered arrival or correction may hold the name too.
        for (scope,) in sql.execute("SELECT scope FROM drafts WHERE game = ?", (game,)).fetchall():
            if not isinstance(parse_scope(scope), Live):
                sql.execute("DELETE FROM drafts WHERE game = ? AND scope = ?", (game, scope))
    sql.execute("UPDATE results SET person = NULL WHERE person = ?", (person,))
    for group in groups.names(sql):
        groups.remove_member(sql, groups.key_of(group), person)
