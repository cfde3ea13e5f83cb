"""Playing with no box: dealing the board, and telling the table of a card that was seen and not played."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

from msgspec import structs

from gm.errors import bad_record
from gm.games.dico.form import RoundForm
from gm.games.dico.model import ROWS, BoardCard, square_of
from gm.i18n.phrases import say
from gm.lists import COLOURS, Card
from gm.play import changes, dealt
from gm.play.drafts import live_draft
from gm.play.game import Game
from gm.play.scope import Correction
from gm.rules.form import FIXED
from gm.rules.model import Face

CARDS_A_PLAYER = 2
# In the game's preferences: the square of the card that every screen shows turned over.
_FACE_UP = "face_up"
# In a correction's fields, followed by a square: the table has been told of the look at that card.
_TOLD = f"{FIXED}told."


def deal(game: Game, drawn: Sequence[Card], laid: Sequence[BoardCard]) -> Game:
    """Lays the board as the rulebook does: 4 cards a player, faces at random, and 2 known to each.

    For a newcomer it adds their 4 to those already `laid`, so that everyone keeps their hand.
    """
    squares = sorted(game.play.first.state.cards)
    if len(laid) + len(drawn) < len(squares):
        raise bad_record(
            say(
                "This list is too short: %(players)s players need %(needed)s words, not %(count)s.",
                players=len(squares) // ROWS,
                needed=len(squares),
                count=len(laid) + len(drawn),
            )
        )
    players = [p for p in game.play.first.table.present if all(card.holder != p for card in laid)]
    holders: list[str | None] = [*players * CARDS_A_PLAYER, *[None] * len(players) * (ROWS - CARDS_A_PLAYER)]
    random.shuffle(holders)
    colours: dict[Any, Any] = COLOURS
    added = [
        BoardCard(
            at=squares[0],
            holder=holder,
            colour=colours.get(card.kind),
            face=random.choice(get_args(Face)),
            word=card.word,
            definition=card.definition,
        )
        for holder, card in zip(holders, drawn, strict=True)
    ]
    shuffled = random.sample([*laid, *added], len(squares))
    board = (structs.replace(card, at=square) for square, card in zip(squares, shuffled, strict=True))
    return changes.describe_cards(game, tuple(board))


def with_looks_noted(game: Game) -> Game:
    """Returns the game with a public note for each card that was seen and still lies face down.

    It goes by what is showing, not by the command, so that no way of hiding a card again escapes it.
    """
    form, lying = live_draft(game).form, game.play.position.state.cards
    assert isinstance(form, RoundForm)
    was, now = game.settings.preferences.get(_FACE_UP, ""), form.subject if form.turned else ""
    if was != now:
        game = game.with_preferences(**{_FACE_UP: now})
        if square_of(was) in lying:
            game = dealt.note_look(game, "turned_back")
    for scope, fields in game.drafts.items():
        seen = {fields.get("turned", ""), fields.get("played", "")} - {now}
        for square in sorted(seen) if isinstance(scope, Correction) else ():
            if square_of(square) in lying and _TOLD + square not in fields:
                told = {**game.drafts[scope], _TOLD + square: "1"}
                game = dealt.note_look(replace(game, drafts={**game.drafts, scope: told}), "turned_back")
    return game
