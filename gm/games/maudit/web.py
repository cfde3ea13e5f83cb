"""Maudit mot dit's own pages and set-up."""

from flask import Blueprint, abort, render_template, request

from gm import limits
from gm.games.maudit.family import is_one_word, shared_stem
from gm.games.maudit.form import TurnForm
from gm.play.drafts import live_draft
from gm.play.seating import split_names
from gm.rules.model import Player
from gm.text import name_key, tidy
from gm.web.answers import Answers
from gm.web.game_pages import GamePages
from gm.web.http.context import htmx, meneur

pages = Blueprint("maudit", __name__)

MOST_WORDS = 20


class MauditPages(GamePages):
    def players(self, answers: Answers) -> list[Player]:
        """Whoever starts is seated first, and the others keep their order round the table."""
        players = super().players(answers)
        first = next((seat for seat, player in enumerate(players) if player.name == answers.get("first")), 0)
        return players[first:] + players[:first]


PAGES = MauditPages(pages)


def _typed(field: str) -> str:
    return request.form.get(field, "")[: limits.TEXT_LENGTH]


@pages.route("/games/<game_id>/clue", methods=["GET", "POST"])
def check(game_id: str) -> str:
    """Nothing typed here is stored or sent to another screen."""
    game = meneur().games.get(game_id)
    form = live_draft(game).form
    if not isinstance(form, TurnForm):
        abort(404)
    clue, secret = tidy(_typed("clue")), tidy(_typed("secret"))
    words = clue.split()[:MOST_WORDS]

    def stem(other: str) -> str | None:
        pairs = ((word, part) for word in words for part in other.split()[:MOST_WORDS])
        return next(filter(None, (shared_stem(*pair) for pair in pairs)), None)

    earlier = split_names(_typed("earlier"))[:MOST_WORDS]
    return render_template(
        "maudit/verdict.html" if htmx else "maudit/clue.html",
        game=game,
        earlier=", ".join(filter(None, form.clues[: form.clue - 1] if form.clue else form.clues)),
        noted=form.get(f"clue.{form.clue}"),
        repeated=any(name_key(other) == name_key(clue) for other in earlier),
        clue=clue,
        several=bool(clue) and not is_one_word(clue),
        kin=[
            (other, shared)
            for other in earlier
            if name_key(other) != name_key(clue) and (shared := stem(other))
        ],
        secret_stem=stem(secret),
    )
