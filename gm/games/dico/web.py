"""The dictionary game's own pages and commands."""

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from gm.errors import Refusal, stale
from gm.games.dico.form import RoundForm
from gm.games.dico.model import Board, BoardCard
from gm.play import changes, record
from gm.play.drafts import live_draft
from gm.play.game import Game
from gm.rules.model import CardText
from gm.service.commands import Command
from gm.service.meneur import Meneur
from gm.web.game_pages import GamePages
from gm.web.http import renderings
from gm.web.http.context import meneur, whole_number
from gm.web.http.failures import refused
from gm.web.pages.panels import back_to_the_game

pages = Blueprint("dico", __name__)

_ARROWS = "↑→↓←"


@pages.app_template_filter()
def turned(mark: str, quarter_turns: int) -> str:
    return mark.translate(str.maketrans(_ARROWS, _ARROWS[quarter_turns:] + _ARROWS[:quarter_turns]))


class Rotate(Command, frozen=True, tag="rotate"):
    def apply(self, meneur: Meneur, game: Game) -> Game:
        turns = int(game.settings.preferences.get("quarter_turns", 0))
        return game.with_preferences(quarter_turns=str((turns + 1) % 4))


class SwapCard(Command, frozen=True, tag="swap_card"):
    """The real card is changed for another, and the round starts again."""

    def apply(self, meneur: Meneur, game: Game) -> Game:
        draft = self.draft(game)
        if not (draft.live and isinstance(draft.form, RoundForm)):
            raise stale()
        others = tuple(card for card in draft.form.setting.cards if card.at != draft.form.square)
        return changes.describe_cards(draft.restarted().tap({"card": draft.visible.get("card")}), others)


PAGES = GamePages(pages, Rotate, SwapCard)


@pages.route("/games/<game_id>/cards/<int(max=99):column>/<int(max=99):row>", methods=["GET", "POST"])
def card(game_id: str, column: int, row: int) -> str | Response:
    game, square = meneur().games.get(game_id), (column, row)
    board = game.play.position.state
    if not (isinstance(board, Board) and board.holds(square)):
        abort(404)
    cards = {card.at: card for card in game.play.record.cards if isinstance(card, BoardCard)}
    values = {
        "game": game,
        "scene": renderings.scene(game),
        "square": square,
        "card": cards.pop(square, CardText()),
    }
    if request.method != "POST":
        return render_template("dico/card.html", **values)
    typed = {
        name: text for name in CardText.__struct_fields__ if (text := request.form.get(name, "").strip())
    }

    def described(old: Game) -> Game:
        if whole_number(request.form.get("version")) != old.version:
            raise stale()
        if typed:
            cards[square] = record.convert({**typed, "at": square}, BoardCard)
        new = changes.describe_cards(old, tuple(cards[at] for at in sorted(cards)))
        return live_draft(new).tap({"card": f"{column},{row}"}) if "play" in request.form else new

    try:
        meneur().games.change(game_id, described)
    except Refusal as refusal:
        return refused("dico/card.html", refusal, **values)
    return back_to_the_game(game_id)
