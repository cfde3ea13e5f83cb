"""Changing the names and colours at one game's table."""

from collections.abc import Sequence

from gm.errors import stale
from gm.rules.model import Player
from gm.rules.table import Table
from gm.service.games import Games
from gm.store import games as stored
from gm.store.roster import Roster


def edit_players(games: Games, game_id: str, changed: Sequence[tuple[Player, Player]]) -> None:
    """Applies pairs of a player as the caller saw them and as they should be, unless they are stale."""
    with games.database.writing() as sql:
        players, new = games.get(game_id).play.position.table.players, dict(changed)
        if not new:
            return
        if not new.keys() <= set(players):
            raise stale()
        Table(tuple(new.get(player, player) for player in players)).check_seating()
        Roster(sql, game_id).change(changed)
        stored.touch(sql, [game_id])
        games.reload([game_id])
