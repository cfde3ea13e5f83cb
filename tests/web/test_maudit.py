"""Entering a turn of Maudit mot dit, and what arrivals and departures do to one that has begun."""

import json
import re

import pytest

from gm.play import statistics
from tests.laptop import FULL_MOVES, NAMES, words

FOUND = {"finder.p2": "1", "found_at": "3"}


def played(game, fields):
    game.tap(fields)
    game.do("confirm")
    return game.actions[-1]


def side_form(game, tag, fields):
    """Returns the preview of an arrival or a departure."""
    game.tap(fields, f"add.{tag}")
    return game.text(f"add.{tag}")


def test_a_word_found_on_exactly_the_clue_asked_for_scores_for_the_giver_too(laptop):
    game = laptop.create("maudit")
    turn = played(game, {**FOUND, "asked": "exact"})
    assert turn == {"type": "turn", "giver": "p1", "required": 3, "found_at": 3, "finders": ["p2"]}
    assert game.scores == [3, 3, 0, 0]


def test_a_word_found_too_soon_needs_no_number_from_the_card(laptop):
    game = laptop.create("maudit")
    turn = played(game, {**FOUND, "asked": "more"})
    assert turn == {"type": "turn", "giver": "p1", "found_at": 3, "finders": ["p2"], "early": True}
    assert "Léa scores nothing: the word was found too soon." in game.text()


@pytest.mark.parametrize(
    ("fields", "exact", "more"),
    [
        ({}, "Marc +3, Léa +3", "Marc +3, Léa 0"),
        ({"found_at": "1"}, "Marc +1, Léa +1 · free turn", "Marc +1, Léa 0"),
        ({"cursed": "1"}, "Marc +3, Léa −1", "Marc +3, Léa −4"),
        ({"bonus": "1", "hex": "p4"}, "Marc +3, Léa +3, Tom −1", "Marc +3, Léa 0"),
    ],
)
def test_each_answer_says_its_points(laptop, fields, exact, more):
    html = laptop.create("maudit").tap({**FOUND, **fields})["html"]
    assert [words(points) for points in re.findall('class="points"[^>]*>(.*?)</span>', html, re.S)] == [
        exact,
        more,
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"found_at": "3", "asked": "exact"}, "Say who found the word"),
        ({"finder.p2": "1", "asked": "exact"}, "Say after how many clues"),
        (FOUND, "Say whether the card asked for exactly"),
        ({**FOUND, "asked": "exact", "bonus": "1"}, "Say who gets the Mauvais sort"),
    ],
)
def test_an_incomplete_turn_is_refused(laptop, fields, cause):
    game = laptop.create("maudit")
    game.tap(fields)
    assert cause in game.refusal("confirm") and game.actions == []


def test_a_mark_that_no_longer_applies_has_no_effect(laptop):
    game = laptop.create("maudit")
    bonus = {**FOUND, "bonus": "1", "hex": "p4", "asked": "exact"}
    assert played(game, {**bonus, "finder.p2": "", "nobody": "1"}) == {"type": "turn", "giver": "p1"}
    assert "hex" not in played(game, {**bonus, "finder.p3": "1", "asked": "more"})
    assert game.scores == [0, 0, 3, 0]


def test_a_bonus_for_a_player_who_then_has_the_box_must_be_given_again(laptop):
    game = laptop.create("maudit")
    game.tap({"finder.p3": "1", "found_at": "2", "asked": "exact", "bonus": "1", "hex": "p2"})
    game.tap({"giver": "p2"})
    assert game.state()["fields"]["hex"] == "" and "Say who gets" in game.refusal("confirm")


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"cell": "5,2", "required": "5", "found_at": "2"}, {"required": 5, "found_at": 2}),
        ({"counter": "2", "required": "2", "hex": "p3"}, {"required": 2, "found_at": 2, "hex": "p3"}),
        ({"counter": "0", "required": "4", "found_at": "4"}, {"required": 4, "found_at": 4}),
    ],
)
def test_a_turn_half_entered_with_the_former_fields_is_whole(laptop, fields, expected):
    turn = played(laptop.create("maudit"), {"finder.p2": "1", **fields})
    assert turn == {"type": "turn", "giver": "p1", "finders": ["p2"], **expected}


