"""Taking a person's name out of every row that may hold it."""

import re
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from typing import Any

import msgspec

from gm.games import GAME_TYPES
from gm.play import ids, record
from gm.store import groups
from gm.store.database import Sql, to_json
from gm.store.people import games_of
from gm.store.roster import tally
from gm.text import name_key, person_key

# A damaged row must not stop an erasure.
_DAMAGE = (msgspec.MsgspecError, LookupError, TypeError, AttributeError)


def erase(sql: Sql, key: str, person: str, placeholder: str) -> None:
    for game_id in games_of(sql, key, person):
        _erase_in(sql, game_id, person, placeholder)
        tally(sql, game_id)
    groups.remove_member(sql, key, person)
    groups.dismiss(sql, key, ())


def _erase_in(sql: Sql, game_id: str, person: str, placeholder: str) -> None:
    """Erases a person from one game: a player becomes `placeholder` and a number, a team loses a member."""
    where = "WHERE game = ? AND person = ?"
    sql.execute(f"DELETE FROM players {where} AND team IS NOT NULL", (game_id, person))
    taken = {name_key(row[0]) for row in sql.execute("SELECT name FROM players WHERE game = ?", (game_id,))}
    numbered = (f"{placeholder} {number}" for number in count(1))
    free = (name for name in numbered if name_key(name) not in taken)
    for (player,) in sql.execute(f"SELECT DISTINCT id FROM players {where}", (game_id, person)).fetchall():
        # With the spellings that an arrival had before it was corrected, which an undo would bring back.
        sql.execute(
            """UPDATE players SET name = ?, person = NULL
               WHERE game = ? AND id = ? AND team IS NULL AND (person = ? OR NOT seated)""",
            (next(free), game_id, player, person),
        )
        if ids.may_name(player, person):
            _replace_id(sql, game_id, player)


def _replace_id(sql: Sql, game_id: str, old: str) -> None:
    def rows(query: str) -> list[Any]:
        return sql.execute(query, (game_id,)).fetchall()

    taken = {row[0] for row in rows("SELECT id FROM players WHERE game = ?")}
    new = {old: next(player for number in count(1) if (player := f"{ids.ERASED}{number}") not in taken)}
    sql.execute("UPDATE players SET id = ? WHERE game = ? AND id = ?", (new[old], game_id, old))
    sql.execute("UPDATE seats SET player = ? WHERE game = ? AND player = ?", (new[old], game_id, old))
    [(kind, settings, result)] = rows("SELECT kind, settings, result FROM games WHERE id = ?")
    for version, text in rows("SELECT version, actions FROM log WHERE game = ?"):
        with suppress(*_DAMAGE):
            items = msgspec.json.decode(text)
            for item in (item for item in items if "action" in item):
                action = record.read_action(GAME_TYPES[kind], item["action"])
                item["action"] = record.plain(ids.in_value(action, new))
            query = "UPDATE log SET actions = ? WHERE game = ? AND version = ?"
            sql.execute(query, (to_json(items), game_id, version))
    for scope, text in rows("SELECT scope, fields FROM drafts WHERE game = ?"):
        with suppress(*_DAMAGE):
            fields = to_json(ids.in_fields(msgspec.json.decode(text), new))
            sql.execute("UPDATE drafts SET fields = ? WHERE game = ? AND scope = ?", (fields, game_id, scope))
    with suppress(*_DAMAGE):
        settings = msgspec.json.decode(settings)
        for look in settings.get("looks", ()):
            look["player"] = new.get(look["player"], look["player"])
        result = result and to_json(ids.in_report(msgspec.json.decode(result), new))
        query = "UPDATE games SET settings = ?, result = ? WHERE id = ?"
        sql.execute(query, (to_json(settings), result, game_id))


def _names_one_of(text: str, people: Collection[str]) -> bool:
    """Whether some run of whole words in a text is the name of one of these people."""
    words = re.findall(r"\w+|[^\w\s]", text)
    runs = (words[start:end] for start in range(len(words)) for end in range(start + 1, start + 13))
    return person_key(text) in people or any(person_key("".join(run)) in people for run in runs)


def drop_half_entered(sql: Sql, people: Collection[str]) -> set[str]:
    """Drops, in any game, the arrivals that are being typed or asked for in these people's names.

    Returns the games that changed.
    """
    changed = set()
    for game_id, scope, text in sql.execute("SELECT * FROM drafts WHERE scope LIKE '%.join%'").fetchall():
        with suppress(*_DAMAGE):
            fields = msgspec.json.decode(text)
            if any(_names_one_of(fields.get(name, ""), people) for name in ("name", "members")):
                sql.execute("DELETE FROM drafts WHERE game = ? AND scope = ?", (game_id, scope))
                changed.add(game_id)
    query = """SELECT id, settings FROM games WHERE instr(settings, '"newcomers":{"')"""
    for game_id, text in sql.execute(query).fetchall():
        with suppress(*_DAMAGE):
            settings = msgspec.json.decode(text)
            asking = settings["newcomers"]
            kept = {phone: name for phone, name in asking.items() if not _names_one_of(name, people)}
            if kept != asking:
                values = (to_json({**settings, "newcomers": kept}), game_id)
                sql.execute("UPDATE games SET settings = ? WHERE id = ?", values)
                changed.add(game_id)
    return changed
