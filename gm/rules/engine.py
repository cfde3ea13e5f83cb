"""One action at a time, for any game: arrivals, departures, the end and the ranks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic

from gm.errors import Refusal, malformed
from gm.i18n.phrases import say, who
from gm.rules.model import Action, End, Join, Leave, Player, Return, Unread
from gm.rules.protocol import Caution, Rules, State
from gm.rules.table import Table

FEWEST_PRESENT = 2


@dataclass(frozen=True)
class Position(Generic[State]):
    rules: Rules[State]
    table: Table
    state: State
    rounds: int = 0
    end: str | None = None

    @cached_property
    def ranks(self) -> dict[str, int]:
        merits = {player: self.rules.merit(self.state, player) for player in self.table.present}
        ladder = sorted(merits.values(), reverse=True)
        return {player: ladder.index(merit) + 1 for player, merit in merits.items()}

    @property
    def called_off(self) -> bool:
        """Whether the game was stopped before any round. Only the report then names winners."""
        return self.end == "stopped" and not self.rounds

    @property
    def winners(self) -> list[str]:
        return [player for player, rank in self.ranks.items() if rank == 1] if self.end else []


@dataclass(frozen=True, slots=True, eq=False)
class Step(Generic[State]):
    action: Action
    before: Position[State]
    after: Position[State]
    outcomes: Sequence[Any]
    cautions: Sequence[Caution]

    @property
    def ordinary(self) -> bool:
        return self.after.rounds > self.before.rounds


def game_over() -> Refusal:
    return Refusal("game_over", say("The game is over. Undo to reopen it."))


def start(rules: Rules[State], players: Sequence[Player], options: Any) -> Position[State]:
    if not rules.fewest <= len(players) <= rules.most:
        raise Refusal(
            "player_count",
            say(
                "This game takes %(fewest)s to %(most)s players, not %(count)s.",
                fewest=rules.fewest,
                most=rules.most,
                count=len(players),
            ),
        )
    table = Table(tuple(players))
    table.check_seating()
    return Position(rules, table, rules.start(table, rules.spell_options(table, options)))


def advance(before: Position[State], action: Action) -> Step[State]:
    rules = before.rules
    try:
        if before.end:
            raise game_over()
        if isinstance(action, Unread):
            raise malformed(action.fault)
        table = _reseat(rules, before.table, action)
        action = rules.spell(table, before.state, action)
        effect = rules.apply(table, before.state, action)
    except Refusal as refusal:
        refusal.names = before.table.names
        raise
    after = replace(
        before,
        table=table,
        state=effect.state,
        rounds=before.rounds + isinstance(action, rules.actions[0]),
        end="stopped" if isinstance(action, End) else rules.ending(table, effect.state),
    )
    return Step(action, before, after, effect.outcomes, effect.cautions)


def _reseat(rules: Rules[State], table: Table, action: Action) -> Table:
    if isinstance(action, Leave):
        table.require(action.player)
        if len(table.present) <= FEWEST_PRESENT:
            raise Refusal("player_count", say("At least two players must remain. Stop the game instead."))
        return Table(table.players, table.left | {action.player})
    if isinstance(action, Join):
        larger = Table((*table.players, action.player), table.left)
        larger.check_seating()
    elif isinstance(action, Return):
        if action.player not in table.left:
            cause = say("%(player)s has not left the game.", player=who(action.player))
            raise Refusal("unknown_player", cause)
        larger = Table(table.players, table.left - {action.player})
    else:
        return table
    if len(larger.present) > rules.most:
        raise Refusal("player_count", say("The table is full: %(most)s players at most.", most=rules.most))
    return larger
