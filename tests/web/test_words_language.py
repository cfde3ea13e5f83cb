"""A game's words keep their own language, whatever that of the page."""

import re

import pytest

from gm.lists import LEVELS, builtin_deck, read_deck
from gm.lists.words.cards import card_key
from gm.play.drafts import live_draft
from tests.laptop import NAMES, words

LISTS = [("built-in", "fr"), ("built-in-en", "en")]
each_list = pytest.mark.parametrize(("cards", "language"), LISTS)


def form(game):
    return live_draft(game.laptop.meneur.games.get(game.id)).form


def languages(html):
    """Returns the languages with which a page marks the game's words."""
    return set(re.findall(r'lang="(\w*)" (?:translate="no"|viewBox)', html))


def offered(page):
    """Returns the built-in lists in the order of set-up, with whether each is selected."""
    return [(id, bool(on)) for id, on in re.findall(r'name="cards" value="(built-in[^"]*)"( checked)?', page)]


def test_set_up_offers_the_words_of_the_pages_language_first(laptop):
    assert offered(laptop.web.get("/new/kids?lang=en").text) == [("built-in-en", True), ("built-in", False)]
    assert offered(laptop.web.get("/new/kids?lang=fr").text) == [("built-in", True), ("built-in-en", False)]


def test_a_kept_link_and_a_groups_last_choice_stay_french_on_an_english_page(laptop):
    french = [("built-in-en", False), ("built-in", True)]
    assert offered(laptop.web.get("/new/kids?cards=built-in&lang=en").text) == french
    laptop.start("kids", name=NAMES, cards="built-in")
    assert offered(laptop.web.get("/new/kids?lang=en").text) == french


def test_a_game_stored_with_no_language_stays_french(laptop):
    game = laptop.start("kids", name=NAMES, cards="built-in")
    laptop.meneur.games.change(game.id, lambda game: game.with_settings(preferences={"cards": "built-in"}))
    game.do("draw")
    assert form(game).card.definition in {card.definition for card in builtin_deck()}
    assert languages(game.view()["html"]) == {"fr"}


@each_list
def test_childrens_cards_are_drawn_and_marked_in_the_lists_language(laptop, cards, language):
    game = laptop.start("kids", name=NAMES, cards=cards, level="young")
    assert form(game).card.definition in {card.definition for card in builtin_deck("young", language)}
    pages = [game.view()["html"], laptop.web.get(f"{game.page}/words").text]
    pages += [laptop.visitor().get(f"{path}?lang=fr").text for path in (game.watch, game.screen)]
    pages += [game.public_view(page)["html"] for page in ("phone", "screen")]
    assert [languages(page) for page in pages] == [{language}] * len(pages)


@each_list
def test_dealt_cards_are_drawn_and_marked_in_the_lists_language(laptop, cards, language):
    game = laptop.start("dico", name=NAMES, cards=cards, level="adult")
    dealt = {card["definition"] for card in game.get()["record"]["cards"]}
    assert dealt <= {card.definition for card in builtin_deck("adult", language)}
    pages = [game.view()["html"], laptop.web.post(f"{game.page}/hands/1/cards").text]
    pages += [game.public_view(page)["html"] for page in ("phone", "screen")]
    assert [languages(page) for page in pages] == [{language}] * len(pages)


@pytest.mark.parametrize("kind", [None, "adjective", "verb"])
def test_an_idea_for_an_english_card_is_english_and_of_its_kind(laptop, kind):
    game = laptop.start("kids", name=NAMES, cards="built-in-en", level="young")
    alike = [card for card in builtin_deck("young", "en") if card.kind == kind]
    game.do("draw", card=card_key(alike[0]))
    for _ in range(8):
        game.do("suggest")
        assert form(game).get("idea") in {card.definition for card in alike[1:]}


@pytest.mark.parametrize("language", ["fr", "en"])
def test_ones_own_list_sets_the_language_even_once_it_is_deleted(laptop, language):
    laptop.meneur.decks.create("mine", "Mine", builtin_deck("adult", language)[:10])
    assert languages(laptop.web.get("/decks/mine").text) == {language}
    game = laptop.start("kids", name=NAMES, cards="mine", level="young")
    young = {card.definition for card in builtin_deck("young", language)}
    game.do("suggest")
    assert form(game).get("idea") in young
    laptop.web.post("/decks/mine", data={"delete": 1})
    for details in ({}, {"built_in": True}):
        game.do("draw", **details)
        assert form(game).card.definition in young


@each_list
def test_each_list_is_shown_exported_and_printed_by_level(laptop, cards, language):
    assert f'href="/decks/{cards}"' in laptop.web.get("/decks").text
    for level in LEVELS:
        deck = builtin_deck(level, language)
        for path in ("", "/print"):
            page = laptop.web.get(f"/decks/{cards}{path}?level={level}").text
            assert languages(page) == {language} and deck[0].definition in words(page)
        assert tuple(read_deck(laptop.web.get(f"/decks/{cards}/cards.csv?level={level}").data)) == deck


def test_the_english_words_cannot_be_changed(laptop):
    assert (
        laptop.web.post(
            "/decks/built-in-en/cards", data={"version": 1, "word": "a", "definition": "b"}
        ).status_code
        == 422
    )


@pytest.mark.parametrize(
    ("cards", "headings", "kind"),
    [("built-in", "mot.définition.nature", "adjectif"), ("built-in-en", "word.definition.kind", "adjective")],
)
def test_an_export_names_its_columns_and_kinds_in_the_lists_language(laptop, cards, headings, kind):
    exported = laptop.web.get(f"/decks/{cards}/cards.csv").data.decode("utf-8-sig")
    assert re.match(headings, exported) and f"{kind}\r\n" in exported


def test_an_english_answer_that_alone_has_an_article_is_pointed_out(laptop):
    game = laptop.start("kids", name=NAMES, cards="built-in-en", level="young")
    game.do("draw", card=card_key(next(card for card in builtin_deck("young", "en") if not card.kind)))
    game.tap({"typing": "1", "text.p1": "big fish", "text.p2": "hat"})
    assert "does not begin as the slips do (“a”, “the”…)" in game.text()
    game.tap({"text.p2": "a hat"})
    assert "does not begin" not in game.text()
