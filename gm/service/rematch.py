"""Playing again with the same people."""

import time
from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from gm.errors import bad_record
from gm.i18n.phrases import say
from gm.play.game import REMATCH_SECONDS, Game
from gm.service.games import Games


def rematch(games: Games, game_id: str, start: Callable[[Game], Game]) -> Game | None:
    """Starts a game for the players still present, with the same options and phones.

    Returns None when set-up must ask who is playing.
    """
    with games.database.writing() as sql:
        old = games.get(game_id)
        if not old.over:
            raise bad_record(say("This game is not over yet."))
        if old.rematch:
            # Asking twice gives one game. Once that is over too, who is there now is for set-up to ask.
            begun = games.get(old.rematch)
            return None if begun.over else begun
        table = old.play.position.table
        if len(table.present) < old.game_type.rules.fewest:
            return None
        written = replace(old.play.record, players=table.here, cards=(), actions=(), started_at=None)
        settings = structs.replace(
            old.settings, coach=False, timer=None, link_follows_rematch=False, receipts={}, looks=()
        )
        new = games.create(written, settings=settings)
        # Seats follow only when the phones do.
        same_evening = time.time() - (old.ended_at or 0) <= REMATCH_SECONDS
        seats = {player: device for player, device in old.seats.items() if table.has(player) and same_evening}
        new = games.save(sql, new, start(replace(new, seats=seats)))
        games.save(sql, old, replace(old, rematch=new.id).with_settings(link_follows_rematch=same_evening))
        return new
