"""What Meneur knows of the real box: the cards typed in other games."""

from contextlib import suppress
from typing import Any

import msgspec

from gm.play.game import Game
from gm.rules.model import CardText
from gm.service.games import Games
from gm.store import box as stored


def typed_elsewhere(games: Games, game: Game) -> list[CardText]:
    """Returns the cards of other games, oldest first, leaving out the games that were dealt."""
    rules = game.game_type.rules.cards
    if rules is None:
        return []
    with games.database.reading() as sql:
        rows = stored.described(sql, game.game_type.key, game.id)
    shape: Any = rules.shape
    decoder = msgspec.json.Decoder(list[shape])
    latest: dict[tuple[str | None, str | None], CardText] = {}
    for row in rows:
        # A damaged game must not stop this one.
        with suppress(msgspec.MsgspecError):
            cards = decoder.decode(row)
            for card in () if rules.dealt(cards) else cards:
                latest.pop((card.word, card.definition), None)
                latest[card.word, card.definition] = card
    return list(latest.values())
