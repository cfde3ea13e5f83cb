import pytest

from tests.rules.build import (
    adjust,
    column,
    dico,
    fault,
    found,
    join,
    kids,
    leave,
    maudit,
    report,
    turn,
    vote,
)


def back(player):
    return {"type": "return", "player": player}


def test_a_player_comes_back_with_their_pawn_or_points():
    assert column(kids(adjust("b", 2), leave("b"), back("b")), "rank") == [2, 1, 2]
    assert column(dico(vote("bca"), leave("c"), vote("--"), back("c"), players=3), "at")[2] == [2, 1]


@pytest.mark.parametrize("player", ["a", "nobody"])
def test_only_someone_who_left_can_return(player):
    assert fault(kids(back(player))) == (1, "unknown_player")


def test_nobody_returns_to_a_full_table():
    assert fault(maudit(leave("a"), join(), back("a"), players=6)) == (3, "player_count")


def test_a_returning_player_is_owed_no_more_turns_than_anyone_present():
    missed_a_lap = [leave("a"), turn(), turn(), back("a")]
    assert [report(maudit(*missed_a_lap, *[turn()] * n))["next_giver"] for n in range(4)] == [
        "a",
        "b",
        "c",
        None,
    ]


def test_leaving_forfeits_a_free_turn_even_for_one_who_comes_back():
    assert report(maudit(found("b", 1, 1), leave("a"), back("a")))["next_giver"] == "b"
