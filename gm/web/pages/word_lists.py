"""The pages that make, import, edit, export and print word lists, and the import of a class list."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.utils import secure_filename

from gm import limits
from gm.errors import Refusal, stale
from gm.i18n.phrases import say
from gm.lists import LEVELS, builtin_deck, make_card, write_deck
from gm.lists.words import word_list
from gm.lists.words.bare_words import Definitions
from gm.lists.words.builtin import builtin_levels
from gm.lists.words.cards import card_key
from gm.lists.words.language import language_of
from gm.play.game import new_id
from gm.service.decks import BUILT_IN, with_card
from gm.text import tidy
from gm.web.http.context import meneur, page_number, whole_number
from gm.web.http.failures import refused
from gm.web.http.language import said
from gm.web.http.transport import ENVELOPE, accepts, download
from gm.web.http.words_language import built_in_lists
from gm.web.pages.class_preview import class_preview
from gm.web.pages.data import separator
from gm.web.pages.list_preview import previewed

pages = Blueprint("decks", __name__, url_prefix="/decks")

CARDS_A_PAGE = 50
# Forty sheets of eight.
CARDS_A_PRINT = 320


@pages.before_request
def lead_to_damage() -> str | Response | None:
    """Sends whatever is asked of a damaged list to the page that says so."""
    deck = (request.view_args or {}).get("deck")
    if deck and request.endpoint != "decks.damaged" and meneur().decks.damaged_name(deck) is not None:
        # A page opened before the damage can still delete the list.
        deleting = request.endpoint == "decks.show" and "delete" in request.form
        return damaged(deck) if deleting else redirect(url_for(".damaged", deck=deck), 303)
    return None


@pages.route("/<deck>/damaged", methods=["GET", "POST"])
def damaged(deck: str) -> str | Response:
    """Says that a list is damaged, and deletes it or takes it back from an automatic backup."""
    name = meneur().decks.damaged_name(deck)
    if name is None:
        return redirect(url_for(".show", deck=deck), 303)
    if "delete" in request.form:
        meneur().decks.delete(deck)
        return redirect(url_for(".listing"), 303)
    if "recover" not in request.form:
        return render_template("lists/damaged.html", name=name)
    try:
        meneur().backups.recover_deck(deck)
    except Refusal as refusal:
        return refused("lists/damaged.html", refusal, name=name)
    return redirect(url_for(".show", deck=deck), 303)


@pages.get("")
def listing() -> str:
    built_in = [
        {"id": deck, "language": language, "size": len(builtin_levels(language)), "damaged": False}
        for language, deck in built_in_lists().items()
    ]
    return render_template("lists/listing.html", decks=[*built_in, *meneur().decks.listing()])


@pages.post("")
@accepts(limits.DECK_BYTES + ENVELOPE)
def create() -> Response:
    """Shows a preview, and saves only when asked to save the very reading that it showed."""
    form = request.form
    definitions = Definitions({key.partition(":")[2]: form[key] for key in form if key.startswith("define:")})
    read = partial(word_list.cards_in, define=definitions.define)
    preview = previewed(word_list.survey, word_list.ROLES, read)
    seen = preview.reading()
    missing = definitions.missing() if form.get("save") == seen else []
    notices = word_list.notices(preview.grids)
    values = {"seen": seen, "definitions": definitions, "missing": missing, "notices": notices}
    if preview.refusal or missing or seen not in (form.get("save"), form.get("save-without")):
        return preview.answer("lists/word_preview.html", **values)
    file = request.files.get("file")
    file_name = PurePath(file.filename or "").stem[: limits.NAME_LENGTH] if file else ""
    name = tidy(request.form.get("name", "")) or tidy(file_name) or said(say("My words"))
    deck_id = new_id()
    try:
        meneur().decks.create(deck_id, name, preview.items)
    except Refusal as refusal:
        return replace(preview, refusal=refusal).answer("lists/word_preview.html", **values)
    return make_response("", 200, {"HX-Redirect": url_for(".show", deck=deck_id)})


@pages.post("/class-list")
@accepts(limits.DECK_BYTES + ENVELOPE)
def import_class() -> Response:
    """Previews a class list and stores nothing: the set-up page takes the names from the answer."""
    return class_preview()


def _shown(deck_id: str) -> dict[str, Any]:
    """Returns what a page shows of a list. Only Meneur's words have levels, and can be kept to one."""
    deck = meneur().decks.get(deck_id)
    language, level = language_of(deck.cards), request.args.get("level")
    levels = builtin_levels(language) if deck.id in BUILT_IN.values() else {}
    level = level if levels and level in LEVELS else None
    cards = builtin_deck(level, language) if level else deck.cards
    return {"deck": deck, "cards": cards, "level": level, "levels": levels, "list_language": language}


@pages.route("/<deck>", methods=["GET", "POST"])
def show(deck: str) -> str | Response:
    values = {**_shown(deck), "page": page_number(), "size": CARDS_A_PAGE, "card_key": card_key}
    if request.method != "POST":
        return render_template("lists/word_list.html", **values)
    if "delete" in request.form:
        meneur().decks.delete(deck)
        return redirect(url_for(".listing"), 303)
    try:
        name, version = tidy(request.form.get("name", "")), whole_number(request.form.get("version"))
        meneur().decks.update(replace(values["deck"], name=name, version=version))
    except Refusal as refusal:
        return refused("lists/word_list.html", refusal, **values)
    return redirect(url_for(".show", deck=deck), 303)


@pages.route("/<deck>/cards", methods=["GET", "POST"])
def card(deck: str) -> str | Response:
    """Shows, saves or deletes the card whose key is in the address; with no key, a new card."""
    current, typed, key = meneur().decks.get(deck), request.form, request.args.get("card")
    old = next((each for each in current.cards if card_key(each) == key), None)
    if key and not old and (request.method != "POST" or "delete" in typed):
        return redirect(url_for(".show", deck=deck), 303)
    values = {"deck": current, "card": old, "key": old and key}
    if request.method != "POST":
        return render_template("lists/card.html", **values)
    try:
        if key and not old:
            raise Refusal("stale", say("This card was deleted on another screen. Save it to add it again."))
        if old and whole_number(typed.get("version")) != current.version:
            raise stale()
        fields = (typed.get(name, "") for name in ("word", "definition", "kind"))
        new = None if "delete" in typed else make_card(*fields)
        meneur().decks.update(with_card(current, old, new))
    except Refusal as refusal:
        return refused("lists/card.html", refusal, **values)
    if "another" in typed:
        return redirect(url_for(".card", deck=deck), 303)
    at = current.cards.index(old) if old else len(current.cards)
    return redirect(url_for(".show", deck=deck, page=max(at - (not new), 0) // CARDS_A_PAGE + 1), 303)


@pages.get("/<deck>/cards/<int:position>")
def card_by_position(deck: str, position: int) -> Response:
    """Leads a kept link to its card's page of the list: a position no longer names a card."""
    return redirect(url_for(".show", deck=deck, page=position // CARDS_A_PAGE + 1))


@pages.get("/<deck>/cards.csv")
def export(deck: str) -> Response:
    shown = _shown(deck)
    name = secure_filename(shown["deck"].name) or f"meneur-words-{shown['list_language']}"
    return download(write_deck(shown["cards"], separator()), f"{name}.csv", "text/csv")


@pages.get("/<deck>/print")
def printable(deck: str) -> str:
    return render_template("lists/print.html", **_shown(deck), page=page_number(), size=CARDS_A_PRINT)
