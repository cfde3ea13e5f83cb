"""The dictionary game's own pages and commands."""

from collections.abc import Mapping
from functools import partial

from flask import Blueprint, abort, redirect, render_template, url_for
from werkzeug import Response

from gm.errors import stale
from gm.games.dico import cards
from gm.games.dico.beats import pawn_cues
from gm.games.dico.drawing import board_picture
from gm.games.dico.form import WORD_TYPED, RoundForm
from gm.games.dico.model import BoardCard, Square, square_text
from gm.games.dico.web import dealing, referee_view
from gm.play import changes, dealt, lobby
from gm.play.drafts import Draft, live_draft
from gm.play.game import Game
from gm.play.seating import Seat
from gm.service import box
from gm.service.commands import Command
from gm.service.meneur import Meneur
from gm.text import sort_key
from gm.web.answers import Answers
from gm.web.game_pages import GamePages
from gm.web.http import renderings
from gm.web.http.context import meneur

pages = Blueprint("dico", __name__, url_prefix="/games/<game_id>")
pages.add_app_template_global(board_picture)
pages.add_app_template_global(pawn_cues)


def _cards(game: Game) -> list[BoardCard]:
    return [card for card in game.play.record.cards if isinstance(card, BoardCard)]


def _box(meneur: Meneur, game: Game) -> cards.Box:
    return cards.Box(box.typed_elsewhere(meneur.games, game))


def _round_with_the_box(draft: Draft) -> RoundForm:
    if not (draft.live and isinstance(draft.form, RoundForm)) or draft.form.dealt:
        raise stale()
    return draft.form


class Rotate(Command, frozen=True, tag="rotate"):
    def apply(self, meneur: Meneur, game: Game) -> Game:
        turns = int(game.settings.preferences.get("quarter_turns", 0))
        return game.with_preferences(quarter_turns=str((turns + 1) % 4))


class SwapCard(Command, frozen=True, tag="swap_card"):
    """Forgets the real card, which the table changes for another, and starts the round again."""

    def apply(self, meneur: Meneur, game: Game) -> Game:
        draft = self.draft(game)
        square = _round_with_the_box(draft).square
        others = tuple(card for card in _cards(game) if card.at != square)
        return changes.describe_cards(draft.restarted().tap({"card": draft.visible.get("card")}), others)


class FollowRules(Command, frozen=True, tag="follow_rules"):
    """Moves the begun round, with its words and proposals, to the card that the rules now give."""

    def apply(self, meneur: Meneur, game: Game) -> Game:
        draft = self.draft(game)
        form = _round_with_the_box(draft)
        due = form.state.in_play(form.table)
        if form.square is None or due is None:
            raise stale()
        cleared = ("card", "unsure", "written_for", *filter(cards.owns, form.fields))
        moved = cards.moved(_cards(game), form.square, due) if form.get(WORD_TYPED) else _cards(game)
        return changes.describe_cards(draft.tap(dict.fromkeys(cleared)), tuple(moved))


def _sides(meneur: Meneur, draft: Draft, square: Square) -> referee_view.Sides:
    """Returns the card on that square; in a correction, the corrected round's."""
    game, form = draft.game, draft.form
    assert isinstance(form, RoundForm)
    card, key = cards.at(_cards(game), square), square_text(square)
    if not draft.live:
        card, key = form.whole_card, cards.THIS_ROUND
    board = (card.visible() for card in _cards(game) if card.at in form.state.cards)
    return referee_view.sides_of(card, key, form.fields, partial(_box, meneur, game), board)


class DicoPages(GamePages):
    usual_answers: Mapping[str, str] = {"cards": "", "level": "adult", "phones": ""}

    def options(self, answers: Answers) -> dict[str, str]:
        # Identical anonymous proposals are listed once, so a voter cannot choose between their authors.
        anonymous = answers.get("phones") and answers.get("cards")
        return {**({"identical_votes": "pooled"} if anonymous else {}), **super().options(answers)}

    def start(self, meneur: Meneur, game: Game) -> Game:
        words = meneur.decks.chosen(game.settings)
        if words is None:
            return game
        laid = _cards(game)
        missing = len(game.play.first.state.cards) - len(laid)
        return dealing.deal(game, meneur.decks.draw(game.id, words, missing), laid) if missing else game

    def prepare(self, meneur: Meneur, game: Game) -> Game:
        """Records what the round's fields say of the cards, or with dealt cards, who has seen one."""
        if game.play.dealt:
            # A newcomer let in from the lobby has no cards yet.
            return dealing.with_looks_noted(self.start(meneur, game) if lobby.is_open(game) else game)
        if game.over:
            return game
        fields, board = live_draft(game).fields, game.play.position.state
        described = cards.described(_cards(game), fields, board, partial(_box, meneur, game))
        return changes.describe_cards(game, described)

    def referee_values(self, meneur: Meneur, draft: Draft) -> dict[str, object]:
        return {
            "sides_at": partial(_sides, meneur, draft),
            "shifts_since": partial(referee_view.shifts_since, draft.game),
        }

    def private_part(self, game: Game, player: str) -> str | None:
        """Renders a player's cards, in an order and a look that say nothing of the board."""
        held = sorted((c for c in _cards(game) if c.holder == player), key=lambda c: sort_key(c.word or ""))
        if not game.play.dealt:
            return None
        return render_template("dico/hand.html", cards=held, scene=renderings.scene(game))


PAGES = DicoPages(pages, Rotate, SwapCard, FollowRules)


@pages.get("/cards/<int(max=99):column>/<int(max=99):row>")
def card(game_id: str, column: int, row: int) -> Response:
    """Leads from the page that each card once had to that card on the referee's page."""
    return redirect(url_for("referee.play", game_id=game_id, _anchor=f"card={column},{row}"))


def _dealt_to(game_id: str, seat: int) -> tuple[Game, Seat]:
    game = meneur().games.get(game_id)
    seats = list(renderings.scene(game).seats.values())
    if not (game.play.dealt and 1 <= seat <= len(seats)):
        abort(404)
    return game, seats[seat - 1]


@pages.get("/hands/<int:seat>")
def hands(game_id: str, seat: int) -> str:
    """Renders one player's turn with the tablet. Everyone has one, so that wanting to look says nothing."""
    game, looking = _dealt_to(game_id, seat)
    begun = game.timeline.length > 0 or live_draft(game).form.started
    return render_template(
        "dico/hands.html",
        game=game,
        scene=renderings.scene(game),
        seat=looking,
        asks_first=begun or looking.id in game.seats,
    )


@pages.post("/hands/<int:seat>/cards")
def hand(game_id: str, seat: int) -> str:
    """Renders a player's cards, once every screen has been told."""
    player = _dealt_to(game_id, seat)[1].id
    game = meneur().games.change(game_id, lambda game: dealt.note_look(game, "hand", player))
    return PAGES.private_part(game, player) or ""
