"""The dictionary game with the real box: cards described in place, remembered, and twins."""

import re

import pytest

from tests.laptop import ROUND, VOTES

FALOT = {"at": [3, 2], "colour": "blue", "face": "word", "word": "Falot", "definition": "Grosse lanterne"}


def cards(game):
    return game.get()["record"].get("cards", [])


def suggested(answer):
    return re.findall(r'class="suggestion [\w-]+">([^<]*)', answer["html"])


def test_a_typed_word_shows_everywhere_with_no_second_choice(laptop):
    game = laptop.create("dico")
    game.tap({"front.1,1": "rétiaire "})
    assert cards(game) == [{"at": [1, 1], "face": "word", "word": "rétiaire"}]
    assert "rétiaire" in game.phone().html and "rétiaire </textarea>" in game.view()["html"]


def test_changing_the_side_up_keeps_what_was_typed_up_and_the_back_hidden(laptop):
    game = laptop.create("dico")
    game.tap({"front.1,1": "une lanterne", "back.1,1": "falot"})
    game.tap({"face.1,1": "definition"})
    assert cards(game) == [
        {"at": [1, 1], "face": "definition", "word": "falot", "definition": "une lanterne"}
    ]
    assert "falot" not in game.public_bytes()
    game.tap(VOTES)
    game.do("confirm")
    assert "falot" in game.phone().html


def test_turning_a_card_known_on_both_sides_does_not_swap_them(laptop):
    game = laptop.create("dico", cards=[FALOT])
    game.tap({"face.3,2": "definition", "turn.3,2": "definition"})
    assert cards(game) == [{**FALOT, "face": "definition"}]


def test_painting_is_recorded_at_once_and_outlives_the_round_an_undo_and_a_redo(laptop):
    game = laptop.create("dico", actions=[ROUND])
    game.tap({"colour.4,4": "pink", "face.4,3": "definition"})
    game.do("undo")
    game.tap({"colour.4,4": "green"})
    game.do("redo")
    assert cards(game) == [{"at": [4, 4], "colour": "green"}, {"at": [4, 3], "face": "definition"}]
    game.tap({"colour.4,4": ""})
    assert cards(game) == [{"at": [4, 3], "face": "definition"}]


@pytest.mark.parametrize("fields", [{"colour.1,1": "red"}, {"face.1,1": "edge"}, {"colour.9,9": "pink"}])
def test_what_no_card_can_be_describes_nothing(laptop, fields):
    game = laptop.create("dico")
    game.tap(fields)
    assert cards(game) == [] and game.get()["version"] == 1


def test_painting_does_not_pin_the_card_in_play(laptop):
    game = laptop.create("dico")
    game.tap({"colour.2,2": "pink", "notes": "1"})
    game.act({"type": "place", "player": "p1", "at": [2, 3]})
    assert 'data-card="2,3"' in game.view()["html"]


def test_a_card_typed_once_is_suggested_and_brings_its_colour_and_a_back_that_stays_hidden(laptop):
    laptop.create("dico", cards=[FALOT])
    game = laptop.create("dico")
    answer = game.tap({"front.1,1": "fâ"})
    assert suggested(answer) == ["Falot"] and "lanterne" not in answer["html"]
    answer = game.tap({"front.1,1": "Falot"})
    assert cards(game) == [{**FALOT, "at": [1, 1]}]
    assert not suggested(answer) and "lanterne" not in answer["html"] + game.public_bytes()
    assert "Grosse lanterne" in game.tap({"show.1,1": "1"})["html"]
    assert "lanterne" not in game.public_bytes()


def test_what_a_remembered_word_brought_leaves_with_it(laptop):
    laptop.create("dico", cards=[FALOT])
    game = laptop.create("dico")
    for typed in ("falot", "falotier"):
        game.tap({"front.1,1": typed})
    assert cards(game) == [{"at": [1, 1], "face": "word", "word": "falotier"}]


def test_a_card_is_found_by_its_definition_unless_that_is_the_back_of_one_on_the_board(laptop):
    laptop.create("dico", cards=[FALOT])
    typed = {"face.1,1": "definition", "front.1,1": "gros"}
    assert suggested(laptop.create("dico").tap(typed)) == ["Grosse lanterne"]
    lying = laptop.create("dico", cards=[{"at": [2, 2], "face": "word", "word": "falot"}])
    assert suggested(lying.tap(typed)) == []


def test_dealt_cards_and_those_of_a_deleted_game_are_not_the_box(laptop):
    laptop.create("dico", cards=[FALOT, {"at": [1, 1], "holder": "p1"}])
    former = laptop.create("dico", cards=[{**FALOT, "word": "Faloppe"}])
    game = laptop.create("dico")
    assert suggested(game.tap({"front.1,1": "fa"})) == ["Faloppe"]
    laptop.meneur.history.delete(former.id)
    assert suggested(game.tap({"front.1,1": "fal"})) == []


def test_a_cards_former_address_leads_to_the_board_where_it_can_be_played_instead(laptop):
    game = laptop.create("dico", cards=[FALOT])
    assert laptop.web.get(f"{game.page}/cards/3/2").location == f"{game.page}#card=3,2"
    html = game.tap({"look": "3,2"})["html"]
    assert "Play this card instead" in html and "lanterne" not in html
    game.tap({"card": "3,2", **VOTES})
    game.do("confirm")
    assert game.get()["report"]["warnings"] == [{"action": 1, "code": "out_of_order"}]
    assert "Grosse lanterne" in game.text()


def test_noting_the_proposals_stays_open_from_round_to_round(laptop):
    game = laptop.create("dico")
    game.tap({**VOTES, "notes": "1", "text.p1": "un oiseau"})
    game.do("confirm")
    assert game.state()["fields"] == {"notes": "1"}


def test_twins_are_marked_in_two_groups_and_one_is_taken_back_in_a_tap(laptop):
    game = laptop.create("dico", ["A", "B", "C", "D", "E"])
    html = game.tap({"twin.p1": "=1", "twin.p2": "=1", "twin.p3": "=1"})["html"]
    assert re.findall(r'data-field="twin.p4" value="(.+?)"', html) == ["=1", "=2"]
    game.tap({"twin.p4": "=2", "twin.p5": "=2", "twin.p1": ""})
    game.tap({f"vote.p{n}": f"p{n}" for n in range(1, 6)})
    game.do("confirm")
    assert game.actions[0]["same"] == [["p2", "p3"], ["p4", "p5"]]


def test_proposals_noted_by_the_referee_reach_other_screens_only_when_shown(laptop):
    game = laptop.create("dico")
    game.tap({"text.p1": "Un oiseau."})
    assert "oiseau" not in game.public_bytes()
    game.tap({"read_out": "1"})
    assert all("un oiseau<" in laptop.visitor().get(page).text for page in (game.watch, game.screen))
