"""People across games: within a group, one person is one name, however it is typed."""

from gm.store import groups
from gm.store.database import Sql
from gm.store.roster import tally
from gm.text import name_key, person_key


def names(sql: Sql, key: str) -> list[str]:
    """Returns every name that a group holds, on its roster or in a game."""
    played = sql.execute(
        """SELECT DISTINCT person, name FROM games CROSS JOIN players ON game = games.id
           WHERE group_key = ? AND person IS NOT NULL""",
        (key,),
    )
    listed = sql.execute("SELECT person, name FROM members WHERE group_key = ?", (key,))
    return list({person: str(name) for person, name in (*played, *listed)}.values())


def who_played(sql: Sql, key: str) -> list[str]:
    """Returns the people seated in any of a group's games. A team is not one, but its members are."""
    rows = sql.execute(
        """SELECT person, name FROM games CROSS JOIN players AS p ON game = games.id
           WHERE group_key = ? AND person IS NOT NULL AND seated
           AND NOT EXISTS (SELECT 1 FROM players WHERE game = p.game AND team = p.number) GROUP BY person""",
        (key,),
    )
    return [str(row[1]) for row in rows]


def regulars(sql: Sql, key: str | None) -> list[str]:
    """Returns the names on a group's roster or in its statistics; with no key, those of every group."""
    found, last = {}, (key or "", "", "")
    # From one person to the next along the primary key, rather than through all their games.
    while row := sql.execute(
        """SELECT group_key, kind, tallies.person, name FROM tallies CROSS JOIN players USING (game, number)
           WHERE (group_key, kind, tallies.person) >= (?, ?, ?) ORDER BY 1, 2, 3 LIMIT 1""",
        last,
    ).fetchone():
        if key not in (None, row[0]):
            break
        found[row[2]], last = str(row[3]), (row[0], row[1], f"{row[2]}\x01")
    listed = sql.execute("SELECT person, name FROM members WHERE group_key = coalesce(?, group_key)", (key,))
    return list((found | dict(listed)).values())


def games_of(sql: Sql, key: str, person: str) -> set[str]:
    query = "SELECT game FROM players CROSS JOIN games ON games.id = game WHERE person = ? AND group_key = ?"
    return {row[0] for row in sql.execute(query, (person, key))}


def would_clash(sql: Sql, game_id: str, person: str, name: str) -> bool:
    """Whether giving this person `name` would leave the game with two players of one name."""
    rows = sql.execute(
        """SELECT mine.name, other.name, other.person FROM players AS mine JOIN players AS other USING (game)
           WHERE game = ? AND mine.person = ? AND (other.id != mine.id OR other.team = mine.team)""",
        (game_id, person),
    )
    return any(
        # Two players who differ by an apostrophe alone are one person, and would both be renamed.
        name_key(mine) != name_key(other) if who == person else person_key(other) == person_key(name)
        for mine, other, who in rows
    )


def rename(sql: Sql, key: str, person: str, name: str) -> None:
    for game_id in games_of(sql, key, person):
        sql.execute(
            "UPDATE players SET name = ?, person = ? WHERE game = ? AND person = ?",
            (name, person_key(name), game_id, person),
        )
        tally(sql, game_id)
    groups.rename_member(sql, key, person, name)


def groups_of(sql: Sql, person: str) -> list[str | None]:
    """Returns the groups that have someone of this name, on the roster or in a game."""
    rows = sql.execute(
        """SELECT name FROM groups WHERE key IN (
               SELECT group_key FROM members WHERE person = :person
               UNION SELECT group_key FROM players CROSS JOIN games ON games.id = game WHERE person = :person
           ) ORDER BY key""",
        {"person": person},
    )
    return [row[0] for row in rows]
