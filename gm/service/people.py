"""Changing names, in one game or in all of them."""

from collections.abc import Sequence

from gm.errors import bad_record, stale
from gm.i18n.phrases import say
from gm.rules.model import Player, check_name
from gm.rules.table import Table
from gm.service.games import Games
from gm.store import games as stored
from gm.store import people
from gm.store.roster import Roster
from gm.text import person_key


def edit_players(games: Games, game_id: str, changed: Sequence[tuple[Player, Player]]) -> None:
    """Each player as the caller saw them, then as they should be."""
    with games.database.writing() as sql:
        players, new = games.get(game_id).play.position.table.players, dict(changed)
        if not new:
            return
        if not new.keys() <= set(players):
            raise stale()
        Table(tuple(new.get(player, player) for player in players)).check_seating()
        roster = Roster(sql, game_id)
        for pair in changed:
            roster.change(*pair)
        stored.touch(sql, [game_id])
        games.reload([game_id])


def rename(games: Games, old: str, new: str) -> int:
    """Taking a name already known from other games merges the two. Returns how many games changed."""
    check_name(new)
    with games.database.writing() as sql:
        if people.played_together(sql, person_key(old), new):
            raise bad_record(
                say("“%(new)s” is someone else in a game that “%(old)s” played.", old=old, new=new)
            )
        changed = people.games_of(sql, person_key(old))
        people.rename(sql, person_key(old), new)
        stored.touch(sql, changed)
        games.reload(changed)
    return len(changed)


def erase(games: Games, name: str, placeholder: str) -> int:
    with games.database.writing() as sql:
        changed = people.games_of(sql, person_key(name))
        people.erase(sql, person_key(name), placeholder)
        stored.touch(sql, changed)
        games.reload(changed)
    games.database.scrub()
    return len(changed)
