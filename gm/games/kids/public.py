"""What phones and the TV may know of the children's game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gm.games.kids.form import RoundForm
from gm.games.kids.model import Race, podium
from gm.rules.model import CardText
from gm.rules.moment import Moment
from gm.text import sort_key


@dataclass(frozen=True, slots=True)
class PublicSlip:
    number: int
    text: str
    true: bool
    authors: tuple[str, ...]
    hands: int | None


@dataclass(frozen=True, slots=True)
class Public:
    by_the_rulebook: bool
    podium: Mapping[int, Sequence[str]]
    # In an order that says nothing of their scores.
    children: Sequence[str]
    step: str | None = None
    card: CardText | None = None
    slips: Sequence[PublicSlip] = ()


def public(moment: Moment[Race]) -> Public:
    race, first = moment.position.state, moment.steps[0].before if moment.steps else moment.position
    usual, steps = (
        race.target == race.options.rulebook_target(first.table.players),
        podium(moment.position.ranks),
    )
    players = moment.position.table.players
    children = sorted((name for p in players for name in p.team_members or (p.name,)), key=sort_key)
    form: RoundForm | None = moment.form
    if form is None or not form.reached("slips"):
        return Public(usual, steps, children)
    revealed, named = form.reached("truth"), form.reached("authors")
    slips = (
        PublicSlip(
            number,
            form.shown.get(number, ""),
            revealed and paper.true,
            paper.authors if named else (),
            form.hands(paper) if named else None,
        )
        for number, paper in enumerate(form.reading, 1)
    )
    card = form.card and (form.card if revealed else form.card.visible())
    return Public(
        usual, steps, children, form.step, card, [s for s in slips if s.text or s.true or s.authors]
    )
