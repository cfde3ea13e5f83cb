"""The dictionary game with the real box: its cards, noted or recalled, and the steps of a round."""

import re

import pytest

from tests.laptop import ROUND, VOTES, words

FALOT = {"at": [3, 2], "colour": "blue", "face": "word", "word": "Falot", "definition": "Grosse lanterne"}


def cards(game):
    return game.get()["record"].get("cards", [])


def suggested(answer):
    return re.findall(r'class="suggestion"><span[^>]*>([^<]*)', answer["html"])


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


@pytest.mark.parametrize("face", ["word", None])
def test_changing_the_face_never_shows_a_noted_back_without_asking(laptop, face):
    card = {name: value for name, value in {**FALOT, "face": face}.items() if value}
    game = laptop.create("dico", cards=[card])
    html = game.tap({"panel": "cards", "look": "3,2", "face.3,2": "definition"})["html"]
    assert "Its back is noted" in html and "lanterne" not in html + game.public_bytes()
    assert cards(game) == [card]
    html = game.tap({"turn.3,2": "definition"})["html"]
    assert cards(game) == [{**FALOT, "face": "definition"}] and "Its back is noted" not in html


def test_changing_the_face_does_not_show_a_back_recalled_from_another_game(laptop):
    laptop.create("dico", cards=[FALOT])
    game = laptop.create("dico")
    game.tap({"front.1,1": "Falot"})
    assert "lanterne" not in game.tap({"face.1,1": "definition"})["html"] + game.public_bytes()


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
    game.tap({"colour.2,2": "pink", "panel": "notes"})
    game.act({"type": "place", "player": "p1", "at": [2, 3]})
    assert 'data-field="front.2,3"' in game.view()["html"]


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


def test_a_definition_corrected_at_one_table_is_the_one_recalled_at_another(laptop):
    first, second = laptop.create("dico"), laptop.create("dico")
    first.tap({"front.1,1": "falot", "back.1,1": "grosse lanterme"})
    assert suggested(second.tap({"front.1,1": "fa"})) == ["falot"]
    first.tap({"back.1,1": "grosse lanterne"})
    second.tap({"front.1,1": "falot"})
    assert cards(second)[0]["definition"] == "grosse lanterne"


def test_a_deleted_games_cards_are_not_suggested_once_another_game_takes_its_place(laptop):
    former, game = laptop.create("dico", cards=[FALOT]), laptop.create("dico")
    assert suggested(game.tap({"front.1,1": "fa"})) == ["Falot"]
    laptop.meneur.history.delete(former.id)
    laptop.create("dico")
    assert suggested(game.tap({"front.1,1": "fal"})) == []


def test_a_cards_former_address_leads_to_the_board_where_it_can_be_played_instead(laptop):
    game = laptop.create("dico", cards=[FALOT])
    assert laptop.web.get(f"{game.page}/cards/3/2").location == f"{game.page}#card=3,2"
    html = game.tap({"panel": "cards", "look": "3,2"})["html"]
    assert "Play this card instead" in html and "lanterne" not in html
    game.tap({"card": "3,2", **VOTES})
    game.do("confirm")
    assert game.get()["report"]["warnings"] == [{"action": 1, "code": "out_of_order"}]
    assert "Grosse lanterne" in words(game.tap({"panel": "last"})["html"])


@pytest.mark.parametrize("typed", [{"text.p1": "un oiseau"}, {"front.1,1": "aronde"}])
def test_whoever_notes_words_gets_that_panel_again_at_the_next_round(laptop, typed):
    game = laptop.create("dico")
    game.tap({**VOTES, **typed})
    game.do("confirm")
    assert game.state()["fields"] == {"panel": "notes"}
    game.tap({**VOTES, "panel": ""})
    game.do("confirm")
    assert game.state()["fields"] == {}


