"""What phones and the TV may know of the children's game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from gm.games.kids.form import RoundForm
from gm.games.kids.model import Race, Round, Slip, podium
from gm.rules.engine import Position
from gm.rules.model import CardText
from gm.rules.moment import Moment

BEST_BLUFFS = 3
# Up to so many players, everyone has a line in the standings.
FEW = 8
LEADERS, MOST_LINES = 5, 10

Showing = Literal["players", "write", "vote", "result"]


@dataclass(frozen=True, slots=True)
class Result:
    """The last round, now that it is confirmed."""

    card: CardText | None
    answer: str | None
    bluffs: Sequence[Slip]
    gains: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Public:
    showing: Showing
    # The visible side alone.
    card: CardText | None
    choices: Mapping[int, str]
    result: Result | None
    leaders: Sequence[str]
    podium: Mapping[int, Sequence[str]]
    rulebook_target: int


def public(moment: Moment[Race]) -> Public:
    position, result = moment.position, _result(moment)
    form: RoundForm | None = moment.form
    showing: Showing = "result" if result else "players"
    if form and form.step == "card":
        showing = "write"
    elif form and form.step == "vote" and (form.card or form.numbered):
        showing = "vote"
    playing = form if showing in ("write", "vote") else None
    first = moment.steps[0].before if moment.steps else position
    return Public(
        showing=showing,
        card=playing.card.visible() if playing and playing.card else None,
        choices=playing.shown if playing else {},
        result=result,
        leaders=_leaders(position, result.gains if result else {}),
        podium=podium(position.ranks),
        rulebook_target=position.state.options.rulebook_target(first.table.players),
    )


def _result(moment: Moment[Race]) -> Result | None:
    for step in reversed(moment.steps):
        if isinstance(action := step.action, Round):
            bluffs = sorted(
                (slip for slip in action.slips if slip.votes and not slip.true), key=lambda s: -s.votes
            )
            answer = next((slip.text for slip in action.slips if slip.true), None)
            return Result(
                action.card, answer, bluffs[:BEST_BLUFFS], {g.player: g.points for g in step.outcomes}
            )
    return None


def _leaders(position: Position[Race], gains: Mapping[str, int]) -> list[str]:
    """Return the players to show. In a crowd: the first few and those who just scored, and never a zero.

    A list that holds everyone goes on in seat order after the podium, so that nobody comes last.
    """
    if len(position.ranks) <= FEW:
        first = [player for step in podium(position.ranks).values() for player in step]
        return [*first, *(player for player in position.table.present if player not in first)]
    ranked = sorted(position.ranks, key=position.ranks.__getitem__)
    scored = [player for player in ranked if position.state.scores[player] > 0]
    return [*scored[:LEADERS], *(player for player in scored[LEADERS:] if player in gains)][:MOST_LINES]
