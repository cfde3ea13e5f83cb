"""The geometry of the drawn board."""

from itertools import combinations

import pytest

from gm.games.dico.drawing import board_picture
from gm.games.dico.model import ROWS, START, Board, DicoOptions, Move
from gm.rules.model import CardText


def lines(columns, turns=0):
    return Board(DicoOptions(), columns, {}, frozenset(), {}).seen_from(turns)


def move(start, end):
    return Move(
        "a", start, end, spotted=end[1] > start[1], votes=end[0] - start[0], pooled=False, holder=False
    )


@pytest.mark.parametrize("cards", [{}, {START: CardText(word="jusant")}])
@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("columns", range(3, 13))
def test_pawns_on_one_square_stay_inside_it_and_apart(columns, turns, cards):
    seen = lines(columns, turns)
    down, line = next((down, line) for down, line in enumerate(seen) if START in line)
    width, height = 100 / len(line), 100 / len(seen)
    left, top = line.index(START) * width, down * height
    boxes = [pawn.box for pawn in board_picture(seen, {START: "abcdefghijkl"[:columns]}, cards).pawns]
    assert len(boxes) == columns
    for box in boxes:
        assert left < box.x < box.x + box.width < left + width
        assert top < box.y < box.y + box.height < top + height
    for one, other in combinations(boxes, 2):
        assert abs(one.x - other.x) > one.width - 0.02 or abs(one.y - other.y) > one.height - 0.02


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(("end", "angle"), [((1, 2), 0), ((3, 1), 90), ((3, 2), 90)])
def test_an_arrow_joins_a_pawn_to_its_ghost_and_turns_with_the_board(turns, end, angle):
    picture = board_picture(lines(5, turns), {START: ["a", "b"]}, {}, [move(START, end)])
    pawn, ghost = (pawn for pawn in picture.pawns if pawn.player == "a")
    first, bend, last = picture.trails[0].points
    assert (first, last) == (pawn.box.centre, ghost.box.centre)
    assert (pawn.ghost, pawn.arrival, ghost.ghost) == (False, None, True)
    assert ghost.arrival == (angle + 90 * turns) % 360
    way = tuple((b > a) - (b < a) for a, b in zip(bend, last, strict=True))
    assert way == {0: (0, -1), 90: (1, 0), 180: (0, 1), 270: (-1, 0)}[ghost.arrival]


def test_a_pawn_stands_on_the_side_of_its_arrow():
    pawns = board_picture(lines(3), {START: ["a", "b"], (2, 1): ["c"]}, {}, [move(START, (2, 1))]).pawns
    assert [pawn.player for pawn in sorted(pawns, key=lambda pawn: pawn.box.x)] == ["b", "a", "a", "c"]


def test_once_the_pawn_has_moved_its_ghost_is_where_it_came_from():
    pawn, ghost = board_picture(lines(3), {(1, ROWS): ["a"]}, {}, [move((1, 3), (1, ROWS))]).pawns
    assert (pawn.ghost, pawn.arrival, ghost.ghost, ghost.arrival) == (False, 0, True, None)


def test_no_arrow_for_a_pawn_that_stays_or_has_left():
    assert not board_picture(lines(3), {START: ["a"]}, {}, [move(START, START)]).trails
    assert not board_picture(lines(3), {START: ["b"]}, {}, [move(START, (2, 1))]).trails


def test_text_breaks_between_words_only():
    definition = "anticonstitutionnellement, arc-en-ciel de toutes les couleurs imaginables"
    text = board_picture(lines(3), {}, {START: CardText(definition=definition)}).texts[START]
    assert text.lines == ["anticonstitutionnellement,", "arc-en-ciel", "de…"]
