"""The cards on the board: describing them from a round's fields, and recalling them from the box."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, get_args

from msgspec import structs

from gm.games.dico.model import Board, BoardCard, Square, square_of, square_text
from gm.rules.form import Fields
from gm.rules.model import CardColour, CardText, Face
from gm.text import loose_key, tidy

# Each is followed by a square, as in `front.2,3`, or by `THIS_ROUND` in a correction.
# `show` unfolds the back on the referee's page. `turn` names the face that the referee agreed to show to all.
_FIELDS = ("colour.", "face.", "front.", "back.", "show.", "turn.")
THIS_ROUND = "round"
FEWEST_LETTERS = 2
MOST_SUGGESTIONS = 3


def owns(field: str) -> bool:
    return field.startswith(_FIELDS)


def dealt(cards: Iterable[BoardCard]) -> bool:
    return any(card.holder for card in cards)


def worded(card: CardText) -> bool:
    return bool(card.word or card.definition)


def at(cards: Iterable[BoardCard], square: Square) -> BoardCard:
    return next((card for card in cards if card.at == square), BoardCard(at=square))


def both_sides(card: CardText) -> CardText:
    return CardText(colour=card.colour, face=card.face, word=card.word, definition=card.definition)


def sides(card: CardText, face: Face | None) -> tuple[str | None, str | None]:
    """Returns the front and the back, with that face up. A word is up unless the table says otherwise."""
    return (card.definition, card.word) if face == "definition" else (card.word, card.definition)


def split(card: BoardCard, painted: bool) -> tuple[CardText, BoardCard]:
    """Returns what belongs to the card's round, and what stays on its square: a `painted` board's colour."""
    if painted:
        return structs.replace(both_sides(card), colour=None), BoardCard(at=card.at, colour=card.colour)
    return both_sides(card), BoardCard(at=card.at)


def joined(card: BoardCard, noted: CardText) -> BoardCard:
    """Returns the square's card with what was noted for a round written over it."""
    text = noted if noted.face or worded(noted) else card
    return structs.replace(
        card, colour=noted.colour or card.colour, face=text.face, word=text.word, definition=text.definition
    )


def moved(cards: Sequence[BoardCard], source: Square, target: Square) -> list[BoardCard]:
    """Returns the cards with the words of one square on another, unless that has words of its own."""
    card, other = at(cards, source), at(cards, target)
    if not worded(card) or worded(other):
        return list(cards)
    noted, rest = split(card, painted=bool(other.colour))
    kept = (each for each in (*cards, rest) if each is not card and each is not other)
    return [*(each for each in kept if each != BoardCard(at=each.at)), joined(other, noted)]


class Box:
    """Cards typed in other games, found by either side."""

    def __init__(self, cards: Iterable[CardText] = ()) -> None:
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
        """Returns fronts that start like this card's, but none that is the back of a card on the `board`."""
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


def said(fields: Fields, key: str) -> dict[str, Any]:
    """Returns what the fields say of one card, by `colour`, `face` and so on. None is an emptied field."""
    return {prefix[:-1]: tidy(fields[prefix + key]) or None for prefix in _FIELDS if prefix + key in fields}


def described(
    cards: Sequence[BoardCard], fields: Fields, board: Board, box: Callable[[], Box]
) -> tuple[BoardCard, ...]:
    """Returns `cards` with what the fields say of those that are still on the board."""
    by_square = {card.at: card for card in cards}
    for square in dict.fromkeys(square_of(name.partition(".")[2]) for name in fields if owns(name)):
        if square and square in board.cards:
            old = by_square.get(square, BoardCard(at=square))
            new = edited(old, said(fields, square_text(square)), box)
            if new == BoardCard(at=square) != old:
                del by_square[square]
            elif new != old:
                by_square[square] = new
    return tuple(by_square.values())


def edited(old: BoardCard, said: Mapping[str, Any], box: Callable[[], Box]) -> BoardCard:
    """Returns the card with what is `said` of it. A noted back comes up only if `turn` agrees to it."""
    colour = said["colour"] if said.get("colour", "") in (*get_args(CardColour), None) else old.colour
    face: Face | None = said["face"] if said.get("face") in get_args(Face) else old.face
    if not (face or said.get("front") or said.get("back")):
        return structs.replace(old, colour=colour)
    face = face or "word"
    if face != old.face and sides(old, face)[0] and "front" not in said and not _retyped(old, said):
        return structs.replace(old, colour=colour, face=face if said.get("turn") == face else old.face)
    old_face = old.face or face
    old_front, old_back = sides(old, old_face)
    front, back = said.get("front", old_front), said.get("back", old_back)
    if (face, front) != (old_face, old_front):
        was, now = box().find(old_face, old_front), box().find(face, front)
        # What the former text had brought leaves with it.
        if "back" not in said and (not back or old_back == sides(was, old_face)[1]):
            back = sides(now, face)[1]
        if "colour" not in said and colour in (was.colour, None):
            colour = now.colour
    word, definition = (front, back) if face == "word" else (back, front)
    return structs.replace(old, colour=colour, face=face, word=word, definition=definition)


def _retyped(old: BoardCard, said: Mapping[str, Any]) -> bool:
    """Whether the back is being typed now, and so stays the back whichever side it is called."""
    return old.face is not None and "back" in said
