"""Changing names, in one game or in all of them."""

from collections.abc import Sequence

from gm.errors import bad_record
from gm.i18n.phrases import say
from gm.rules.model import Player, check_name
from gm.rules.table import Table
from gm.service.changes import stale
from gm.service.games import Games
from gm.store import games as stored
from gm.store import people
from gm.store.roster import Roster
from gm.text import name_key


def edit_players(games: Games, game: str, players: Sequence[Player], version: int) -> None:
    with games.database.lock:
        current = games.get(game)
        before = current.play.position.table.players
        if tuple(players) == before:
            return
        if version != current.version:
            raise stale()
        Table(tuple(players)).check_seating()
        with games.database.writing() as sql:
            roster = Roster(sql, game)
            for old, new in zip(before, players, strict=True):
                roster.change(old, new)
            stored.touch(sql, [game])
        games.reload([game])


def rename(games: Games, old: str, new: str) -> int:
    """Taking a name already known from other games merges the two. Returns how many games changed."""
    check_name(new)
    with games.database.lock:
        with games.database.writing() as sql:
            if people.played_together(sql, name_key(old), new):
                raise bad_record(
                    say("“%(new)s” is someone else in a game that “%(old)s” played.", old=old, new=new)
                )
            changed = people.games_of(sql, name_key(old))
            people.rename(sql, name_key(old), new)
            stored.touch(sql, changed)
        games.reload(changed)
    return len(changed)


def erase(games: Games, name: str, placeholder: str) -> int:
    with games.database.lock:
        with games.database.writing() as sql:
            changed = people.games_of(sql, name_key(name))
            people.erase(sql, name_key(name), placeholder)
            stored.touch(sql, changed)
        games.reload(changed)
        games.database.scrub()
    return len(changed)
