"""What the benchmarks share."""

import time
from collections.abc import Callable, Iterator
from typing import Any

# A label, a value, its unit and the most that it should be.
Figures = Iterator[tuple[str, float, str, float | None]]

NAMES = ["Léa", "Marc", "Inès", "Tom", "Zoé", "Hugo"]


def milliseconds(work: Callable[..., Any], *arguments: Any) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def hands(players: int) -> dict[str, Any]:
    """Returns a children's round in which every slip gets one hand."""
    return {"type": "round", "slips": [{"authors": [f"p{n + 1}"], "votes": 1} for n in range(players)]}
