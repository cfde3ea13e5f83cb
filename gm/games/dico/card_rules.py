"""The rules of the board's described cards: what is valid, and how words stay with their round."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from gm.errors import bad_record
from gm.games.dico import cards as described
from gm.games.dico.model import ROWS, Board, BoardCard, Round, square_name
from gm.i18n.phrases import say
from gm.rules.engine import Position
from gm.rules.model import Action, CardText
from gm.rules.protocol import CardRules

Cards = Sequence[BoardCard]


class DicoCardRules(CardRules[Board]):
    shape = BoardCard

    def check(self, first: Position[Board], cards: Cards) -> None:
        free = set(first.state.cards)
        for card in cards:
            if card.at not in free:
                square = square_name(card.at)
                raise bad_record(
                    say("The card at %(square)s is off the board or described twice.", square=square)
                )
            free.remove(card.at)
            first.table.require(card.holder)

    def dealt(self, cards: Cards) -> bool:
        return described.dealt(cards)

    def unpin(self, action: Action) -> Action:
        return structs.replace(action, card=None) if isinstance(action, Round) else action

    def merged(self, ours: Cards, theirs: Cards) -> Cards:
        # A correction made in one copy only may have moved a word to another square.
        known = {(card.word, card.definition) for card in ours if described.worded(card)}
        return self.overlaid([card for card in theirs if (card.word, card.definition) not in known], ours)

    def overlaid(self, cards: Cards, others: Cards) -> Cards:
        return _in_order({card.at: card for card in (*cards, *others)}.values())

    def lift(
        self, end: Position[Board], cards: Cards, actions: Sequence[Action]
    ) -> tuple[Cards, list[Action]]:
        if described.dealt(cards) or sum(map(described.worded, cards)) == end.state.columns * ROWS:
            # A board that is known in full was described square by square, not round by round.
            return cards, list(actions)
        lying = {card.at: card for card in cards}
        painted = any(
            card.colour and not described.worded(card) for card in cards if card.at in end.state.cards
        )
        lifted = []
        for action in actions:
            if isinstance(action, Round) and action.card in lying and action.noted is None:
                noted, lying[action.card] = described.split(lying[action.card], painted)
                action = structs.replace(action, noted=noted) if noted != CardText() else action
            lifted.append(action)
        return _in_order(lying.values()), lifted

    def replacing(self, old: Action, new: Action) -> Action:
        if isinstance(old, Round) and isinstance(new, Round) and new.noted is None and old.noted:
            return structs.replace(new, noted=old.noted)
        return new

    def make_room(self, cards: Cards, was: Position[Board], now: Position[Board]) -> Cards:
        source, target = was.state.in_play(was.table), now.state.in_play(now.table)
        full = sum(map(described.worded, cards)) == now.state.columns * ROWS
        if source is None or target is None or source in now.state.cards or full or described.dealt(cards):
            return cards
        return _in_order(described.moved(cards, source, target))

    def lay(self, cards: Cards, actions: Sequence[Action]) -> tuple[Cards, list[Action]]:
        by_square, bare = {card.at: card for card in cards}, []
        for action in actions:
            if isinstance(action, Round) and action.noted is not None and action.card:
                by_square[action.card] = described.joined(described.at(cards, action.card), action.noted)
                action = structs.replace(action, noted=None)
            bare.append(action)
        unchanged = described.dealt(cards) or bare == list(actions)
        return cards if unchanged else _in_order(by_square.values()), bare


def _in_order(cards: Iterable[BoardCard]) -> tuple[BoardCard, ...]:
    """Returns the cards that say anything, by square."""
    return tuple(sorted((card for card in cards if card != BoardCard(at=card.at)), key=lambda card: card.at))
