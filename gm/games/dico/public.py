"""What phones and the TV may know of the dictionary game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from gm.games.dico.cards import dealt
from gm.games.dico.model import Board, Move, Square
from gm.games.dico.phone_round import PhoneRoundForm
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
    dealt: bool
    # The card in play, with its back once a dealt one is turned over.
    card: CardText | None = None
    # "write", "read", "vote", "count" or "turned".
    phase: str | None = None
    # By author, once the referee has opened them.
    proposals: Mapping[str, str] = field(default_factory=dict)
    # In their place, until the card is turned over: shuffled proposals, by number.
    slips: Mapping[int, str] = field(default_factory=dict)
    # Once the card is turned over.
    holder: str | None = None
    # What the last action did to the pawns, if it was a round.
    moves: Sequence[Move] = ()


def public(moment: Moment[Board]) -> Public:
    board, table = moment.position.state, moment.position.table
    described = {card.at: card.visible() for card in moment.setting.cards}
    turns = int(moment.setting.preferences.get("quarter_turns", 0))
    shown = Public(
        columns=board.columns,
        finish=board.finish,
        lines=board.seen_from(turns),
        turns=turns,
        cards={square: described.get(square, CardText()) for square in board.cards},
        pawns={square: tuple(players) for square, players in board.occupants(table).items()},
        in_play=moment.form and moment.form.square,
        due=board.in_play(table),
        dealt=dealt(moment.setting.cards),
        moves=tuple(moment.steps[-1].outcomes) if moment.steps else (),
    )
    form: PhoneRoundForm | None = moment.form
    if form is None:
        return shown
    proposals = {player: text for player in table.present if (text := form.read_out(player))}
    phase = "turned" if form.turned else form.phase if form.phones else "vote" if proposals else "write"
    if form.shuffled and not form.turned:
        return replace(shown, card=form.card, phase=phase, slips=form.slips)
    holder = form.holder if form.turned else None
    return replace(shown, card=form.card, phase=phase, proposals=proposals, holder=holder)
