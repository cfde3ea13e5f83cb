"""What phones and the TV may know of Maudit mot dit."""

from dataclasses import dataclass

from gm.games.maudit.model import Scores
from gm.rules.moment import Moment


@dataclass(frozen=True, slots=True)
class Public:
    lap: int
    giver: str | None
    # 0 while the clue counter is off.
    clue: int


def public(moment: Moment[Scores]) -> Public:
    form, position = moment.form, moment.position
    return Public(position.state.lap(position.table), form and form.giver, form.clue if form else 0)
