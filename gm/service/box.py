"""What Meneur remembers of the real box: the cards typed in other games."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from gm.games import GAME_TYPES
from gm.play.game import Game
from gm.rules.model import CardText
from gm.service.games import Games
from gm.store import box as stored


def remembered(games: Games, game: Game) -> Sequence[CardText]:
    """Oldest first, without the games that were dealt."""
    with games.database.reading() as sql:
        count = stored.games_played(sql, game.game_type.key)
    # Read once a game, and again when another comes or goes.
    return _read(games, game.game_type.key, game.id, count)


@lru_cache(maxsize=8)
def _read(games: Games, kind: str, game_id: str, _count: int) -> tuple[CardText, ...]:
    with games.database.reading() as sql:
        rows = stored.described(sql, kind, game_id)
    rules = GAME_TYPES[kind].rules
    shape: Any = rules.card
    decoder = msgspec.json.Decoder(list[shape])
    latest: dict[tuple[str | None, str | None], CardText] = {}
    for row in rows:
        # A damaged game must not stop this one.
        with suppress(msgspec.MsgspecError):
            cards = decoder.decode(row)
            for card in () if rules.dealt(cards) else cards:
                latest.pop((card.word, card.definition), None)
                latest[card.word, card.definition] = card
    return tuple(latest.values())
