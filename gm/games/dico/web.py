"""The dictionary game's own pages and commands, and dealing a board with no box."""

import random
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple, get_args

from flask import Blueprint, abort, redirect, render_template, url_for
from werkzeug import Response

from gm.errors import bad_record, stale
from gm.games.dico import cards
from gm.games.dico.drawing import board_picture
from gm.games.dico.form import RoundForm
from gm.games.dico.model import ROWS, BoardCard, Square, square_text
from gm.i18n.phrases import say
from gm.lists import COLOURS
from gm.play import changes
from gm.play.drafts import Draft, live_draft
from gm.play.game import Game
from gm.play.seating import Seat
from gm.rules.model import CardText, Face
from gm.service import box
from gm.service.commands import Command
from gm.service.meneur import Meneur
from gm.text import sort_key
from gm.web.game_pages import GamePages
from gm.web.http import renderings
from gm.web.http.context import meneur

pages = Blueprint("dico", __name__, url_prefix="/games/<game_id>")
pages.add_app_template_global(board_picture)

CARDS_A_PLAYER = 2


class Rotate(Command, frozen=True, tag="rotate"):
    def apply(self, meneur: Meneur, game: Game) -> Game:
        turns = int(game.settings.preferences.get("quarter_turns", 0))
        return game.with_preferences(quarter_turns=str((turns + 1) % 4))


class SwapCard(Command, frozen=True, tag="swap_card"):
    """The real card is changed for another, and the round starts again."""

    def apply(self, meneur: Meneur, game: Game) -> Game:
        draft = self.draft(game)
        if not (draft.live and isinstance(draft.form, RoundForm)) or draft.form.dealt:
            raise stale()
        others = tuple(card for card in _cards(game) if card.at != draft.form.square)
        kept = {name: draft.visible.get(name) for name in ("card", "notes")}
        return changes.describe_cards(draft.restarted().tap(kept), others)


def _cards(game: Game) -> list[BoardCard]:
    return [card for card in game.play.record.cards if isinstance(card, BoardCard)]


def _box(meneur: Meneur, game: Game) -> cards.Box:
    return cards.Box(box.typed_elsewhere(meneur.games, game))


class Sides(NamedTuple):
    """What the referee's page shows of a card that is being described."""

    at: str
    card: CardText
    front: str
    # None while it is known and must stay out of sight.
    back: str | None
    unfolded: bool
    suggestions: tuple[CardText, ...]


def _front(draft: Draft, square: Square) -> CardText:
    return cards.at(_cards(draft.game), square).visible()


def _sides(meneur: Meneur, draft: Draft, square: Square) -> Sides:
    card, at, fields = cards.at(_cards(draft.game), square), square_text(square), draft.fields
    seen, unfolded = card.visible(), bool(fields.get(f"show.{at}"))
    front, back = cards.sides(seen, seen.face)[0], cards.sides(card, card.face)[1]
    concealed = back and square in draft.form.state.cards and not unfolded
    suggestions = []
    if seen.word or seen.definition:
        board = renderings.scene(draft.game).public.cards.values()
        suggestions = _box(meneur, draft.game).suggestions(seen, board)
    return Sides(
        at,
        seen,
        fields.get(f"front.{at}", front or ""),
        None if concealed else fields.get(f"back.{at}", back or ""),
        unfolded,
        tuple(suggestions),
    )


class DicoPages(GamePages):
    usual_answers: Mapping[str, str] = {"cards": "", "level": "adult", "phones": ""}

    def start(self, meneur: Meneur, game: Game) -> Game:
        """Deals as the rulebook does: 4 cards a player, faces at random, and 2 known to each."""
        words = meneur.decks.chosen(game.settings.preferences)
        if words is None:
            return game
        players, squares = game.play.first.table.present, sorted(game.play.first.state.cards)
        drawn = meneur.decks.draw(game.id, words, len(squares))
        if len(drawn) < len(squares):
            raise bad_record(
                say(
                    "This list is too short: %(players)s players need %(needed)s words, not %(count)s.",
                    players=len(players),
                    needed=len(squares),
                    count=len(drawn),
                )
            )
        holders: list[str | None] = [
            *players * CARDS_A_PLAYER,
            *[None] * len(players) * (ROWS - CARDS_A_PLAYER),
        ]
        random.shuffle(holders)
        random.shuffle(drawn)
        colours: dict[Any, Any] = COLOURS
        board = (
            BoardCard(
                at=square,
                holder=holder,
                colour=colours.get(card.kind),
                face=random.choice(get_args(Face)),
                word=card.word,
                definition=card.definition,
            )
            for square, holder, card in zip(squares, holders, drawn, strict=True)
        )
        return changes.describe_cards(game, tuple(board))

    def prepare(self, meneur: Meneur, game: Game) -> Game:
        """Cards are described through the round's fields, so that it works offline, and recorded at once."""
        if game.over or cards.dealt(_cards(game)):
            return game
        fields, board = live_draft(game).fields, game.play.position.state
        described = cards.described(_cards(game), fields, board, lambda: _box(meneur, game))
        return changes.describe_cards(game, described)

    def referee_values(self, meneur: Meneur, draft: Draft) -> dict[str, object]:
        return {"front_at": partial(_front, draft), "sides_at": partial(_sides, meneur, draft)}

    def private_part(self, game: Game, player: str) -> str | None:
        """In an order and a look that say nothing of the board."""
        held = sorted((c for c in _cards(game) if c.holder == player), key=lambda c: sort_key(c.word or ""))
        return render_template("dico/hand.html", cards=held) if cards.dealt(_cards(game)) else None


PAGES = DicoPages(pages, Rotate, SwapCard)


@pages.get("/cards/<int(max=99):column>/<int(max=99):row>")
def card(game_id: str, column: int, row: int) -> Response:
    """Each card once had a page."""
    return redirect(url_for("referee.play", game_id=game_id, _anchor=f"card={column},{row}"))


def _dealt_to(game_id: str, seat: int) -> tuple[Game, Seat]:
    game = meneur().games.get(game_id)
    seats = list(renderings.scene(game).seats.values())
    if not (cards.dealt(_cards(game)) and 1 <= seat <= len(seats)):
        abort(404)
    return game, seats[seat - 1]


@pages.get("/hands/<int:seat>")
def hands(game_id: str, seat: int) -> str:
    """Everyone looks in turn, so that wanting to look says nothing."""
    game, looking = _dealt_to(game_id, seat)
    return render_template("dico/hands.html", game=game, scene=renderings.scene(game), seat=looking)


@pages.get("/hands/<int:seat>/cards")
def hand(game_id: str, seat: int) -> str:
    game, looking = _dealt_to(game_id, seat)
    return PAGES.private_part(game, looking.id) or ""
