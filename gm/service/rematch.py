"""Playing again with the same people."""

import time
from dataclasses import replace

from msgspec import structs

from gm.errors import bad_record
from gm.i18n.phrases import say
from gm.play.game import REMATCH_SECONDS, Game
from gm.service.games import Games


def rematch(games: Games, game_id: str) -> Game | None:
    """The players still present, with the same options and phones; None if they are too few."""
    with games.database.writing() as sql:
        old = games.get(game_id)
        if not old.over:
            raise bad_record(say("This game is not over yet."))
        # Asking twice gives one game. Once that one is over too, the next follows it, as its phones do.
        while old.rematch and old.over:
            old = games.get(old.rematch)
        if not old.over:
            return old
        table = old.play.position.table
        if len(table.present) < old.game_type.rules.fewest:
            return None
        written = replace(old.play.record, players=table.here, cards=(), actions=(), started_at=None)
        settings = structs.replace(old.settings, timer=None, link_follows_rematch=False, receipts={})
        new = games.create(written, settings=settings)
        # Seats follow only when the phones do.
        same_evening = time.time() - (old.ended_at or 0) <= REMATCH_SECONDS
        seats = {player: device for player, device in old.seats.items() if table.has(player) and same_evening}
        new = games.save(sql, new, replace(new, seats=seats))
        games.save(sql, old, replace(old, rematch=new.id).with_settings(link_follows_rematch=same_evening))
        return new
