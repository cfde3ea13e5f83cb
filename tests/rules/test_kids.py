import pytest

from tests.rules.build import adjust, column, fault, hands, join, kids, leave, report, slip


def scores(*actions, **settings):
    return column(kids(*actions, **settings), "score")


def ending(*actions, **settings):
    result = report(kids(*actions, **settings))
    return result["end"], result["winners"]


def test_each_author_scores_the_slips_votes():
    assert scores(hands(slip("a", 2), slip("c", 1)), hands(slip("a", 1))) == [3, 0, 1]


def test_authors_of_identical_slips_each_score_all_the_votes():
    assert scores(hands(slip("ab", 1))) == [1, 1, 0]


def test_a_child_who_wrote_the_true_answer_scores_its_votes():
    assert scores(hands(slip("a", 2, true=True))) == [2, 0, 0]


def test_the_true_slip_needs_no_author():
    assert scores(hands(slip("", 3, true=True))) == [0, 0, 0]


def test_slips_without_votes_may_be_left_out():
    assert report(kids(hands())) == report(kids(hands(slip("a", 0), slip("b", 0))))


def test_finding_the_true_answer_scores_nothing():
    assert scores(hands(slip("", 2, true=True), found=["a", "b"])) == [0, 0, 0]


def test_found_is_not_checked_against_the_counts():
    assert report(kids(hands(slip("", 0, true=True), found=["a", "b", "c"])))["warnings"] == []


def test_as_many_hands_as_players_gives_no_warning():
    assert report(kids(hands(slip("ab", 1), slip("c", 2))))["warnings"] == []


def test_warning_too_many_hands_and_the_round_counts():
    crowded = kids(hands(slip("a", 2), slip("", 2, true=True)))
    assert report(crowded)["warnings"] == [{"action": 1, "code": "too_many_hands"}]
    assert column(crowded, "score") == [2, 0, 0]


def test_warning_too_many_hands_counts_the_players_present():
    assert report(kids(leave("c"), hands(slip("a", 3))))["warnings"][0]["action"] == 2
    assert report(kids(join(), hands(slip("a", 4))))["warnings"] == []


@pytest.mark.parametrize("change", [(), (join(),), (leave("c"),)], ids=["same table", "join", "leave"])
def test_end_target_at_twice_the_players_at_the_start(change):
    assert ending(*change, adjust("a", 4), hands(slip("a", 1))) == (None, [])
    assert ending(*change, adjust("a", 4), hands(slip("a", 2))) == ("target", ["a"])


def test_the_highest_wins_among_those_who_cross_the_target_together():
    assert ending(adjust("a", 5), adjust("b", 5), hands(slip("a", 1), slip("b", 2))) == ("target", ["b"])


def test_an_adjustment_can_reach_the_target():
    assert ending(adjust("c", 6)) == ("target", ["c"])


def test_option_target():
    assert ending(hands(slip("ab", 1)), target=1) == ("target", ["a", "b"])


def test_option_max_rounds():
    assert ending(hands(slip("b", 1)), max_rounds=2) == (None, [])
    assert ending(hands(slip("b", 1)), hands(), max_rounds=2) == ("rounds", ["b"])


def test_option_max_rounds_counts_only_rounds():
    assert ending(adjust("a", 1), join(), leave("b"), max_rounds=1) == (None, [])


def test_target_comes_before_rounds():
    assert ending(hands(slip("a", 1)), target=1, max_rounds=1) == ("target", ["a"])


def test_option_truth_point():
    assert scores(hands(slip("a", 1), found=["a", "b"]), truth_point=True) == [2, 1, 0]


REFUSED = {
    "duplicate_author": [hands(slip("a", 1), slip("ab", 0)), hands(slip("a", 1), slip("a", 1, true=True))],
    "self_vote": [hands(slip("ab", 1, true=True), found=["b"])],
    "unknown_player": [hands(slip("z", 1)), hands(found=["z"])],
    "bad_record": [
        {"type": "round"},
        hands(slip("", 1)),
        hands(slip("a", 1, true=True), slip("b", 1, true=True)),
        hands(slip("aa", 1)),
        hands(slip("a", -1)),
        hands(slip("a", 1.5)),
        hands(slip("a", "1")),
        hands(slip("a", True)),
        hands(slip("a", 1, true=1)),
        hands({"authors": ["a"]}),
        hands({"votes": 1, "true": True}),
        hands(found=["a", "a"]),
        hands(card={"colour": "red"}),
        adjust("a", 0.5),
        adjust("a", 1_000_001),
    ],
}


@pytest.mark.parametrize(("code", "action"), [(code, a) for code, cases in REFUSED.items() for a in cases])
def test_error(code, action):
    assert fault(kids(action)) == (1, code)


@pytest.mark.parametrize("action", [hands(slip("c", 0)), hands(found=["c"])])
def test_error_unknown_player_after_a_departure(action):
    assert fault(kids(leave("c"), action)) == (2, "unknown_player")


def teams(*actions, **options):
    value = kids(*actions, **options)
    for team, members in zip(value["players"], (["Léa", "Tom", "Max"], ["Zoé", "Eva"]), strict=False):
        team["team_members"] = members
    return value


@pytest.mark.parametrize(("voting", "target", "warned"), [("player", 6, True), ("member", 12, False)])
def test_with_hands_by_member_every_child_of_a_team_is_a_voter(voting, target, warned):
    played = report(
        teams(hands(slip("a", 3), slip("b", 3)), adjust("a", target - 4), adjust("a", 1), hands=voting)
    )
    assert (played["end"], played["uncounted"], bool(played["warnings"])) == ("target", 0, warned)


def test_a_game_with_no_target_runs_for_its_cards():
    assert report(kids(hands(slip("a", 99)), target=0, max_rounds=2))["end"] is None
    assert report(kids(hands(slip("a", 99)), hands(), target=0, max_rounds=2))["end"] == "rounds"
    assert fault(kids(target=0)) == (None, "bad_record")
