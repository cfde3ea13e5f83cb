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
        table = Table(tuple(new.get(player, player) for player in players))
        table.check_seating()
        # Only what is added is checked: a record may come with namesakes in two teams.
        for before, after in changed:
            for member in set(after.team_members) - set(before.team_members):
                table.check_in_no_team(member, but=after.id)
        Roster(sql, game_id).change(changed)
        stored.touch(sql, [game_id])
        games.reload([game_id])
