"""The pages that make, import, edit and export decks."""

from dataclasses import replace

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.utils import secure_filename

from gm import limits
from gm.errors import Refusal, bad_record
from gm.i18n.phrases import say
from gm.lists import Card, make_card, read_deck, read_pasted, write_deck
from gm.play.game import new_id
from gm.service.changes import stale
from gm.service.decks import BUILT_IN
from gm.service.games import fingerprint
from gm.text import tidy
from gm.web.http.context import meneur, page_number, whole_number
from gm.web.http.failures import refused
from gm.web.http.transport import ENVELOPE, accepts, download
from gm.web.pages.data import separator

pages = Blueprint("decks", __name__, url_prefix="/decks")

CARDS_A_PAGE = 50


@pages.get("")
def listing() -> str:
    decks = meneur().decks
    return render_template(
        "decks/list.html", decks=decks.listing(), built_in_size=len(decks.get(BUILT_IN).cards), once=new_id()
    )


def _offered_cards() -> list[Card]:
    file, text = request.files.get("file"), request.form.get("text", "")
    if file and text.strip():
        raise bad_record(say("Give a file or a pasted list, not both."))
    if file:
        return read_deck(file.read())
    return read_pasted(text) if text.strip() else []


@pages.post("")
@accepts(limits.DECK_BYTES + ENVELOPE)
def create() -> str | Response:
    """Shows a preview, and saves only when asked to save the very cards that it showed."""
    cards = _offered_cards()
    seen = fingerprint(cards)
    if request.form.get("save") != seen:
        return render_template("decks/preview.html", cards=cards[:CARDS_A_PAGE], count=len(cards), seen=seen)
    name = tidy(request.form.get("name", ""))
    deck = fingerprint(request.form.get("once") or new_id(), name, seen)[:12]
    try:
        meneur().decks.create(deck, name, cards)
    except Refusal as refusal:
        return refused("decks/preview.html", refusal, cards=cards[:CARDS_A_PAGE], count=len(cards), seen=seen)
    return make_response("", 200, {"HX-Redirect": url_for(".show", deck=deck)})


@pages.route("/<deck>", methods=["GET", "POST"])
def show(deck: str) -> str | Response:
    current, page = meneur().decks.get(deck), page_number()
    values = {"deck": current, "page": page, "first": (page - 1) * CARDS_A_PAGE, "size": CARDS_A_PAGE}
    if request.method != "POST":
        return render_template("decks/deck.html", **values)
    if "delete" in request.form:
        meneur().decks.delete(deck)
        return redirect(url_for(".listing"), 303)
    try:
        name, version = tidy(request.form.get("name", "")), whole_number(request.form.get("version"))
        meneur().decks.update(replace(current, name=name, version=version))
    except Refusal as refusal:
        return refused("decks/deck.html", refusal, **values)
    return redirect(url_for(".show", deck=deck), 303)


@pages.route("/<deck>/cards", methods=["GET", "POST"])
@pages.route("/<deck>/cards/<int:index>", methods=["GET", "POST"])
def card(deck: str, index: int | None = None) -> str | Response:
    """With no index, a new card."""
    current, typed = meneur().decks.get(deck), request.form
    at = len(current.cards) if index is None else index
    if index is not None and index >= len(current.cards):
        abort(404)
    values = {"deck": current, "card": None if index is None else current.cards[index]}
    if request.method != "POST":
        return render_template("decks/card.html", **values)
    try:
        if whole_number(typed.get("version")) != current.version:
            raise stale()
        fields = (typed.get(name, "") for name in ("word", "definition", "kind"))
        new = [] if "delete" in typed else [make_card(*fields)]
        meneur().decks.update(replace(current, cards=(*current.cards[:at], *new, *current.cards[at + 1 :])))
    except Refusal as refusal:
        return refused("decks/card.html", refusal, **values)
    if "another" in typed:
        return redirect(url_for(".card", deck=deck), 303)
    return redirect(url_for(".show", deck=deck, page=max(at - (not new), 0) // CARDS_A_PAGE + 1), 303)


@pages.get("/<deck>/cards.csv")
def export(deck: str) -> Response:
    current = meneur().decks.get(deck)
    name = secure_filename(current.name) or "meneur-deck"
    return download(write_deck(current.cards, separator()), f"{name}.csv", "text/csv")
