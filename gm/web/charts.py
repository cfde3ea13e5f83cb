"""The geometry of the line charts, which templates render as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

LEFT, RIGHT, TOP, BOTTOM = 44, 440, 16, 270
FORM_RIGHT, FORM_BOTTOM = 630, 166
LABEL_HEIGHT = 22
MOST_LABELS = 12


@dataclass(frozen=True, slots=True)
class Chart:
    # By player: an SVG list of points, and where the name goes if it is shown.
    lines: dict[str, str]
    labels: dict[str, float]
    # Value and coordinate.
    across: list[tuple[int, float]]
    up: list[tuple[int, float]]


def _ticks(low: int, high: int, most: int = 8) -> range:
    step = next(s * 10**e for e in range(12) for s in (1, 2, 5) if (high - low) / (s * 10**e) <= most)
    return range(low + -low % step, high + 1, step)


def race_chart(race: Mapping[str, Sequence[int | None]], named: Sequence[str]) -> Chart:
    """Lays out each player's progress as a line, with a label for the first few of `named`."""
    known = {p: [(move, v) for move, v in enumerate(values) if v is not None] for p, values in race.items()}
    points = [point for line in known.values() for point in line]
    moves = max(1, *(move for move, _ in points))
    low, high = min(0, *(value for _, value in points)), max(1, *(value for _, value in points))

    def x(move: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * move / moves, 1)

    def y(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 1)

    # Names sit at the end of their lines, pushed apart where they would overlap.
    ends = sorted(((y(known[p][-1][1]), p) for p in named[:MOST_LABELS] if known[p]), key=lambda end: end[0])
    labels, floor = {}, float(TOP)
    for index, (height, player) in enumerate(ends):
        labels[player] = min(max(height, floor), BOTTOM - LABEL_HEIGHT * (len(ends) - 1 - index))
        floor = labels[player] + LABEL_HEIGHT
    return Chart(
        {player: " ".join(f"{x(move)},{y(value)}" for move, value in line) for player, line in known.items()},
        labels,
        [(move, x(move)) for move in _ticks(0, moves)],
        [(value, y(value)) for value in _ticks(low, high)],
    )


@dataclass(frozen=True, slots=True)
class FormChart:
    # Each game's place on the chart.
    dots: list[tuple[float, float]]
    # Value and coordinate.
    up: list[tuple[int, float]]


def form_chart(values: Sequence[int], top: int) -> FormChart:
    """Lays out one value a game, on a scale from 0 to at least `top`."""
    low, high = min(0, *values), max(top, *values)

    def y(value: int) -> float:
        return round(FORM_BOTTOM - (FORM_BOTTOM - TOP) * (value - low) / (high - low), 1)

    width = (FORM_RIGHT - LEFT) / len(values)
    dots = [(round(LEFT + width * (n + 0.5), 1), y(value)) for n, value in enumerate(values)]
    return FormChart(dots, [(value, y(value)) for value in _ticks(low, high, most=4)])
