"""The dictionary game's rules."""

from dataclasses import replace

from msgspec import structs

from gm.errors import Refusal
from gm.games.dico.card_rules import DicoCardRules
from gm.games.dico.model import (
    ROWS,
    START,
    Board,
    DicoOptions,
    Move,
    Place,
    Round,
    not_voted,
    square_name,
)
from gm.i18n.phrases import say, who
from gm.rules.model import Action, End, Leave, Return
from gm.rules.protocol import Caution, Effect, Rules
from gm.rules.table import Table


class DicoRules(Rules[Board]):
    fewest = 3
    most = 12
    options = DicoOptions
    actions = (Round, Place, Leave, Return, End)
    cards = DicoCardRules()

    def start(self, table: Table, options: DicoOptions) -> Board:
        columns = len(table.players)
        cards = frozenset((column + 1, row + 1) for column in range(columns) for row in range(ROWS))
        return Board(
            options, columns, dict.fromkeys(table.present, START), cards, dict.fromkeys(table.present, 0)
        )

    def spell(self, table: Table, state: Board, action: Action) -> Action:
        if isinstance(action, Round) and action.card is None:
            return structs.replace(action, card=state.in_play(table))
        return action

    def without(self, action: Action, player: str) -> Action:
        if not isinstance(action, Round) or action.received(player):
            return action
        groups = (tuple(twin for twin in group if twin != player) for group in action.same)
        # A twin who was right through this player alone stays right.
        correct = (*action.correct, *(action.twins(player) if player in action.correct else ()))
        return structs.replace(
            action,
            votes={voter: target for voter, target in action.votes.items() if voter != player},
            same=tuple(group for group in groups if len(group) > 1),
            correct=tuple(dict.fromkeys(other for other in correct if other != player)),
            holder=None if action.holder == player else action.holder,
            proposals={author: text for author, text in action.proposals.items() if author != player},
        )

    def including(self, action: Action, player: str) -> Action:
        if isinstance(action, Round) and player not in action.votes:
            return structs.replace(action, votes={**action.votes, player: None})
        return action

    def apply(self, table: Table, state: Board, action: Action) -> Effect[Board]:
        if isinstance(action, Round):
            return _round(table, state, action)
        if isinstance(action, Place):
            table.require(action.player)
            if not state.holds(action.at):
                raise Refusal("off_board", say("The board has no %(square)s.", square=square_name(action.at)))
            return Effect(replace(state, pawns={**state.pawns, action.player: action.at}))
        return Effect(state)

    def ending(self, table: Table, state: Board) -> str | None:
        if any(state.pawns[player] == state.finish for player in table.present):
            return "arrival"
        return None if state.in_play(table) else "empty"

    def merit(self, state: Board, player: str) -> tuple[int, ...]:
        return (-state.distance(player), state.votes[player] if state.options.tiebreak == "votes" else 0)

    def facts(self, state: Board, player: str) -> dict[str, object]:
        return {"at": list(state.pawns[player]), "distance": state.distance(player)}

    def upcoming(self, table: Table, state: Board) -> dict[str, object]:
        card = state.in_play(table)
        return {"next_card": card and list(card)}


def _round(table: Table, board: Board, action: Round) -> Effect[Board]:
    _check_votes(table, action)
    assert action.card is not None
    if action.card not in board.cards:
        raise Refusal("no_such_card", say("There is no card at %(square)s.", square=square_name(action.card)))

    moves = [_move(board, action, player) for player in table.present]
    earned = {p: board.votes[p] + action.received(p) for p in table.present if p != action.holder}
    after = replace(
        board,
        pawns={**board.pawns, **{move.player: move.end for move in moves}},
        cards=board.cards - {action.card},
        votes={**board.votes, **earned},
    )
    due = board.in_play(table)
    if due is None or due == action.card:
        return Effect(after, moves)
    caution = say("Played out of order: the rules gave the card at %(square)s.", square=square_name(due))
    return Effect(after, moves, [Caution("out_of_order", caution)])


def _move(board: Board, action: Round, player: str) -> Move:
    pooled = board.options.identical_votes == "pooled" and len(action.twins(player)) > 1
    votes = action.received(*action.twins(player)) if pooled else action.received(player)
    spotted = action.votes[player] in action.right()
    holder = player == action.holder
    column, row = start = board.pawns[player]
    end = start if holder else (min(column + votes, board.columns), min(row + spotted, ROWS))
    return Move(player, start, end, spotted, votes, pooled, holder)


def _check_votes(table: Table, action: Round) -> None:
    table.require(*action.votes, *action.votes.values(), *action.proposals, action.holder)
    table.require_once(player for group in action.same for player in group)
    table.require_once(action.correct)
    if missing := [player for player in table.present if player not in action.votes]:
        raise not_voted(missing)
    for voter, target in action.votes.items():
        if target == voter:
            raise Refusal("self_vote", say("%(voter)s cannot vote for their own proposal.", voter=who(voter)))
        if target is not None and target in action.twins(voter):
            raise Refusal(
                "same_proposal_vote",
                say(
                    "%(voter)s cannot vote for %(target)s: their proposals are identical.",
                    voter=who(voter),
                    target=who(target),
                ),
            )
