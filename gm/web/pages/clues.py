"""Checking a clue. Nothing typed here is stored or sent to another screen."""

from flask import Blueprint, abort, render_template, request

from gm import limits
from gm.games.maudit.family import is_one_word, shared_stem
from gm.rules.seating import split_names
from gm.service.forms import live_form
from gm.text import tidy
from gm.web.http.context import htmx, meneur
from gm.web.scene import Scene

pages = Blueprint("clues", __name__)

MOST_WORDS = 20


def _typed(field: str) -> str:
    return request.form.get(field, "")[: limits.TEXT_LENGTH]


@pages.route("/games/<game>/clue", methods=["GET", "POST"])
def check(game: str) -> str:
    current = meneur().games.get(game)
    clues = getattr(live_form(current).sheet, "clues", None)
    if clues is None:
        abort(404)
    clue, secret = tidy(_typed("clue")), tidy(_typed("secret"))
    words = clue.split()[:MOST_WORDS]

    def stem(other: str) -> str | None:
        pairs = ((word, part) for word in words for part in other.split()[:MOST_WORDS])
        return next(filter(None, (shared_stem(*pair) for pair in pairs)), None)

    earlier = split_names(_typed("earlier"))[:MOST_WORDS]
    return render_template(
        "maudit/verdict.html" if htmx else "maudit/clue.html",
        game=current,
        scene=Scene.of(current),
        earlier=", ".join(filter(None, clues)),
        clue=clue,
        several=bool(clue) and not is_one_word(clue),
        kin=[(other, shared) for other in earlier if (shared := stem(other))],
        secret_stem=stem(secret),
    )
