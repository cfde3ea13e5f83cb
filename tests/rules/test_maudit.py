import pytest

from tests.rules.build import adjust, column, fault, found, join, leave, maudit, play, report, slow, turn

MISS = turn()


def facts(fact, *actions, **settings):
    return column(maudit(*actions, **settings), fact)


def next_giver(*actions, **settings):
    return report(maudit(*actions, **settings))["next_giver"]


def givers_to_the_end(*actions, **settings):
    """Who gives after `actions`, if no word is ever found again."""
    played = play(maudit(*actions, *[MISS] * 31, **settings))
    assert played.report()["end"] == "laps"
    return "".join(step.action.giver for step in played.steps[len(actions) :])


def curse(giver):
    return turn(giver=giver, cursed=True)


def test_a_word_not_found_scores_nothing():
    assert facts("score", turn(required=3), turn(found_at=None, finders=[], hex=None)) == [0, 0, 0]


def test_an_early_find_scores_for_the_finder_alone():
    assert facts("score", found("b", 2, 4)) == [0, 2, 0]


def test_tied_finders_each_score_in_full():
    assert facts("score", found("bc", 2, 4)) == [0, 2, 2]


def test_an_exact_find_scores_for_the_giver_too():
    assert facts("score", found("b", 9, 9)) == [9, 9, 0]


def test_the_giver_scores_once_however_many_found_it():
    assert facts("score", found("bc", 3, 3)) == [3, 3, 3]


def test_a_hex_costs_one_without_touching_the_points():
    line = report(maudit(found("b", 3, 3, hex="b")))["players"]["b"]
    assert (line["points"], line["hexes"], line["score"]) == (3, 1, 2)


def test_a_slow_player_takes_a_hex_and_the_box_stays():
    assert facts("hexes", slow("a"), slow("a")) == [2, 0, 0]
    assert givers_to_the_end(slow("a")) == "abcabc"


def test_a_free_turn_keeps_the_box_and_uses_no_turn():
    assert givers_to_the_end(found("b", 1, 1), found("c", 1, 1)) == "abcabc"


def test_an_early_find_on_the_first_clue_is_no_free_turn():
    assert next_giver(found("b", 1, 2)) == "b"


def test_a_one_clue_word_not_found_is_no_free_turn():
    assert next_giver(turn(required=1)) == "b"


def test_a_free_turn_holds_even_if_cursed():
    assert next_giver(found("b", 1, 1, cursed=True)) == "a"


def test_a_free_turn_holds_at_the_very_end():
    assert givers_to_the_end(MISS, MISS, found("a", 1, 1), laps=1) == "c"


def test_a_free_turn_holds_for_a_giver_owed_nothing():
    assert givers_to_the_end(MISS, found("b", 1, 1, giver="a"), laps=1) == "abc"
    assert givers_to_the_end(MISS, MISS, found("b", 1, 1, giver="a"), leave("c"), laps=1) == "a"


@pytest.mark.parametrize("between", [slow("b"), adjust("b", 1), join(), leave("c")])
def test_a_free_turn_outlasts_other_actions(between):
    assert next_giver(found("b", 1, 1), between) == "a"


def test_a_free_turn_is_lost_by_leaving():
    assert next_giver(found("b", 1, 1), leave("a")) == "b"


def test_a_first_curse_gives_the_tile_which_costs_four():
    line = report(maudit(found("b", 3, 3, cursed=True)))["players"]["a"]
    assert (line["points"], line["tile"], line["score"]) == (3, True, -1)


def test_there_is_one_tile():
    assert facts("tile", curse("a"), curse("b")) == [False, True, False]
    assert facts("score", curse("a"), curse("b")) == [0, -4, 0]


def test_the_tile_is_taken_even_from_a_player_who_left():
    assert facts("tile", curse("a"), leave("a")) == [True, False, False]
    assert facts("tile", curse("a"), leave("a"), curse("b")) == [False, True, False]


def test_a_second_curse_wipes_the_points_this_turns_included():
    twice = (adjust("a", 5), slow("a"), curse("a"), found("b", 3, 3, giver="a", cursed=True))
    lines = report(maudit(*twice))["players"]
    assert lines["a"] == {"rank": 3, "score": -5, "points": 0, "hexes": 1, "tile": True}
    assert lines["b"]["points"] == 3


def test_a_second_curse_leaves_negative_points_as_they_are():
    assert facts("points", adjust("a", -2), curse("a"), curse("a"))[0] == -2


@pytest.mark.parametrize(("had", "left"), [(-2, 0), (-5, -2)])
def test_a_curse_applies_after_the_turn_is_scored(had, left):
    assert facts("points", adjust("a", had), curse("a"), found("b", 3, 3, giver="a", cursed=True))[0] == left


def test_taking_the_tile_back_wipes_nothing():
    assert facts("points", adjust("a", 5), curse("a"), curse("b"), curse("a"))[0] == 5


def test_players_rank_by_score_rather_than_points():
    assert facts("rank", found("b", 3, 3, cursed=True)) == [3, 1, 2]


