"""The cards on the board: describing them from a round's fields, and recalling them from the box."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, get_args

from msgspec import structs

from gm.games.dico.model import Board, BoardCard, Square, square_of, square_text
from gm.rules.form import Fields
from gm.rules.model import CardColour, CardText, Face
from gm.text import loose_key, tidy

# Each is followed by a square, as in `front.2,3`. The last only unfolds the back on the referee's page.
_FIELDS = ("colour.", "face.", "front.", "back.", "show.")
FEWEST_LETTERS = 2
MOST_SUGGESTIONS = 3


def owns(field: str) -> bool:
    return field.startswith(_FIELDS)


def dealt(cards: Iterable[BoardCard]) -> bool:
    return any(card.holder for card in cards)


def at(cards: Iterable[BoardCard], square: Square) -> BoardCard:
    return next((card for card in cards if card.at == square), BoardCard(at=square))


def both_sides(card: CardText) -> CardText:
    return CardText(colour=card.colour, face=card.face, word=card.word, definition=card.definition)


def sides(card: CardText, face: Face | None) -> tuple[str | None, str | None]:
    """The front and the back, with that face up. A word is up unless the table says otherwise."""
    return (card.definition, card.word) if face == "definition" else (card.word, card.definition)


class Box:
    """Cards typed in other games, found by either side."""

    def __init__(self, cards: Iterable[CardText]) -> None:
        self._cards: dict[Face, dict[str, CardText]] = {face: {} for face in get_args(Face)}
        for card in cards:
            for face, known in self._cards.items():
                if key := loose_key(sides(card, face)[0] or ""):
                    # A game that noted less of it forgets nothing.
                    old = known.get(key, card)
                    known[key] = CardText(
                        colour=card.colour or old.colour,
                        face=face,
                        word=card.word or old.word,
                        definition=card.definition or old.definition,
                    )

    def find(self, face: Face, front: str | None) -> CardText:
        return self._cards[face].get(loose_key(front or ""), CardText())

    def suggestions(self, card: CardText, board: Iterable[CardText]) -> list[CardText]:
        """Fronts only, and none that is the back of a card lying on the `board`."""
        face = card.face or "word"
        typed = sides(card.visible(), face)[0] or ""
        start = loose_key(typed)
        if len(start) < FEWEST_LETTERS:
            return []
        lying = {loose_key(sides(other.visible(), face)[1] or "") for other in board} - {""}
        found = (
            self._cards[face][key] for key in sorted(k for k in self._cards[face] if k.startswith(start))
        )
        return [
            known.visible()
            for known in found
            if sides(known, face)[0] != typed and loose_key(sides(known, face)[1] or "") not in lying
        ][:MOST_SUGGESTIONS]


def described(
    cards: Sequence[BoardCard], fields: Fields, board: Board, box: Callable[[], Box]
) -> tuple[BoardCard, ...]:
    """`cards` with what the fields say of them."""
    by_square = {card.at: card for card in cards}
    for square in dict.fromkeys(square_of(name.partition(".")[2]) for name in fields if owns(name)):
        if square and board.holds(square):
            old = by_square.get(square, BoardCard(at=square))
            new = _edited(old, fields, box)
            if new == BoardCard(at=square) != old:
                del by_square[square]
            elif new != old:
                by_square[square] = new
    return tuple(by_square.values())


def _edited(old: BoardCard, fields: Fields, box: Callable[[], Box]) -> BoardCard:
    said: dict[str, Any] = {
        prefix[:-1]: tidy(fields[prefix + square_text(old.at)]) or None
        for prefix in _FIELDS
        if prefix + square_text(old.at) in fields
    }
    colour = said["colour"] if said.get("colour", "") in (*get_args(CardColour), None) else old.colour
    face: Face | None = said["face"] if said.get("face") in get_args(Face) else old.face
    if not (face or said.get("front") or said.get("back")):
        return structs.replace(old, colour=colour)
    face = face or "word"
    old_face = old.face or face
    old_front, old_back = sides(old, old_face)
    front, back = said.get("front", old_front), said.get("back", old_back)
    if (face, front) != (old_face, old_front):
        was, now = box().find(old_face, old_front), box().find(face, front)
        recalled = old_back == sides(was, old_face)[1]
        if front and back and not recalled and not said.keys() & {"front", "back"}:
            # Both sides are known for what they are: the card itself was turned.
            return structs.replace(old, colour=colour, face=face)
        # What the former text had brought leaves with it.
        if "back" not in said and (recalled or not back):
            back = sides(now, face)[1]
        if "colour" not in said and colour in (was.colour, None):
            colour = now.colour
    word, definition = (front, back) if face == "word" else (back, front)
    return structs.replace(old, colour=colour, face=face, word=word, definition=definition)
