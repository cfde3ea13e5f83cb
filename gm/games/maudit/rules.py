"""Maudit mot dit's rules."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import structs

from gm.errors import Refusal, bad_record
from gm.games.maudit.model import MOST_CLUES, GiverOutcome, MauditOptions, Scores, Slow, Turn
from gm.i18n.phrases import say, who
from gm.rules.model import Action, Adjust, End, Join, Leave, Return
from gm.rules.protocol import Caution, Effect, Rules
from gm.rules.table import Table


class MauditRules(Rules[Scores]):
    fewest = 3
    most = 6
    options = MauditOptions
    actions = (Turn, Slow, Join, Adjust, Leave, Return, End)

    def start(self, table: Table, options: MauditOptions) -> Scores:
        nothing = dict.fromkeys(table.present, 0)
        return Scores(options, nothing, nothing, dict.fromkeys(table.present, options.laps))

    def spell(self, table: Table, state: Scores, action: Action) -> Action:
        if isinstance(action, Turn) and action.giver is None:
            return structs.replace(action, giver=state.next_giver(table))
        return action

    def apply(self, table: Table, state: Scores, action: Action) -> Effect[Scores]:
        match action:
            case Turn():
                return _play_turn(table, state, action)
            case Slow(player=player):
                table.require(player)
                return Effect(replace(state, hexes=_add(state.hexes, player, 1)))
            case Adjust(player=player, points=points):
                table.require(player)
                return Effect(replace(state, points=_add(state.points, player, points)))
            case Join(player=newcomer):
                seated = replace(
                    state,
                    points=_add(state.points, newcomer.id, 0),
                    hexes=_add(state.hexes, newcomer.id, 0),
                    owed=_add(state.owed, newcomer.id, state.most_owed(table)),
                )
                return Effect(seated)
            case Return(player=player):
                most = max(state.owed[other] for other in table.present if other != player)
                return Effect(replace(state, owed={**state.owed, player: min(state.owed[player], most)}))
            case Leave(player=player) if player == state.last_giver:
                return Effect(replace(state, last_was_free=False))
        return Effect(state)

    def ending(self, table: Table, state: Scores) -> str | None:
        return None if state.next_giver(table) else "laps"

    def merit(self, state: Scores, player: str) -> tuple[int, ...]:
        return (state.score(player),)

    def facts(self, state: Scores, player: str) -> dict[str, object]:
        return {
            "score": state.score(player),
            "points": state.points[player],
            "hexes": state.hexes[player],
            "tile": state.tile == player,
        }

    def upcoming(self, table: Table, state: Scores) -> dict[str, object]:
        return {"next_giver": state.next_giver(table)}


def _add(counts: Mapping[str, int], player: str, amount: int) -> dict[str, int]:
    return {**counts, player: counts.get(player, 0) + amount}


def _play_turn(table: Table, state: Scores, turn: Turn) -> Effect[Scores]:
    giver = turn.giver
    assert giver is not None
    _check_turn(table, turn, giver)

    found_at = turn.found_at or 0
    points = {player: had + found_at * (player in turn.finders) for player, had in state.points.items()}
    cancelled = turn.cursed and state.options.curse_cancels_turn
    scored = found_at if turn.exact and not cancelled else 0
    wiped = max(points[giver] + scored, 0) if turn.cursed and state.tile == giver else 0
    after = replace(
        state,
        points=_add(points, giver, scored - wiped),
        hexes=_add(state.hexes, turn.hex, 1) if turn.hex else state.hexes,
        owed=_add(state.owed, giver, -1) if state.owed[giver] and not turn.free else state.owed,
        tile=giver if turn.cursed else state.tile,
        last_giver=giver,
        last_was_free=turn.free,
    )
    outcomes = [GiverOutcome(scored, wiped)]
    due = state.next_giver(table)
    if due is None or due == giver:
        return Effect(after, outcomes)
    caution = say("Played out of order: the box was due to %(player)s.", player=who(due))
    return Effect(after, outcomes, [Caution("out_of_order", caution)])


def _check_turn(table: Table, turn: Turn, giver: str) -> None:
    table.require(giver, turn.hex)
    table.require_once(turn.finders)
    if giver in turn.finders:
        raise Refusal(
            "giver_finds", say("%(player)s gave the clues, so cannot find the word.", player=who(giver))
        )
    if turn.found_at is None:
        if turn.finders:
            raise bad_record(say("Say after how many clues the word was found."))
    elif not (turn.finders and (turn.required or turn.early)):
        raise bad_record(say("A word that was found needs its number of clues and at least one finder."))
    elif turn.required is None:
        if turn.found_at > MOST_CLUES:
            raise bad_record(say("A word has at most %(most)s clues.", most=MOST_CLUES))
    elif turn.found_at > turn.required:
        raise Refusal(
            "bad_clue_count",
            say(
                "The word cannot be found at clue %(found_at)s out of %(required)s.",
                found_at=turn.found_at,
                required=turn.required,
            ),
        )
    if turn.hex == giver:
        raise Refusal("bad_hex", say("The Mauvais sort goes to another player than the giver."))
    if turn.hex and not turn.exact:
        raise Refusal("bad_hex", say("The Mauvais sort bonus needs an exact find."))
