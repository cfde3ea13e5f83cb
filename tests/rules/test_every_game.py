"""Seats, ranks and the actions that mend a game."""

import pytest

from tests.rules.build import (
    END,
    adjust,
    column,
    dico,
    fault,
    game,
    join,
    kids,
    leave,
    maudit,
    place,
    report,
    slow,
)

every_game = pytest.mark.parametrize("key", ["dico", "kids", "maudit"])
scored_games = pytest.mark.parametrize("key", ["kids", "maudit"])


@pytest.mark.parametrize(("key", "fewest", "most"), [("dico", 3, 12), ("kids", 2, 60), ("maudit", 3, 6)])
def test_player_count_at_the_start(key, fewest, most):
    for count in (fewest, most):
        assert column(game(key, players=count), "rank") == [1] * count
    for count in (0, fewest - 1, most + 1):
        assert fault(game(key, players=count)) == (None, "player_count")


@pytest.mark.parametrize(
    ("key", "line", "upcoming"),
    [
        ("dico", {"at": [1, 1], "distance": 5}, {"next_card": [1, 1]}),
        ("kids", {"score": 0}, {}),
        ("maudit", {"score": 0, "points": 0, "hexes": 0, "tile": False}, {"next_giver": "a"}),
    ],
)
def test_the_report_of_a_new_game(key, line, upcoming):
    assert report(game(key)) == {
        "over": False,
        "end": None,
        "winners": [],
        "players": {player: {"rank": 1, **line} for player in "abc"},
        "warnings": [],
        "uncounted": 0,
        **upcoming,
    }


@every_game
def test_end_stops_the_game(key):
    result = report(game(key, END))
    assert (result["over"], result["end"], result["winners"]) == (True, "stopped", ["a", "b", "c"])
    assert result.get("next_card") is None and result.get("next_giver") is None


@scored_games
def test_ties_share_a_rank_and_the_win_in_seat_order(key):
    tied = game(key, adjust("c", 2), adjust("a", 2), END)
    assert column(tied, "rank") == [1, 3, 1]
    assert report(tied)["winners"] == ["a", "c"]


def test_a_leader_is_no_winner_before_the_end():
    assert report(kids(adjust("a", 2)))["winners"] == []


@pytest.mark.parametrize(
    ("key", "lead", "fact", "kept"),
    [
        ("dico", place("a", 2, 2), "at", [2, 2]),
        ("kids", adjust("a", 3), "score", 3),
        ("maudit", adjust("a", 3), "score", 3),
    ],
)
def test_a_player_who_leaves_keeps_a_line_but_cannot_rank_or_win(key, lead, fact, kept):
    stopped = game(key, lead, leave("a"), END)
    assert column(stopped, fact)[0] == kept
    assert column(stopped, "rank") == [None, 1, 1]
    assert report(stopped)["winners"] == ["b", "c"]


@every_game
def test_two_players_must_remain(key):
    assert fault(game(key, leave("a"), leave("b"))) == (2, "player_count")


@pytest.mark.parametrize("player", ["d", "z"], ids=["left", "never joined"])
@pytest.mark.parametrize(
    ("key", "action"),
    [
        ("dico", leave),
        ("kids", leave),
        ("maudit", leave),
        ("dico", lambda player: place(player, 1, 1)),
        ("kids", lambda player: adjust(player, 1)),
        ("maudit", lambda player: adjust(player, 1)),
        ("maudit", slow),
    ],
)
def test_unknown_player(key, action, player):
    assert fault(game(key, leave("d"), action(player), players=4)) == (2, "unknown_player")


@scored_games
def test_a_late_arrival_sits_last_with_no_points(key):
    joined = game(key, adjust("a", 2), join())
    assert list(report(joined)["players"]) == ["a", "b", "c", "z"]
    assert column(joined, "score") == [2, 0, 0, 0]


@pytest.mark.parametrize(("key", "most"), [("kids", 60), ("maudit", 6)])
def test_a_full_table_takes_an_arrival_only_after_a_departure(key, most):
    assert fault(game(key, join(), players=most)) == (1, "player_count")
    assert report(game(key, leave("a"), join(), players=most))["players"]["z"]["rank"] == 1


@scored_games
@pytest.mark.parametrize(
    "arrival",
    [join("a", "New"), join("c", "New"), join(name=" ANA"), join(name="cléo"), join(name=" ")],
    ids=["id in use", "id of one who left", "name in use", "name of one who left", "blank name"],
)
def test_an_arrival_needs_a_new_id_and_name(key, arrival):
    assert fault(game(key, leave("c"), arrival)) == (2, "bad_record")


@scored_games
def test_adjust_may_go_below_zero(key):
    assert column(game(key, adjust("a", 2), adjust("a", -5, note="Cheated")), "score") == [-3, 0, 0]


@pytest.mark.parametrize(
    "value",
    [
        dico(join()),
        dico(adjust("a", 1)),
        dico(slow("a")),
        kids(place("a", 1, 1)),
        kids({"type": "turn"}),
        maudit(place("a", 1, 1)),
        maudit({"type": "round", "slips": []}),
    ],
)
def test_an_action_of_another_game_is_refused(value):
    assert fault(value) == (1, "bad_record")


@every_game
def test_actions_after_the_end_are_unchecked_and_without_effect(key):
    result = report(game(key, END, leave("a"), leave("z"), {"type": "nonsense"}, None))
    assert result == {**report(game(key, END)), "uncounted": 4}