@pytest.mark.parametrize(("answer", "recorded"), [("more", (5, None)), ("exact", (2, None))])
def test_a_correction_keeps_the_cards_number_only_while_the_answer_agrees(laptop, answer, recorded):
    game = laptop.create(
        "maudit", actions=[{"type": "turn", "finders": ["p2"], "found_at": 2, "required": 5}]
    )
    scope = game.editor("replace", 1)
    also = re.search(rf"value=\"{answer}\"[^>]*data-also='([^']*)'", game.view(scope)["html"])[1]
    game.tap(json.loads(also), scope)
    game.do("confirm", scope)
    assert (game.actions[0]["required"], game.actions[0].get("early")) == recorded


def test_a_player_has_one_score_with_a_true_minus(laptop):
    game = laptop.create("maudit", actions=[{"type": "turn", "cursed": True}])
    assert re.search(r"Léa [^−]*−4", words(game.phone().html)) and "-4" not in words(game.phone().html)


def test_a_finder_with_no_guess_left_draws_a_warning_and_still_counts(laptop):
    game = laptop.create("maudit", [*NAMES, "Zoé"])
    game.tap({"counter": "2", **{f"guessed.2.p{n}": "1" for n in (2, 3, 4)}, "asked": "exact"})
    assert "not enough guesses" not in game.tap({"finder.p4": "1"})["html"]
    assert "not enough guesses left at this clue for Zoé." in game.tap({"finder.p5": "1"})["html"]
    game.do("confirm")
    assert game.actions[0]["finders"] == ["p4", "p5"]


def test_a_noted_clue_is_not_accused_of_its_own_family(laptop):
    game = laptop.create("maudit")
    game.tap({"counter": "2", "clue.1": "crin", "clue.2": "cheval"})
    page = laptop.web.get(f"{game.page}/clue").text
    assert 'name="earlier" value="crin"' in page and 'name="clue" value="cheval"' in page
    verdict = words(laptop.web.post(f"{game.page}/clue", data={"clue": "Cheval", "earlier": "crin, cheval"}))
    assert "same family" not in verdict and "already among the clues" in verdict


def test_a_correction_has_boxes_for_guesses_and_keeps_an_emptied_one(laptop):
    game = laptop.create("maudit", actions=[FULL_MOVES["maudit"]])
    scope = game.editor("replace", 1)
    html = game.tap({"clue.3": "", "guess.1": "chien"}, scope)["html"]
    assert "hidden" not in re.search('id="texts-3"[^>]*>', html)[0]
    assert "hidden" in re.search('id="texts-5"[^>]*>', html)[0]
    game.do("confirm", scope)
    assert (game.actions[0]["clues"], game.actions[0]["guesses_by_clue"]) == (["poil"], ["chien"])


def test_the_givers_departure_says_what_is_dropped_and_undo_gives_it_back(laptop):
    game = laptop.create("maudit")
    game.tap({**FOUND, "counter": "3", "word": "chat"})
    before = game.state()["fields"]
    preview = side_form(game, "leave", {"player": "p1"})
    assert "Turn 1 had begun: what was entered for it is dropped. Marc has the box." in preview
    game.do("confirm", "add.leave")
    assert game.state()["fields"] == {} and "Marc gives the clues" in game.text()
    game.do("undo")
    assert game.state()["fields"] == before and "Léa gives the clues" in game.text()


def test_another_departure_says_which_marks_go_and_a_return_does_not_bring_them_back(laptop):
    game = laptop.create("maudit")
    game.tap({**FOUND, "bonus": "1", "hex": "p2"})
    preview = side_form(game, "leave", {"player": "p2"})
    for sentence in (
        "Léa keeps the box",
        "Marc no longer counts as having found",
        "meant for Marc is dropped",
    ):
        assert sentence in preview
    game.do("confirm", "add.leave")
    game.act({"type": "return", "player": "p2"})
    assert "Say who found the word" in game.refusal("confirm")


