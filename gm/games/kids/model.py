"""The children's variant's actions, options and scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from gm import limits
from gm.rules.model import Action, CardText, Options, PlayerId, Text, Value

Positive = Annotated[int, Meta(ge=1)]


class KidsOptions(Options, frozen=True):
    target: Positive | None = None
    max_rounds: Positive | None = None
    truth_point: bool = False


class Slip(Value, frozen=True):
    authors: tuple[PlayerId, ...]
    votes: Annotated[int, Meta(ge=0, le=limits.NUMBER)]
    true: bool = False
    text: Text | None = None


class Round(Action, frozen=True, tag="round"):
    slips: tuple[Slip, ...]
    found: tuple[PlayerId, ...] = ()
    card: CardText | None = None


@dataclass(frozen=True, slots=True)
class Race:
    options: KidsOptions
    target: int
    scores: Mapping[str, int]
    rounds: int = 0


@dataclass(frozen=True, slots=True)
class Gain:
    player: str
    slip: Slip | None
    truth_point: bool

    @property
    def points(self) -> int:
        return (self.slip.votes if self.slip else 0) + self.truth_point
