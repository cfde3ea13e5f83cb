"""Folds a record's actions into positions, and reports on the last one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gm import limits
from gm.errors import Refusal, bad_record
from gm.i18n.phrases import say
from gm.play.record import Record
from gm.rules.engine import Position, Step, advance, start
from gm.rules.model import Action, CardText, End

Report = dict[str, Any]


@dataclass(frozen=True)
class Play:
    # With every option, card and giver spelt out.
    record: Record
    first: Position[Any]
    steps: tuple[Step[Any], ...] = ()

    @property
    def position(self) -> Position[Any]:
        return self.before(len(self.steps) + 1)

    @property
    def uncounted(self) -> int:
        return len(self.record.actions) - len(self.steps)

    @property
    def dealt(self) -> bool:
        """Whether Meneur laid the cards itself."""
        rules = self.first.rules.cards
        return rules is not None and rules.dealt(self.record.cards)

    def before(self, number: int) -> Position[Any]:
        """Returns where action `number` is played from: after the end, the last one."""
        played = min(number - 1, len(self.steps))
        return self.steps[played - 1].after if played else self.first

    def with_actions(self, actions: Sequence[Action]) -> "Play":
        """Returns the same table with other actions. Steps that both lists begin with are kept."""
        stopping = End() in actions[-1:] and End() not in actions[:-1]
        # A game at the limit can still be stopped.
        if len(actions) - stopping > limits.ACTIONS:
            raise bad_record(say("A game holds at most %(limit)s actions.", limit=limits.ACTIONS))
        steps: list[Step[Any]] = []
        for step, action in zip(self.steps, actions, strict=False):
            if step.action is not action:
                break
            steps.append(step)
        position = steps[-1].after if steps else self.first
        while len(steps) < len(actions) and not position.end:
            try:
                steps.append(advance(position, actions[len(steps)]))
            except Refusal as refusal:
                refusal.action = len(steps) + 1
                raise
            position = steps[-1].after
        spelt = (*(step.action for step in steps), *actions[len(steps) :])
        return Play(replace(self.record, actions=spelt), self.first, tuple(steps))

    def with_cards(self, cards: Sequence[CardText]) -> "Play":
        """Returns the same play with other descriptions of its cards. Refuses impossible ones."""
        if rules := self.first.rules.cards:
            rules.check(self.first, cards)
        elif cards:
            raise bad_record(say("This game has no board."))
        return replace(self, record=replace(self.record, cards=tuple(cards)))

    def with_cards_laid(self) -> "Play":
        """Returns the play with the descriptions that its counted actions carry moved to its cards."""
        rules, actions, counted = self.first.rules.cards, self.record.actions, len(self.steps)
        if rules is None:
            return self
        cards, bare = rules.lay(self.record.cards, actions[:counted])
        return self.with_cards(cards).with_actions((*bare, *actions[counted:]))

    def report(self) -> Report:
        return self._report

    @cached_property
    def _report(self) -> Report:
        position = self.position
        rules, state = position.rules, position.state
        upcoming = rules.upcoming(position.table, state)
        return {
            "over": position.end is not None,
            "end": position.end,
            "winners": position.winners,
            "players": {
                player: {"rank": position.ranks.get(player), **rules.facts(state, player)}
                for player in position.table.names
            },
            **(dict.fromkeys(upcoming) if position.end else upcoming),
            "warnings": [
                {"action": number, "code": caution.code}
                for number, step in enumerate(self.steps, 1)
                for caution in step.cautions
            ],
            "uncounted": self.uncounted,
        }


def replay(record: Record) -> Play:
    rules = record.game_type.rules
    first = start(rules, record.players, record.options)
    spelt = replace(record, options=rules.spell_options(first.table, record.options))
    return Play(spelt, first).with_cards(record.cards).with_actions(record.actions).with_cards_laid()
