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
from gm.rules.model import Action, End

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

    def before(self, number: int) -> Position[Any]:
        """Where action `number` is played from: the final position for one that follows the end."""
        played = min(number - 1, len(self.steps))
        return self.steps[played - 1].after if played else self.first

    def with_actions(self, actions: Sequence[Action]) -> "Play":
        """The same table with other actions. Steps that both lists begin with are not played again."""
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
    rules.check_cards(first.table, first.state, record.cards)
    spelt = replace(record, options=rules.spell_options(first.table, record.options))
    return Play(spelt, first).with_actions(record.actions)
