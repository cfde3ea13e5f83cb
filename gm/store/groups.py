"""Classes, families and clubs: who belongs to each, and what set-up last answered for it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from gm.play.game import new_token
from gm.store.database import Sql
from gm.text import person_key

# The one answer that holds names, one a line.
ABSENT = "absent"

_HAS_PLAYED = """EXISTS (SELECT 1 FROM players CROSS JOIN games ON games.id = game
                        WHERE person = members.person AND seated AND games.group_key = members.group_key)"""


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    colour: str | None = None


@dataclass(frozen=True, slots=True)
class Group:
    # None for the default group.
    name: str | None
    members: tuple[Member, ...]
    # By game type.
    answers: Mapping[str, Mapping[str, str]]


def key_of(name: str | None) -> str:
    """Return the key under which a group is stored: empty for the default group."""
    return person_key(name or "")


def names(sql: Sql) -> list[str | None]:
    """Return every group's name, most recently played first."""
    rows = sql.execute(
        """SELECT name FROM groups LEFT JOIN games ON games.rowid =
               (SELECT rowid FROM games WHERE group_key = groups.key ORDER BY started_at DESC, rowid DESC)
           ORDER BY started_at DESC, games.rowid DESC, groups.rowid DESC"""
    )
    return [row[0] for row in rows]


def of_game(sql: Sql, game_id: str) -> str:
    return str(sql.execute("SELECT group_key FROM games WHERE id = ?", (game_id,)).fetchone()[0])


def game_ids(sql: Sql, key: str) -> list[str]:
    return [row[0] for row in sql.execute("SELECT id FROM games WHERE group_key = ?", (key,))]


def token(sql: Sql, key: str) -> str | None:
    """Return the token in the link to the group's ranking, or None for an unknown group."""
    row = sql.execute("SELECT token FROM groups WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def with_token(sql: Sql, token: str) -> list[str | None]:
    return [row[0] for row in sql.execute("SELECT name FROM groups WHERE token = ?", (token,))]


def renew_token(sql: Sql, key: str) -> None:
    sql.execute("UPDATE groups SET token = ? WHERE key = ?", (new_token(), key))


def rename(sql: Sql, key: str, name: str) -> None:
    values = {"old": key, "key": key_of(name), "name": name}
    sql.execute("UPDATE groups SET key = :key, name = :name WHERE key = :old", values)
    sql.execute("UPDATE games SET group_key = :key, group_name = :name WHERE group_key = :old", values)
    sql.execute("UPDATE tallies SET group_key = :key WHERE group_key = :old", values)


def delete(sql: Sql, key: str) -> None:
    """Delete the group with its roster and its answers, but not its games."""
    sql.execute("DELETE FROM groups WHERE key = ?", (key,))


def load(sql: Sql, name: str | None) -> Group:
    key = key_of(name)
    known = sql.execute("SELECT name FROM groups WHERE key = ?", (key,)).fetchone()
    members = sql.execute("SELECT name, colour FROM members WHERE group_key = ? ORDER BY position", (key,))
    answers: dict[str, dict[str, str]] = {}
    for kind, field, value in sql.execute(
        "SELECT kind, name, value FROM answers WHERE group_key = ?", (key,)
    ):
        answers.setdefault(kind, {})[field] = value
    return Group(known[0] if known else name if key else None, tuple(Member(*m) for m in members), answers)


def ensure(sql: Sql, name: str | None) -> str:
    """Create the group if need be, and return its key. It keeps the spelling that it was first given."""
    key = key_of(name)
    if not sql.execute("SELECT 1 FROM groups WHERE key = ?", (key,)).fetchone():
        sql.execute("INSERT INTO groups VALUES (?, ?, ?)", (key, name if key else None, new_token()))
    return key


def enrol(sql: Sql, key: str, members: Iterable[Member], listed: bool = False) -> None:
    """Add members at the end of the roster. `listed` ones come from set-up, and stay even without a game."""
    last = sql.execute("SELECT max(position) FROM members WHERE group_key = ?", (key,)).fetchone()[0] or 0
    sql.executemany(
        """INSERT INTO members VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (group_key, person) DO UPDATE
           SET colour = coalesce(colour, excluded.colour), listed = max(listed, excluded.listed)""",
        ((key, person_key(m.name), m.name, m.colour, n, listed) for n, m in enumerate(members, last + 1)),
    )


def save_setup(
    sql: Sql, name: str | None, members: Sequence[Member], kind: str, answers: Mapping[str, str]
) -> None:
    """Replace the group's roster, and its set-up answers for one game type."""
    key = ensure(sql, name)
    sql.execute("DELETE FROM members WHERE group_key = ?", (key,))
    enrol(sql, key, members, listed=True)
    sql.execute("DELETE FROM answers WHERE group_key = ? AND kind = ?", (key, kind))
    sql.executemany("INSERT INTO answers VALUES (?, ?, ?, ?)", ((key, kind, *a) for a in answers.items()))
    _trim_absent(sql, key)


def unlist(sql: Sql, key: str, people: Iterable[str]) -> None:
    """Make these members stay only as long as they have a game in the group."""
    query = "UPDATE members SET listed = 0 WHERE group_key = ? AND person = ?"
    sql.executemany(query, ((key, person) for person in people))


def dismiss(sql: Sql, key: str, people: Iterable[str]) -> None:
    """Remove those of `people` who have no game left and were never listed, then the group if empty."""
    gone = sql.executemany(
        f"DELETE FROM members WHERE group_key = ? AND person = ? AND NOT listed AND NOT {_HAS_PLAYED}",
        ((key, person) for person in people),
    )
    if gone.rowcount > 0:
        _trim_absent(sql, key)
    sql.execute(
        """DELETE FROM groups WHERE key = :key AND NOT EXISTS (SELECT 1 FROM games WHERE group_key = :key)
           AND NOT EXISTS (SELECT 1 FROM members WHERE group_key = :key)""",
        {"key": key},
    )


def recolour(sql: Sql, key: str, person: str, colour: str) -> None:
    sql.execute("UPDATE members SET colour = ? WHERE group_key = ? AND person = ?", (colour, key, person))


def rename_member(sql: Sql, key: str, person: str, name: str) -> None:
    """Rename a member. If another already has that name, only that other one stays."""
    sql.execute(
        "UPDATE OR IGNORE members SET person = ?, name = ? WHERE group_key = ? AND person = ?",
        (person_key(name), name, key, person),
    )
    merged = person != person_key(name) and remove_member(sql, key, person)
    if not merged:
        _trim_absent(sql, key, {person: name})


def remove_member(sql: Sql, key: str, person: str) -> bool:
    found = sql.execute("DELETE FROM members WHERE group_key = ? AND person = ?", (key, person)).rowcount
    if found:
        _trim_absent(sql, key)
    return bool(found)


def _trim_absent(sql: Sql, key: str, renamed: Mapping[str, str] = {}) -> None:
    """Drop from the saved lists of absentees every name that is no longer on the roster."""
    roster = {row[0] for row in sql.execute("SELECT person FROM members WHERE group_key = ?", (key,))}
    where = "WHERE group_key = ? AND name = ?"
    for kind, lines in sql.execute(f"SELECT kind, value FROM answers {where}", (key, ABSENT)).fetchall():
        absent = (renamed.get(person_key(name), name) for name in lines.split("\n"))
        kept = "\n".join(name for name in absent if person_key(name) in roster)
        sql.execute(f"UPDATE answers SET value = ? {where} AND kind = ?", (kept, key, ABSENT, kind))
