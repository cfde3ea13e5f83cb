from collections import Counter
from itertools import combinations

import pytest

from gm.play.tables import Limits, mixed, sizes

WIDE, NARROW = Limits("wide", 3, 12, 99), Limits("narrow", 3, 6, 99)


@pytest.mark.parametrize(
    ("people", "games", "expected"),
    [
        (2, [WIDE], []),
        (5, [], []),
        (7, [Limits("pairs", 4, 4, 9)], []),
        (7, [WIDE], [("wide", 7)]),
        (7, [NARROW], [("narrow", 4), ("narrow", 3)]),
        (8, [WIDE], [("wide", 4), ("wide", 4)]),
        (16, [WIDE, NARROW], [("wide", 6), ("narrow", 5), ("wide", 5)]),
        (14, [WIDE._replace(tables=1), NARROW._replace(tables=1)], [("wide", 8), ("narrow", 6)]),
        (15, [NARROW._replace(tables=1), WIDE], [("narrow", 5), ("wide", 5), ("wide", 5)]),
        (10, [NARROW._replace(tables=0), WIDE._replace(tables=1)], [("wide", 10)]),
        (7, [NARROW._replace(tables=1)], []),
    ],
)
def test_sizes(people, games, expected):
    assert sizes(people, games) == expected


@pytest.mark.parametrize("games", [[WIDE], [NARROW], [WIDE, NARROW], [NARROW, WIDE]])
def test_everyone_is_seated_within_each_games_limits(games):
    limits = {game.game: game for game in games}
    for people in range(3, 61):
        plan = sizes(people, games)
        seats = [size for _, size in plan]
        assert sum(seats) == people and max(seats) - min(seats) <= 1
        assert all(limits[game].fewest <= size <= limits[game].most for game, size in plan)


@pytest.mark.parametrize(("seats", "unavoidable"), [([3, 3, 3], 0), ([4] * 4, 0), ([5, 5], 8), ([5] * 12, 0)])
def test_a_second_round_has_only_the_reunions_that_cannot_be_avoided(seats, unavoidable):
    people = [f"p{number}" for number in range(sum(seats))]
    first = mixed(people, seats, [])
    second = mixed(people, seats, first)
    assert list(map(len, second)) == seats and set().union(*second) == set(people)
    meetings = Counter(pair for table in first + second for pair in combinations(sorted(table), 2))
    assert sum(times > 1 for times in meetings.values()) == unavoidable


def test_those_who_have_left_or_just_come_do_no_harm():
    tables = mixed(["a", "b", "c", "new"], [2, 2], [{"a", "b", "gone"}])
    assert not any({"a", "b"} <= set(table) for table in tables)