@pytest.mark.parametrize(("fields", "told", "giver"), [({}, "Zoé has", "Zoé"), (FOUND, "Léa keeps", "Léa")])
def test_an_arrival_says_who_then_has_the_box(laptop, fields, told, giver):
    game = laptop.create("maudit", actions=[{"type": "turn"}] * 4)
    game.tap(fields)
    assert f"{told} the box" in side_form(game, "join", {"name": "Zoé"})
    game.do("confirm", "add.join")
    assert f"{giver} gives the clues" in game.text()


def test_the_referees_view_fits_the_streams_compression_window(laptop):
    game = laptop.create("maudit", [*NAMES, "Zoé", "Paul"], actions=[FULL_MOVES["maudit"]])
    assert len(game.tap({"finder.p1": "1", "found_at": "3"})["html"].encode()) < 30_000


def test_a_second_curse_adds_up_from_the_scoreboard(laptop):
    first = {"type": "turn", "finders": ["p2"], "found_at": 8, "required": 8, "cursed": True}
    game = laptop.create("maudit", actions=[first, {"type": "slow", "player": "p1"}])
    game.tap({"giver": "p1", "finder.p3": "1", "found_at": "5", "cursed": "1", "asked": "exact"})
    why = "Léa is cursed again and falls from 3 to −5. "
    why += "Only the penalties remain: Malédiction −4, Mauvais sort −1."
    assert why in game.text() and "Inès +5, Léa −8" in game.text()
    game.do("confirm")
    assert f"−8 {why}" in game.text() and game.scores[0] == -5
    game.do("undo")
    assert "Léa: 3 points instead of −5 points." in game.text()
    game.do("confirm")
    assert "before the undo" not in game.text()


def test_a_bonus_needs_no_victim_when_the_word_is_found_too_soon(laptop):
    game = laptop.create("maudit")
    game.tap({**FOUND, "bonus": "1"})
    assert {"nobody": True, "bonus": False, "hex": True, "asked": "more"} in game.state()["needs"]
    assert played(game, {"asked": "more"})["early"]


def test_several_finders_are_pointed_out_before_the_confirm(laptop):
    game = laptop.create("maudit")
    assert "One name or several" in words(game.tap(FOUND)["html"])
    assert "2 players tied" in words(game.tap({"finder.p3": "1"})["html"])


def test_a_verdict_on_the_secret_word_quotes_nothing(laptop):
    typed = {"clue": "petit jardinier", "earlier": "jardinage", "secret": "jardin"}
    verdict = laptop.web.post(f"{laptop.create('maudit').page}/clue", data=typed).text
    assert "the secret word" in verdict and "jardin" not in verdict


def test_typed_words_bear_their_language(laptop):
    game = laptop.create("maudit", actions=[FULL_MOVES["maudit"], {"type": "end"}])
    for page in ("journal", "recap"):
        assert '<span lang="fr" translate="no">poil' in laptop.web.get(f"{game.page}/{page}").text


def test_slow_play_counts_in_the_race_with_the_turn_under_way(laptop):
    turn, slow = (
        {"type": "turn", "finders": ["p2"], "found_at": 3, "early": True},
        {"type": "slow", "player": "p2"},
    )
    game = laptop.create(
        "maudit", actions=[turn, slow, {"type": "turn"}, {"type": "turn"}, slow, {"type": "end"}]
    )
    assert statistics.race(laptop.meneur.games.get(game.id).play)["p2"] == [0, 3, 2, 1]


def test_a_full_table_offers_no_arrival(laptop):
    game = laptop.create("maudit", [*NAMES, "Zoé", "Paul"])
    assert "A player arrives" not in game.text()
    game.act({"type": "leave", "player": "p2"})
    assert "A player arrives" in game.text() and "A player comes back" in game.text()
