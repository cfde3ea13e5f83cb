import pytest

from tests.rules.build import END, column, dico, fault, leave, place, report, vote


def squares(*actions, **settings):
    return [tuple(at) for at in column(dico(*actions, **settings), "at")]


def next_card(*actions, **settings):
    return report(dico(*actions, **settings))["next_card"]


def ending(*actions, **settings):
    result = report(dico(*actions, **settings))
    return result["end"], result["winners"]


def test_the_board_has_a_column_a_player():
    assert column(dico(players=5), "distance") == [7] * 5


def test_the_board_keeps_its_size_after_a_departure():
    assert column(dico(leave("d"), players=4), "distance") == [6] * 4


def test_the_card_in_play_is_the_highest():
    assert next_card(place("a", 3, 2)) == [3, 2]


def test_the_card_in_play_is_the_leftmost_of_the_highest():
    assert next_card(place("a", 3, 2), place("b", 2, 2)) == [2, 2]


def test_the_card_in_play_skips_pawns_on_empty_squares():
    assert next_card(place("a", 3, 2), vote("---")) == [1, 1]


def test_the_card_in_play_ignores_the_pawn_of_a_player_who_left():
    assert next_card(place("a", 3, 2), leave("a")) == [1, 1]


def test_naming_the_card_in_play_gives_no_warning():
    assert report(dico(vote("bca", card=[1, 1])))["warnings"] == []


def test_warning_out_of_order_for_any_other_card():
    result = report(dico(place("a", 1, 1), vote("---", card=[3, 3]), vote("---", card=[2, 2])))
    assert result["warnings"] == [{"action": number, "code": "out_of_order"} for number in (2, 3)]
    assert result["next_card"] == [1, 1]


def test_everyone_may_abstain():
    assert squares(vote("---", same=[["a", "b", "c"]])) == [(1, 1)] * 3


def test_each_vote_received_moves_right():
    assert squares(vote("cca")) == [(2, 1), (1, 1), (3, 1)]


def test_a_vote_for_a_correct_proposal_moves_up():
    assert squares(vote("b--", correct=["b"])) == [(1, 2), (2, 1), (1, 1)]


def test_a_pawn_may_move_both_ways_in_one_round():
    assert squares(vote("b-a", correct=["b"]))[0] == (2, 2)


def test_being_correct_moves_nobody_by_itself():
    assert squares(vote("---", correct=["a"])) == [(1, 1)] * 3


def test_a_proposal_identical_to_a_correct_one_is_correct():
    assert squares(vote("--b", same=[["a", "b"]], correct=["a"]))[2] == (1, 2)


def test_authors_of_two_correct_wordings_may_vote_for_each_other():
    assert squares(vote("ba-", correct=["a", "b"])) == [(2, 2), (2, 2), (1, 1)]


def test_the_holder_moves_neither_way():
    assert squares(vote("baa", correct=["a", "b"], holder="a"))[0] == (1, 1)


def test_a_holder_who_failed_to_copy_stays_and_is_not_correct():
    assert squares(vote("-aa", holder="a")) == [(1, 1)] * 3


def test_the_holders_vote_moves_its_target():
    assert squares(vote("b--", correct=["a"], holder="a"))[1] == (2, 1)


def test_steps_beyond_the_right_edge_are_lost():
    assert squares(place("a", 2, 1), vote("-aa"))[0] == (3, 1)


def test_a_step_beyond_the_top_edge_is_lost():
    assert squares(place("a", 1, 4), vote("b--", correct=["b"]))[0] == (1, 4)


def test_one_edge_does_not_stop_the_other_direction():
    moved = squares(place("a", 3, 1), place("b", 1, 4), vote("ba-", correct=["a", "b"]))
    assert moved[:2] == [(3, 2), (2, 4)]


def test_an_empty_square_still_counts_as_a_square():
    assert squares(vote("---", card=[2, 1]), vote("-a-"))[0] == (2, 1)


def test_end_arrival():
    assert ending(place("a", 2, 4), vote("-a-")) == ("arrival", ["a"])


def test_two_pawns_can_arrive_together():
    assert ending(place("a", 2, 4), place("b", 3, 3), vote("-a-", correct=["a"])) == ("arrival", ["a", "b"])


def test_arrival_comes_before_empty():
    assert ending(vote("---", card=[3, 4]), place("a", 2, 4), vote("---", card=[1, 1]), vote("-a-")) == (
        "arrival",
        ["a"],
    )


def test_end_empty_when_no_pawn_is_on_a_card():
    assert ending(vote("---")) == ("empty", ["a", "b", "c"])
    assert next_card(vote("---")) is None


def test_a_departure_can_end_the_game():
    assert ending(vote("-a-"), leave("a")) == ("empty", ["b", "c"])


def test_placing_a_pawn_can_end_the_game():
    assert ending(place("b", 3, 4)) == ("arrival", ["b"])
    assert ending(vote("-a-"), place("a", 1, 1))[0] == "empty"


