"""The children's variant's actions, options and scores."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from gm import limits
from gm.rules.engine import Position
from gm.rules.model import Action, CardText, Options, Player, PlayerId, Text, Value
from gm.rules.story import PODIUM_STEPS, Hands

Positive = Annotated[int, Meta(ge=1)]


class KidsOptions(Options, frozen=True):
    # 0 is no target.
    target: Annotated[int, Meta(ge=0)] | None = None
    max_rounds: Positive | None = None
    truth_point: bool = False
    hands: Literal["player", "member"] = "player"

    def voters(self, players: Iterable[Player]) -> int:
        return sum(max(len(player.team_members), 1) if self.hands == "member" else 1 for player in players)

    def rulebook_target(self, players: Iterable[Player]) -> int:
        return 2 * self.voters(players)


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

    def reached(self, player: str) -> bool:
        return 0 < self.target <= self.scores[player]


@dataclass(frozen=True, slots=True)
class Gain:
    player: str
    slip: Slip | None
    truth_point: bool

    @property
    def points(self) -> int:
        return (self.slip.votes if self.slip else 0) + self.truth_point


def hands_counted(action: Round, before: Position[Race]) -> Hands | None:
    """Return how the class voted, or None if the hands for the true answer may not have been counted.

    The total is all who could vote for it, whether or not their hands were counted. Zero is a fact if every
    hand went elsewhere, or if the true slip is recorded for its count alone.
    """
    slip = next((slip for slip in action.slips if slip.true), None)
    true = max(len(action.found), slip.votes if slip else 0)
    raised = true + sum(slip.votes for slip in action.slips if not slip.true)
    options, here = before.state.options, before.table.here
    if not (true or raised >= options.voters(here) or slip == Slip((), 0, true=True)):
        return None
    others = [player for player in here if not (slip and player.id in slip.authors)]
    # A vote by name, as from a phone, is a whole team's.
    total = len(others) if 0 < true == len(action.found) else options.voters(others)
    return Hands(true, max(true, total)) if true or total else None


def podium(ranks: Mapping[str, int]) -> dict[int, list[str]]:
    """Return the winners, then the next two places unless that would leave one child alone off the podium."""
    places = sorted(set(ranks.values()))[:PODIUM_STEPS]
    while len(places) > 1 and sum(rank > places[-1] for rank in ranks.values()) < 2:
        places.pop()
    return {place: [player for player, rank in ranks.items() if rank == place] for place in places}
