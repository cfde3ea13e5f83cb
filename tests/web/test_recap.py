import re

import pytest

from gm.play import statistics
from tests.laptop import FULL_MOVES, ROUND, hands, words

END = {"type": "end"}
FALOT = {"at": [1, 1], "colour": "blue", "face": "word", "word": "falot", "definition": "une lanterne"}


def kept(laptop, game, section="words"):
    page = laptop.visitor().get(f"{game.watch}/recap").text
    return words(page.split(f'id="{section}">')[1].split("</section>")[0])


def test_the_recap_has_every_card_played_with_all_its_proposals_and_no_other_card(laptop):
    proposals = {"p1": "un <oiseau>", "p2": "une lanterne", "p3": "un valet"}
    cards = [FALOT, {"at": [4, 4], "face": "word", "word": "troche", "definition": "un coquillage"}]
    game = laptop.create("dico", cards=cards, actions=[{**ROUND, "proposals": proposals}, END])
    assert (
        kept(laptop, game)
        == "The words of the game Round 1 falot masculine noun une lanterne Vocabulary sheet"
    )
    assert "Round 1 falot un valet Inès, 2 votes un <oiseau> Léa Sheet" in kept(laptop, game, "invented")
    assert "coquillage" not in game.public_bytes()


def test_a_class_keeps_its_cards_even_when_no_slip_was_typed(laptop):
    card = {"word": "aronde", "definition": "une hirondelle"}
    game = laptop.create(
        "kids", actions=[{**hands(p1=1), "card": card}, hands(p2=1), FULL_MOVES["kids"], END]
    )
    text = kept(laptop, game)
    assert "Card 1 aronde une hirondelle Card 3 aronde" in text
    assert "1 hand out of 3 for the true answer" in text
    assert "un oiseau Léa and Inès, 2 votes" in kept(laptop, game, "invented")


def test_the_vocabulary_sheet_is_all_true_and_the_bluffs_are_marked_on_a_page_of_their_own(laptop):
    slips = [{"authors": ["p1"], "votes": 2, "text": "un valet"}, {"authors": [], "votes": 1, "true": True}]
    told = [slips[0], {**slips[1], "text": "un canal"}]
    cards = [({"word": "aronde", "definition": "une hirondelle"}, slips), ({"word": "bief"}, told)]
    rounds = [{"type": "round", "card": {**card, "face": "word"}, "slips": s} for card, s in cards]
    game = laptop.create("kids", actions=[*rounds, END])
    true, invented = (
        words(laptop.visitor().get(f"{game.watch}/recap?sheet={sheet}")) for sheet in ("vocabulary", "bluffs")
    )
    assert true.endswith("aronde une hirondelle bief un canal") and "valet" not in true
    assert "None of this is true" in invented and "aronde un valet Léa, 2 votes" in invented
    assert "hirondelle" not in invented and "canal" not in invented


def test_maudit_keeps_its_words_and_clues(laptop):
    turn = {**FULL_MOVES["maudit"], "guesses_by_clue": ["chien"]}
    text = kept(laptop, laptop.create("maudit", actions=[turn, END]))
    assert "Turn 1 chat Clues from Inès Clue 1: poil → chien Clue 3: souris" in text


@pytest.mark.parametrize(
    ("kind", "length"), [("dico", "1 manche"), ("kids", "1 carte"), ("maudit", "1 tour")]
)
def test_the_download_is_one_page_that_needs_nothing_else(laptop, kind, length):
    game = laptop.create(kind, actions=[FULL_MOVES[kind], END])
    for page in (f"{game.watch}/recap", f"{game.page}/recap"):
        file = laptop.web.get(f"{page}?download&lang=fr")
        assert re.fullmatch(
            rf"attachment; filename=meneur-{kind}-[\d-]+\.html", file.headers["Content-Disposition"]
        )
        assert length in words(file) and ".played" in file.text and "Léa" in file.text
        assert not re.search(r"<(script|link|form|a) |(url\(|src=.)(?!data:)|@import", file.text)
        assert "url(data:font/woff2;base64," in file.text and 'src="data:image/svg+xml;base64,' in file.text
        assert game.id not in file.text and game.watch not in file.text


def test_the_race_has_a_leavers_last_round_and_nothing_before_a_late_arrival(laptop):
    arrival = {"type": "join", "player": {"id": "z", "name": "Zoé"}}
    actions = [hands(p1=1), hands(p1=3), {"type": "leave", "player": "p1"}, arrival, hands(z=2), END]
    game = laptop.create("kids", actions=actions)
    race = statistics.race(laptop.meneur.games.get(game.id).play)
    assert (race["p1"], race["z"]) == ([0, 1, 4, None], [None, None, None, 2])
    assert "Zoé – – 2" in words(laptop.web.get(f"{game.page}/recap"))
