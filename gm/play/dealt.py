"""Keeping dealt cards fair: a card is seen by its holder, or the whole table is told."""

from gm.play.drafts import live_draft
from gm.play.game import Game
from gm.play.looks import Kind, Look

# A second one in the same round shows nothing that the first did not.
_NOTED_ONCE_A_ROUND = ("hand", "download")
MOST_LOOKS = 1000


def is_dealt(game: Game) -> bool:
    return game.play.dealt


def _look(game: Game, kind: Kind, player: str | None) -> Look:
    return Look(kind, player, game.play.position.rounds + 1)


def is_noted(game: Game, kind: Kind, player: str | None = None) -> bool:
    """Whether this look was already made in the round in progress."""
    return _look(game, kind, player) in game.settings.looks


def note_look(game: Game, kind: Kind, player: str | None = None) -> Game:
    """Returns the game with this look shown on every screen. A game played with the box notes none."""
    if not is_dealt(game) or (kind in _NOTED_ONCE_A_ROUND and is_noted(game, kind, player)):
        return game
    return game.with_settings(looks=(*game.settings.looks, _look(game, kind, player))[-MOST_LOOKS:])


def late_seats(game: Game) -> frozenset[str]:
    """Returns the players whose seat a phone cannot take unannounced.

    That is everyone once a round has begun, and before then those who have had their cards some other way.
    """
    if not is_dealt(game):
        return frozenset()
    if game.play.position.rounds or live_draft(game).form.started:
        return frozenset(game.play.position.table.present)
    return frozenset(look.player for look in game.settings.looks if look.player)


def note_claim(game: Game, player: str) -> Game:
    """Returns the game with a phone's claim of this seat noted, if it is late."""
    return note_look(game, "late_seat", player) if player in late_seats(game) else game
