"""A round of the dictionary game, beat by beat."""

from collections.abc import Iterator, Sequence

from gm.games.dico import cards
from gm.games.dico.model import Board, Move, Round
from gm.i18n.phrases import Phrase, say, who
from gm.rules.beats import (
    BLUFF,
    WHO_WAS_FOOLED,
    Beat,
    believed_by,
    believed_you,
    found_by,
    reading_seconds,
    signed_by,
    written_by,
)
from gm.rules.engine import Step
from gm.rules.form import Setting
from gm.rules.model import CardText


def beats(step: Step[Board], setting: Setting) -> Iterator[Beat]:
    """Yields the bluffs, the truth and the moves. A real card was turned by hand: then only the moves."""
    if not isinstance(action := step.action, Round) or action.card is None:
        return
    moves = {move.player: move for move in step.outcomes}
    if cards.dealt(setting.cards):
        card = cards.both_sides(cards.at(setting.cards, action.card))
        turns = int(setting.preferences.get("quarter_turns", 0))
        right = action.right()
        bluffs = dict.fromkeys(action.twins(player) for player in moves if player not in right)
        for authors in sorted(bluffs, key=lambda authors: action.received(*authors)):
            yield from _bluff(action, authors, card, moves[authors[0]], turns)
        yield _truth(action, card, moves, turns)
    movers = sorted((move for move in moves.values() if move.steps), key=lambda move: move.steps)
    yield Beat(
        seconds=2.4 + 0.6 * len(movers),
        sound="steps" if movers else "",
        known=True,
        template="dico/moves_beat.html",
        players=tuple(move.player for move in movers),
        own={player: _own_news(action, move) for player, move in moves.items()},
    )


def _voters(action: Round, targets: Sequence[str] | set[str]) -> tuple[str, ...]:
    return tuple(voter for voter, target in action.votes.items() if target in targets)


def _bluff(action: Round, authors: Sequence[str], card: CardText, move: Move, turns: int) -> Iterator[Beat]:
    if not (believers := _voters(action, authors)):
        return
    front = cards.sides(card, card.face)[0] or ""
    text = next((action.proposals[author] for author in authors if action.proposals.get(author)), "")
    if text:
        yield Beat(
            seconds=reading_seconds(text),
            sound="slip",
            reveals=True,
            front=front,
            caption=WHO_WAS_FOOLED,
            slip=text,
            believers=believers,
        )
    yield Beat(
        seconds=2.2 if text else 2.8,
        sound="stamp",
        reveals=True,
        front=front,
        caption=WHO_WAS_FOOLED,
        slip=text,
        stamp=BLUFF,
        players=tuple(authors),
        title=signed_by(authors),
        detail=believed_by(believers),
        # Twins may not move alike.
        arrows=(((turns + 1) % 4, move.right),) if len(authors) == 1 else (),
    )


def _truth(action: Round, card: CardText, moves: dict[str, Move], turns: int) -> Beat:
    found = _voters(action, action.right())
    if found:
        title = found_by(found)
    else:
        title = say("Nobody found it!") if action.correct else say("Nobody had written it!")
    notes = [say("%(name)s had this card!", name=who(action.holder))] if action.holder else []
    if authors := [player for player in moves if player in action.right() and player != action.holder]:
        notes.append(written_by(authors))
    front, back = cards.sides(card, card.face)
    return Beat(
        seconds=4.6,
        sound="fanfare",
        reveals=True,
        front=front or "",
        caption=say("The true answer"),
        card=card,
        answer=back or "",
        players=found,
        title=title,
        arrows=((turns % 4, 1),) if found and all(moves[player].up for player in found) else (),
        notes=tuple(notes) or (say("Nobody had this card."),),
    )


def _own_news(action: Round, move: Move) -> Phrase:
    if move.holder:
        return say("You had the card, so you stay put.")
    if believers := _voters(action, action.twins(move.player) if move.pooled else [move.player]):
        believed = believed_you(believers)
        return say("You found the true answer. %(more)s", more=believed) if move.spotted else believed
    return say("You found the true answer!") if move.spotted else say("Nobody believed you this time.")


def pawn_cues(movers: Sequence[str]) -> dict[str, float]:
    """Returns when each pawn sets off, as a share of the beat."""
    return {player: round(0.12 + 0.6 * index / len(movers), 2) for index, player in enumerate(movers)}
