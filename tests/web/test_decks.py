import re
from pathlib import Path

import pytest

from gm.lists import builtin_deck, read_deck
from gm.service.forms import live_form
from tests.laptop import words

LIST = "drisse : Une corde.\naronde : Une hirondelle.\nfalot : Une lanterne."


def make(laptop, text=LIST):
    form = {"name": "Mer", "text": text, "once": "x"}
    seen = re.search(r'name="save" value="(\w+)"', laptop.web.post("/decks", data=form).text)[1]
    return laptop.web.post("/decks", data={**form, "save": seen}).headers["HX-Redirect"].split("/")[-1]


def deal(game, deck, face="word"):
    game.tap({"step": "card", "deck": deck})
    game.do("deal", value=face)
    return live_form(game.laptop.meneur.games.get(game.id)).sheet.card


def test_a_deck_is_previewed_before_it_is_saved_and_saved_once(laptop):
    file = (Path(__file__).parents[1] / "lists/one-list/excel-fr-1252.csv").read_bytes()
    preview = words(laptop.upload("/decks", "file", file, name="Excel", save="something else"))
    assert all(card.definition in preview for card in read_deck(file)) and "é" in preview
    assert laptop.meneur.decks.listing() == []
    assert make(laptop) == make(laptop)
    assert [deck["size"] for deck in laptop.meneur.decks.listing()] == [3]


def test_a_broken_list_names_its_row_and_imports_nothing(laptop):
    response = laptop.web.post("/decks", data={"name": "Mer", "text": LIST + "\nvergue :"})
    assert response.status_code == 422 and "Row 4" in response.text
    assert laptop.meneur.decks.listing() == []


def test_cards_are_added_edited_deleted_and_exported(laptop):
    deck = make(laptop)
    url = f"/decks/{deck}"
    laptop.web.post(
        f"{url}/cards", data={"version": 1, "word": "=hunier", "definition": "Voile.", "kind": "masculine"}
    )
    laptop.web.post(f"{url}/cards/0", data={"version": 2, "word": "drisse", "definition": "Cordage."})
    for _ in range(2):
        stale = laptop.web.post(f"{url}/cards/1", data={"version": 3, "delete": 1})
    assert stale.status_code == 409
    cards = laptop.meneur.decks.get(deck).cards
    assert [(card.word, card.definition) for card in cards[::2]] == [
        ("drisse", "Cordage."),
        ("=hunier", "Voile."),
    ]
    assert read_deck(laptop.web.get(f"{url}/cards.csv").data) == list(cards)
    laptop.web.post(url, data={"delete": 1})
    assert laptop.web.get(url).status_code == 404


def test_the_built_in_deck_cannot_be_changed(laptop):
    assert laptop.web.post("/decks/built-in/cards/0", data={"version": 1, "delete": 1}).status_code == 422


def test_no_card_repeats_in_a_game_and_an_exhausted_deck_says_so(laptop):
    deck, game = make(laptop), laptop.create("kids")
    assert {deal(game, deck).word for _ in range(3)} == {"drisse", "aronde", "falot"}
    assert "no card left" in game.order("deal").json["message"]


def test_cards_not_played_recently_come_first(laptop):
    deck = make(laptop)
    drawn = [deal(laptop.create("kids"), deck).word for _ in range(6)]
    assert len(set(drawn)) == 3 and drawn[:3] == drawn[3:]


@pytest.mark.parametrize("face", ["word", "definition"])
def test_a_card_is_drawn_by_either_face_and_the_other_stays_off_the_tv(laptop, face):
    game = laptop.create("kids")
    card = deal(game, make(laptop), face)
    game.onward()
    public = game.public_bytes()
    assert (card.word in public, card.definition in public) == (face == "word", face == "definition")


def test_once_its_deck_is_deleted_a_game_draws_from_the_built_in_one(laptop):
    deck, game = make(laptop, "zzz : Un ronflement."), laptop.create("kids")
    deal(game, deck)
    laptop.web.post(f"/decks/{deck}", data={"delete": 1})
    assert deal(game, deck).word in {card.word for card in builtin_deck()}
