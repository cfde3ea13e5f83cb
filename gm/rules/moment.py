"""What a game type picks its public value from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

from gm.rules.engine import Position, Step
from gm.rules.form import Setting
from gm.rules.protocol import State


@dataclass(frozen=True, slots=True)
class Moment(Generic[State]):
    """A game as it stands, secrets included. It never reaches a page for phones or the TV."""

    position: Position[State]
    steps: Sequence[Step[State]]
    setting: Setting
    # The form of the move being entered; None after the end, and when looking at the past.
    form: Any