def test_the_box_goes_round_twice_from_the_first_seat():
    assert givers_to_the_end() == "abcabc"


def test_warning_out_of_order_for_another_giver():
    result = report(maudit(turn(giver="a"), turn(giver="c")))
    assert result["warnings"] == [{"action": 2, "code": "out_of_order"}]


def test_warning_out_of_order_for_skipping_a_free_turn():
    result = report(maudit(found("b", 1, 1), turn(giver="b")))
    assert result["warnings"] == [{"action": 2, "code": "out_of_order"}]
    assert result["next_giver"] == "c"


def test_the_box_goes_to_the_next_seat_among_those_owed_the_most():
    assert givers_to_the_end(turn(giver="b")) == "cabca"


def test_a_turn_beyond_those_owed_uses_none():
    assert givers_to_the_end(MISS, turn(giver="a"), turn(giver="a")) == "bcbc"


def test_the_box_skips_a_player_who_left():
    assert givers_to_the_end(MISS, leave("b")) == "cac"


def test_the_box_moves_on_from_the_seat_of_a_giver_who_left():
    assert givers_to_the_end(turn(giver="b"), leave("b")) == "caca"


def test_a_late_arrival_is_owed_as_much_as_anyone_present():
    assert givers_to_the_end(MISS, join()) == "bczabcz"
    assert givers_to_the_end(MISS, MISS, MISS, join()) == "zabc"
    assert givers_to_the_end(MISS, MISS, leave("c"), join()) == "zab"


def test_end_laps():
    result = report(maudit(found("c", 1, 2), *[MISS] * 5))
    assert (result["end"], result["winners"], result["next_giver"]) == ("laps", ["c"], None)


def test_a_departure_can_end_the_game():
    assert report(maudit(MISS, MISS, leave("c"), laps=1))["end"] == "laps"


@pytest.mark.parametrize("laps", [1, 5])
def test_option_laps(laps):
    assert givers_to_the_end(laps=laps) == "abc" * laps


def test_option_curse_cancels_turn_takes_only_the_givers_points():
    result = report(maudit(found("b", 1, 1, hex="c", cursed=True), curse_cancels_turn=True))
    assert [line["score"] for line in result["players"].values()] == [-4, 1, -1]
    assert result["next_giver"] == "a"


def test_option_curse_cancels_turn_spares_other_turns():
    assert facts("points", curse("a"), found("b", 2, 2, giver="a"), curse_cancels_turn=True) == [2, 2, 0]


REFUSED = {
    "bad_clue_count": [found("b", 3, 2), found("b", 10, 9)],
    "giver_finds": [found("a", 1, 2), found("bc", 1, 2, giver="c")],
    "bad_hex": [turn(hex="b"), found("b", 1, 2, hex="c"), found("b", 2, 2, hex="a")],
    "unknown_player": [turn(giver="z"), found("z", 1, 2), found("b", 2, 2, hex="z")],
    "bad_record": [
        turn(required=0),
        turn(required=10),
        turn(required="3"),
        turn(found_at=1, finders=["b"]),
        turn(required=2, finders=["b"]),
        found("", 1, 2),
        found("b", 0, 2),
        found("bb", 1, 2),
        turn(cursed="yes"),
        turn(clues="mer"),
        turn(word="x" * 1001),
        {"type": "slow"},
    ],
}


@pytest.mark.parametrize(("code", "action"), [(code, a) for code, cases in REFUSED.items() for a in cases])
def test_error(code, action):
    assert fault(maudit(action)) == (1, code)


@pytest.mark.parametrize("action", [turn(giver="c"), found("c", 1, 2), found("b", 2, 2, hex="c")])
def test_error_unknown_player_after_a_departure(action):
    assert fault(maudit(leave("c"), action)) == (2, "unknown_player")


def early(finder, found_at, **fields):
    return turn(finders=[finder], found_at=found_at, early=True, **fields)


def test_early_stands_in_for_the_number_of_clues():
    assert facts("score", early("b", 2)) == [0, 2, 0]


def test_early_on_the_first_clue_is_no_free_turn():
    assert next_giver(early("b", 1)) == "b"


def test_early_is_ignored_where_the_number_of_clues_is_given():
    assert facts("score", early("b", 2, required=2, hex="c")) == [2, 2, -1]
    assert fault(maudit(early("b", 3, required=2))) == (1, "bad_clue_count")


def test_early_scores_nothing_for_a_word_not_found():
    assert facts("score", turn(early=True)) == [0, 0, 0]


@pytest.mark.parametrize(
    ("code", "action"),
    [
        ("bad_hex", early("b", 2, hex="c")),
        ("bad_record", early("b", 10)),
        ("bad_record", turn(found_at=2, early=True)),
        ("bad_record", turn(finders=["b"], early=True)),
        ("bad_record", turn(finders=["b"], found_at=2, early=False)),
        ("bad_record", turn(finders=["b"], found_at=2, early="yes")),
    ],
)
def test_error_with_early(code, action):
    assert fault(maudit(action)) == (1, code)
