"""What phones and the TV may know of the dictionary game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gm.games.dico.model import Board, Square
from gm.rules.model import CardText
from gm.rules.moment import Moment


@dataclass(frozen=True, slots=True)
class Public:
    columns: int
    finish: Square
    # The squares line by line from the top, as the referee has turned the board.
    lines: Sequence[Sequence[Square]]
    turns: int
    # The visible side of each card still on the board.
    cards: Mapping[Square, CardText]
    pawns: Mapping[Square, Sequence[str]]
    in_play: Square | None
    due: Square | None


def public(moment: Moment[Board]) -> Public:
    board, table = moment.position.state, moment.position.table
    described = {card.at: card.visible() for card in moment.setting.cards}
    turns = int(moment.setting.preferences.get("quarter_turns", 0))
    return Public(
        columns=board.columns,
        finish=board.finish,
        lines=board.seen_from(turns),
        turns=turns,
        cards={square: described.get(square, CardText()) for square in board.cards},
        pawns=board.occupants(table),
        in_play=moment.form and moment.form.square,
        due=board.in_play(table),
    )
