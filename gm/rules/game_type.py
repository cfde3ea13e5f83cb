"""Everything that the rest of Meneur knows about a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gm.i18n.phrases import Phrase, say
from gm.rules import common_forms
from gm.rules.form import ProposalSheet, Sheet
from gm.rules.model import Action
from gm.rules.protocol import Rules
from gm.rules.story import Feat, Story


@dataclass(frozen=True)
class TimerKind:
    label: Phrase
    seconds: int


WRITE_AND_VOTE = {"write": TimerKind(say("Writing"), 180), "vote": TimerKind(say("Voting"), 120)}


@dataclass(frozen=True)
class Kind:
    # Also the name of the game's template folder.
    key: str
    title: Phrase
    pitch: Phrase
    rules: Rules[Any]
    story: Story[Any]
    own_sheets: Mapping[type[Action], type[Sheet[Any]]]
    timers: Mapping[str, TimerKind]
    # Those that the story counts, for the statistics.
    feats: tuple[Feat, ...]
    # Set up from a class list, played with decks, and ended on a podium with nobody shown last.
    for_children: bool = False

    @cached_property
    def sheets(self) -> dict[str, type[Sheet[Any]]]:
        known = {**common_forms.SHEETS, **self.own_sheets}
        return {action.tag(): known[action] for action in self.rules.actions}

    @property
    def move(self) -> str:
        return self.rules.actions[0].tag()

    @property
    def takes_phones(self) -> bool:
        return issubclass(self.sheets[self.move], ProposalSheet)