def test_players_rank_by_distance():
    placed = dico(place("b", 3, 1), place("c", 1, 3))
    assert column(placed, "distance") == [5, 3, 3]
    assert column(placed, "rank") == [3, 1, 1]


def test_a_player_who_left_does_not_vote():
    assert squares(leave("c"), vote("ba")) == [(2, 1), (2, 1), (1, 1)]


def test_the_rules_never_compare_text():
    alike = vote("ba-", proposals={"a": "Un filet", "b": "Un filet"})
    assert squares(alike) == [(2, 1), (2, 1), (1, 1)]


def test_describing_the_cards_changes_no_move():
    plain = dico(vote("bca"))
    assert report({**plain, "cards": [{"at": [1, 1], "colour": "pink", "word": "troche"}]}) == report(plain)


def test_option_identical_votes_own_is_the_default():
    assert squares(vote("--aa", same=[["a", "b"]]), players=4)[:2] == [(3, 1), (1, 1)]


def test_option_identical_votes_pooled():
    pooled = squares(vote("--ab", same=[["a", "b"]]), players=4, identical_votes="pooled")
    assert pooled == [(3, 1), (3, 1), (1, 1), (1, 1)]


def test_option_identical_votes_pooled_leaves_the_holder_still():
    pooled = squares(vote("--ab", same=[["a", "b"]], holder="a"), players=4, identical_votes="pooled")
    assert pooled[:2] == [(1, 1), (3, 1)]


AT_THE_EDGE = (place("a", 3, 1), place("b", 3, 1), vote("baa"), END)


def test_option_tiebreak_shared_is_the_default():
    assert ending(*AT_THE_EDGE)[1] == ["a", "b"]


def test_option_tiebreak_votes_counts_steps_lost_at_an_edge():
    assert column(dico(*AT_THE_EDGE, tiebreak="votes"), "rank") == [1, 2, 3]


def test_option_tiebreak_votes_comes_after_distance():
    assert column(dico(vote("-aa"), place("b", 3, 2), tiebreak="votes"), "rank") == [2, 1, 3]


def test_option_tiebreak_votes_adds_up_the_whole_game():
    rounds = (place("a", 3, 1), place("b", 3, 1), vote("-aa"), vote("b--"))
    assert column(dico(*rounds, tiebreak="votes"), "rank") == [1, 2, 3]


def test_option_tiebreak_votes_ignores_pooled_votes():
    pooled = dico(vote("--a", same=[["a", "b"]]), tiebreak="votes", identical_votes="pooled")
    assert column(pooled, "distance") == [4, 4, 5]
    assert column(pooled, "rank") == [1, 2, 3]


def test_option_tiebreak_votes_ignores_rounds_as_holder():
    assert ending(vote("-aa", holder="a"), tiebreak="votes")[1] == ["a", "b", "c"]


def test_option_tiebreak_votes_shares_what_is_still_equal():
    assert column(dico(vote("ba-"), tiebreak="votes"), "rank") == [1, 1, 3]


REFUSED = {
    "vote_missing": [vote("bc"), vote("")],
    "self_vote": [vote("aca"), vote("aca", holder="a")],
    "same_proposal_vote": [vote("b--", same=[["a", "b"]]), vote("--a", same=[["a", "b", "c"]])],
    "no_such_card": [vote("bca", card=card) for card in ([0, 1], [4, 1], [1, 0], [1, 5], [-1, -1])],
    "off_board": [place("a", 0, 1), place("a", 4, 1), place("a", 1, 0), place("a", 1, 5)],
    "unknown_player": [
        vote("zca"),
        vote("bcaa"),
        vote("bca", holder="z"),
        vote("bca", correct=["z"]),
        vote("bca", same=[["a", "z"]]),
        vote("bca", proposals={"z": "Un filet"}),
    ],
    "bad_record": [
        {"type": "round"},
        {"type": "round", "votes": ["b", "c", "a"]},
        {"type": "round", "votes": {"a": 2, "b": None, "c": None}},
        vote("---", same=[["a"]]),
        vote("---", same=[["a", "a"]]),
        vote("---", same=[["a", "b"], ["b", "c"]]),
        vote("---", same=["a", "b"]),
        vote("---", correct=["a", "a"]),
        vote("---", correct="a"),
        vote("---", holder=["a"]),
        vote("---", card=[1]),
        vote("---", card=[1, 1, 1]),
        vote("---", card=[True, True]),
        vote("---", proposals={"a": 1}),
        place("a", 1.5, 1),
        {"type": "place", "player": "a"},
    ],
}


@pytest.mark.parametrize(("code", "action"), [(code, a) for code, cases in REFUSED.items() for a in cases])
def test_error(code, action):
    assert fault(dico(action)) == (1, code)


def test_error_no_such_card_once_it_is_removed():
    assert fault(dico(vote("bca"), vote("bca", card=[1, 1]))) == (2, "no_such_card")


@pytest.mark.parametrize("action", [vote("ba-"), vote("c-"), vote("ba", holder="c")])
def test_error_unknown_player_after_a_departure(action):
    assert fault(dico(leave("c"), action)) == (2, "unknown_player")
