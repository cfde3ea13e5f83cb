"""What Meneur remembers of the real box: the cards typed in other games."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from gm.play.game import Game
from gm.rules.model import CardText
from gm.rules.protocol import Rules
from gm.service.games import Games
from gm.store import box as stored


def remembered(games: Games, game: Game) -> Sequence[CardText]:
    """Oldest first. Read again each round, or when a game comes or goes, not at each letter typed."""
    with games.database.reading() as sql:
        count = stored.games_played(sql, game.game_type.key)
    return _read(games, game.game_type.rules, game.game_type.key, game.id, (game.timeline.length, count))


@lru_cache(maxsize=8)
def _read(games: Games, rules: Rules[Any], kind: str, game_id: str, _when: object) -> tuple[CardText, ...]:
    with games.database.reading() as sql:
        rows = stored.described(sql, kind, game_id)
    decoder = msgspec.json.Decoder(list[rules.card])  # type: ignore[name-defined]
    latest: dict[tuple[str | None, str | None], CardText] = {}
    for row in rows:
        # A damaged game must not stop this one.
        with suppress(msgspec.MsgspecError):
            cards = decoder.decode(row)
            for card in () if rules.dealt(cards) else cards:
                latest.pop((card.word, card.definition), None)
                latest[card.word, card.definition] = card
    return tuple(latest.values())
