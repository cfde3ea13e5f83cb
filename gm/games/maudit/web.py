"""Maudit mot dit's own pages and set-up."""

from itertools import product

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from gm import limits
from gm.games.maudit.family import is_one_word, shared_stem
from gm.games.maudit.form import TurnForm
from gm.play.drafts import live_draft
from gm.play.seating import split_names
from gm.rules.model import Player
from gm.text import name_key, tidy
from gm.web.answers import Answers
from gm.web.game_pages import GamePages
from gm.web.http.context import meneur
from gm.web.pages.panels import panel

pages = Blueprint("maudit", __name__)

MOST_WORDS = 20


class MauditPages(GamePages):
    def players(self, answers: Answers) -> list[Player]:
        """Returns the players in their order round the table, from whoever starts."""
        players = super().players(answers)
        first = next((seat for seat, player in enumerate(players) if player.name == answers.get("first")), 0)
        return players[first:] + players[:first]


PAGES = MauditPages(pages)


def _typed(field: str) -> str:
    return request.form.get(field, "")[: limits.TEXT_LENGTH]


def _shared_stem(text: str, other: str) -> str | None:
    pairs = product(text.split()[:MOST_WORDS], other.split()[:MOST_WORDS])
    return next(filter(None, (shared_stem(*pair) for pair in pairs)), None)


@pages.get("/games/<game_id>/clue")
def clue_panel(game_id: str) -> Response:
    game = meneur().games.get(game_id)
    form = live_draft(game).form
    if not isinstance(form, TurnForm):
        abort(404)
    earlier = form.clues[: form.clue - 1] if form.clue else form.clues
    return panel(
        "maudit/clue.html",
        game,
        noted=form.get(f"clue.{form.clue}"),
        earlier=", ".join(filter(None, earlier)),
    )


@pages.post("/games/<game_id>/clue")
def check_clue(game_id: str) -> str:
    """Renders the verdict on a clue. Nothing typed here is stored or sent to another screen."""
    clue, earlier = tidy(_typed("clue")), split_names(_typed("earlier"))[:MOST_WORDS]
    others = [other for other in earlier if name_key(other) != name_key(clue)]
    return render_template(
        "maudit/verdict.html",
        clue=clue,
        several=bool(clue) and not is_one_word(clue),
        repeated=others != earlier,
        kin=[(other, stem) for other in others if (stem := _shared_stem(clue, other))],
        near_secret=bool(_shared_stem(clue, tidy(_typed("secret")))),
    )
