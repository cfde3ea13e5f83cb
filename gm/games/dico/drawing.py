"""Where each pawn, arrow and line of text goes on the drawn board.

The board stretches to any box, so every place and size is a percentage of its width or height.
"""

import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from gm.games.dico.model import Move, Square
from gm.rules.model import CardText

Point = tuple[float, float]

# Shares of a square.
_ROOM = 0.9
_TEXT_HEIGHT = 0.36
# A share of the side of a square of the same area, so that narrow squares keep pawns worth seeing.
_LARGEST_PAWN = 0.48

_LONGEST_TEXT = 48
_LINE_LENGTH = 12
# Text is measured in units of a tenth of its font size.
_LETTER_WIDTH = 5.8
_LINE_HEIGHT = 12
_NARROWEST_TEXT = 46


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return (round(self.x + self.width / 2, 2), round(self.y + self.height / 2, 2))


class Pawn(NamedTuple):
    player: str
    box: Box
    # At the end of a move where the real pawn is not.
    ghost: bool
    # At the end of an arrow: which way it points, in degrees clockwise from up.
    arrival: int | None


class Trail(NamedTuple):
    player: str
    points: tuple[Point, Point, Point]


class Text(NamedTuple):
    """Whole words in lines, and the size of the box that they need."""

    lines: Sequence[str]
    width: int
    height: int


class Picture(NamedTuple):
    pawns: Sequence[Pawn]
    trails: Sequence[Trail]
    texts: Mapping[Square, Text]
    # Their text moves up, to leave room for pawns.
    occupied: frozenset[Square]


def board_picture(
    lines: Sequence[Sequence[Square]],
    pawns: Mapping[Square, Sequence[str]],
    cards: Mapping[Square, CardText],
    moves: Sequence[Move] = (),
    shape: float = 1.0,
) -> Picture:
    """Lays out a board whose squares are `lines`, from the top, before or after its `moves`.

    `shape` is the width expected for a height of 1. In a box of another shape pawns are smaller, never cut.
    """
    width, height = 100 / len(lines[0]), 100 / len(lines)
    squares = {
        square: Box(across * width, down * height, width, height)
        for down, line in enumerate(lines)
        for across, square in enumerate(line)
    }
    texts = {square: _wrap(text) for square, card in cards.items() if (text := card.word or card.definition)}
    standing = {player: square for square, players in pawns.items() for player in players}
    moves = [move for move in moves if move.start != move.end and move.player in standing]

    occupants = {square: list(players) for square, players in pawns.items()}
    towards: dict[Square, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for move in moves:
        for square, other in ((move.start, move.end), (move.end, move.start)):
            towards[square][move.player] = squares[other].x - squares[square].x
            if square != standing[move.player]:
                occupants.setdefault(square, []).append(move.player)
    # Each stands on the side where its arrow is, which then crosses no neighbour.
    for square, players in occupants.items():
        players.sort(key=towards[square].__getitem__)
    boxes = {
        (player, square): box
        for square, players in occupants.items()
        for player, box in zip(
            players, _pack(len(players), squares[square], square in texts, shape), strict=True
        )
    }

    trails, arrivals = [], {}
    for move in moves:
        start, end = boxes[move.player, move.start].centre, boxes[move.player, move.end].centre
        bend, arrivals[move.player, move.end] = _bend(move, start, end, squares)
        trails.append(Trail(move.player, (start, bend, end)))
    placed = [
        Pawn(player, box, square != standing[player], arrivals.get((player, square)))
        for (player, square), box in boxes.items()
    ]
    return Picture(placed, trails, texts, frozenset(occupants))


def _wrap(text: str) -> Text:
    if len(text) > _LONGEST_TEXT:
        text = text[:_LONGEST_TEXT].rsplit(" ", 1)[0] + "…"
    lines = textwrap.wrap(text, _LINE_LENGTH, break_long_words=False, break_on_hyphens=False)
    width = ceil(max(map(len, lines), default=0) * _LETTER_WIDTH)
    return Text(lines, max(width, _NARROWEST_TEXT), len(lines) * _LINE_HEIGHT)


def _pack(count: int, square: Box, under_text: bool, shape: float) -> list[Box]:
    """Returns a box for each of `count` pawns, as large as the square allows, in centred rows."""
    text = square.height * _TEXT_HEIGHT * under_text
    room_across, room_down = square.width * shape * _ROOM, square.height * _ROOM - text
    largest = _LARGEST_PAWN * (square.width * shape * square.height) ** 0.5

    def diameter(abreast: int) -> float:
        return float(min(largest, room_across / abreast, room_down / ceil(count / abreast)))

    # Side by side is worth slightly smaller pawns: their arrows then go up without hiding each other.
    best = max(map(diameter, range(1, count + 1)))
    abreast = max(n for n in range(1, count + 1) if diameter(n) >= 0.8 * best)
    width, height = diameter(abreast) / shape, diameter(abreast)
    middle, top = square.centre[0], square.centre[1] + (text - height * ceil(count / abreast)) / 2
    boxes = []
    for index in range(count):
        row, place = divmod(index, abreast)
        left = middle - width * min(abreast, count - row * abreast) / 2
        boxes.append(Box(*(round(n, 2) for n in (left + place * width, top + row * height, width, height))))
    return boxes


def _bend(move: Move, start: Point, end: Point, squares: Mapping[Square, Box]) -> tuple[Point, int]:
    """Returns where an arrow turns, and the angle of its last stretch, which is level or upright."""
    turning = move.up and move.right
    before = squares[(move.start[0], move.end[1]) if turning else move.start].centre
    last = squares[move.end]
    if before[1] == last.centre[1]:
        rightwards = before[0] < last.centre[0]
        edge = last.x if rightwards else last.x + last.width
        return (start[0] if turning else round((start[0] + edge) / 2, 2), end[1]), 90 if rightwards else 270
    downwards = before[1] < last.centre[1]
    edge = last.y if downwards else last.y + last.height
    return (end[0], start[1] if turning else round((start[1] + edge) / 2, 2)), 180 if downwards else 0