def test_a_forgotten_holder_is_not_nobody(laptop):
    game = laptop.create("dico")
    game.tap({**VOTES, "nobody": None, "notes": "1"})
    assert game.refusal("confirm") == "Say who had this card, or that nobody did."
    game.tap({"nobody": "1"})
    game.do("confirm")
    game.do("confirm", game.editor("replace", 1))
    assert "holder" not in game.actions[0]


def test_a_find_is_void_once_that_player_turns_out_to_have_had_the_card(laptop):
    game = laptop.create("dico")
    for fields in (VOTES, {"found.p2": "1"}, {"holder": "p2"}, {"failed": "1"}):
        game.tap(fields)
    game.do("confirm")
    assert "correct" not in game.actions[0]
    assert {facts["at"][1] for facts in game.get()["report"]["players"].values()} == {1}


def test_each_move_has_its_reason_and_its_steps_lost_at_an_edge(laptop):
    game = laptop.create("dico", actions=[{"type": "place", "player": "p3", "at": [3, 4]}])
    told = words(game.tap({**VOTES, "holder": "p2", "found.p4": "1"})["html"])
    assert "Inès voted for the true answer, got 2 votes , 2 steps lost at the edge" in told
    assert "Marc – had the card" in told and "Tom – got no votes, wrote the true answer" in told


def test_a_departure_says_which_votes_it_drops(laptop):
    game = laptop.create("dico")
    game.tap(VOTES)
    told = words(game.tap({"player": "p3"}, "add.leave")["html"])
    assert "The vote of Inès is dropped." in told and "Marc and Tom must vote again." in told


def test_the_phones_ballot_keeps_its_players_and_a_replaced_text_loses_its_votes(laptop):
    game = laptop.create("dico", actions=[{"type": "leave", "player": "p4"}])
    game.do("phones", on=True)
    lea, marc = game.phone("p1"), game.phone("p2")
    marc.enter("text", "un oiseau")
    game.tap({"phase": "vote"})
    lea.enter("vote", "p2")
    marc.enter("vote", "p3")
    game.act({"type": "return", "player": "p4"})
    assert lea.ballot == ["p2", "p3", "p1"]
    game.tap({"text.p2": "un poisson", "text.p3": "un fruit"})
    game.tap({"phase": "count", "vote.p3": "p1", "vote.p4": "p1", "nobody": "1"})
    assert game.refusal("confirm") == "Léa has not voted."


def test_the_referees_view_of_six_players_fits_the_streams_window(laptop):
    game = laptop.create("dico", [f"Maximilienne {number}" for number in range(1, 7)])
    fields = {"holder": "p1", **{f"vote.p{number}": f"p{number % 6 + 1}" for number in range(1, 7)}}
    game.tap(fields)
    views = [game.do("confirm"), game.tap(fields)]
    assert max(len(view["html"].encode()) for view in views) < 30_000


def test_twins_are_marked_in_two_groups_and_one_is_taken_back_in_a_tap(laptop):
    game = laptop.create("dico", ["A", "B", "C", "D", "E"])
    html = game.tap({"twin.p1": "=1", "twin.p2": "=1", "twin.p3": "=1"})["html"]
    assert re.findall(r'data-field="twin.p4" value="(.+?)"', html) == ["=1", "=2"]
    game.tap({"twin.p4": "=2", "twin.p5": "=2", "twin.p1": ""})
    game.tap({"nobody": "1", **{f"vote.p{n}": f"p{n}" for n in range(1, 6)}})
    game.do("confirm")
    assert game.actions[0]["same"] == [["p2", "p3"], ["p4", "p5"]]


def test_proposals_noted_by_the_referee_reach_other_screens_only_when_shown(laptop):
    game = laptop.create("dico")
    game.tap({"text.p1": "Un oiseau."})
    assert "oiseau" not in game.public_bytes()
    game.tap({"read_out": "1"})
    assert all("un oiseau<" in laptop.visitor().get(page).text for page in (game.watch, game.screen))
