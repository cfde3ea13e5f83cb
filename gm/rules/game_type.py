"""Everything that the rest of Meneur knows about a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gm.i18n.phrases import Phrase, say
from gm.rules import common_forms
from gm.rules.beats import Beat
from gm.rules.engine import Step
from gm.rules.form import Form, Setting
from gm.rules.model import Action
from gm.rules.moment import Moment
from gm.rules.proposals import ProposalForm
from gm.rules.protocol import Rules
from gm.rules.story import Story


@dataclass(frozen=True)
class TimerType:
    label: Phrase
    seconds: int


WRITE_AND_VOTE = {"write": TimerType(say("Writing"), 180), "vote": TimerType(say("Voting"), 120)}


@dataclass(frozen=True)
class GameType:
    # Also the name of the game's folders in templates/ and static/.
    key: str
    # Its `web` module holds the game's own pages, commands and set-up.
    package: str
    title: Phrase
    pitch: Phrase
    rules: Rules[Any]
    story: Story[Any]
    own_forms: Mapping[type[Action], type[Form[Any]]]
    timers: Mapping[str, TimerType]
    # All that phones and the TV may know of the board and of the move in progress.
    public: Callable[[Moment[Any]], object]
    # The show of an action, from what the table may know once it is played.
    beats: Callable[[Step[Any], Setting], Iterable[Beat]]
    # Whether each player has an animal in place of a pawn.
    animals: bool = False

    @cached_property
    def forms(self) -> dict[str, type[Form[Any]]]:
        known = {**common_forms.FORMS, **self.own_forms}
        return {action.tag(): known[action] for action in self.rules.actions}

    @property
    def move(self) -> str:
        return self.rules.actions[0].tag()

    @property
    def takes_phones(self) -> bool:
        return issubclass(self.forms[self.move], ProposalForm)
