"""What the referee's templates need beyond the form: cards being noted, and real pawns to move."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gm.errors import Refusal
from gm.games.dico import cards
from gm.games.dico.model import Board, BoardCard, Move
from gm.play.game import Game
from gm.rules.engine import Position
from gm.rules.form import Fields
from gm.rules.model import Action, CardText


class Sides(NamedTuple):
    """What the referee's page shows of a card that is being noted."""

    # What follows `front.` and the like in its fields.
    key: str
    card: CardText
    front: str
    # None while it is known and must stay out of sight.
    back: str | None
    # Whether the referee has asked for the other face, which would show a noted back to everyone.
    turning: bool
    suggestions: Sequence[CardText]


def sides_of(
    card: BoardCard, key: str, fields: Fields, box: Callable[[], cards.Box], board: Iterable[CardText]
) -> Sides:
    played = key == cards.THIS_ROUND
    seen = card if played else card.visible()
    front, back = cards.sides(seen, seen.face)[0], cards.sides(card, card.face)[1]
    concealed = back and not played and not fields.get(f"show.{key}")
    typing = not played and fields.get(f"front.{key}")
    return Sides(
        key,
        seen.visible(),
        fields.get(f"front.{key}", front or ""),
        None if concealed else fields.get(f"back.{key}", back or ""),
        fields.get(f"face.{key}", "") not in ("", card.face),
        box().suggestions(seen, board) if typing else (),
    )


def shifts(was: Position[Board], now: Position[Board]) -> list[Move]:
    """Returns how the real pawns must move, in any direction, to go from one position to the other."""
    return [
        Move(player, start, end, spotted=False, votes=0, pooled=False, holder=False)
        for player in now.table.present
        if (start := was.state.pawns[player]) != (end := now.state.pawns[player])
    ]


def shifts_since(game: Game, former: tuple[Action, ...] | None, now: Position[Board]) -> list[Move]:
    """Returns how to move real pawns that stand where the `former` actions left them."""
    try:
        return [] if former is None else shifts(game.play.with_actions(former).position, now)
    except Refusal:
        # A rename can make the former list of actions unplayable.
        return []
