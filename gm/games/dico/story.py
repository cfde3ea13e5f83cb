"""The dictionary game in sentences."""

from collections.abc import Iterator, Sequence
from typing import Any

from gm.games.dico.model import Board, BoardCard, Move, Place, Round, square_name
from gm.i18n.phrases import Phrase, say, say_n, who
from gm.rules.engine import Position, Step
from gm.rules.model import CardText
from gm.rules.story import Bluff, Line, Story, answers_spotted, noted, votes_attracted


class DicoStory(Story[Board]):
    scale = say("Squares travelled")
    statistics = (
        votes_attracted(say("Votes for one’s own proposal, when it was not the true answer.")),
        answers_spotted(say("Votes for the true answer, unless one had the card.")),
    )

    def heading(self, number: int) -> Phrase:
        return say("Round %(number)s", number=number)

    def own_lines(self, step: Step[Board]) -> list[Line]:
        action = step.action
        if isinstance(action, Place):
            placed = say(
                "The table places the pawn of %(player)s at %(square)s.",
                player=who(action.player),
                square=square_name(action.at),
            )
            return [Line(action.player, "", [placed, *noted(action.note)])]
        assert isinstance(action, Round)
        moves: Sequence[Move] = step.outcomes
        lines = [_line(move, action) for move in moves if move.holder or move.spotted or move.votes]
        if still := [move.player for move in moves if not (move.holder or move.spotted or move.votes)]:
            sentence = say_n(
                "%(players)s does not move: no vote received, no right answer spotted.",
                "%(players)s do not move: no vote received, no right answer spotted.",
                len(still),
                players=who(still),
            )
            lines.append(Line(None, "", [sentence]))
        return lines

    def standing(self, state: Board, player: str) -> Phrase:
        return square_name(state.pawns[player])

    def progress(self, facts: dict[str, Any]) -> int:
        return int(sum(facts["at"])) - 2

    def summary(self, facts: dict[str, Any]) -> Phrase:
        if not facts["distance"]:
            return say("on the finish")
        return say_n("%(num)s square to go", "%(num)s squares to go", facts["distance"])

    def natural_ending(self, end: str) -> Phrase:
        if end == "arrival":
            return say("A pawn has reached the finish.")
        return say("No pawn is on a card any more, so there is nothing left to play.")

    def verdict(self, position: Position[Board]) -> Phrase:
        distances = [position.state.distance(player) for player in position.table.present]
        if distances.count(min(distances)) > len(position.winners):
            return say("At equal distance from the finish, the most votes received wins (house rule).")
        if len(position.winners) > 1:
            return say("The nearest to the finish wins, and a tie is shared (our ruling).")
        if not min(distances):
            return say("Reaching it wins the game.")
        return say("The nearest to the finish wins.")

    def upcoming(self, position: Position[Board]) -> Phrase | None:
        candidates = position.state.candidates(position.table)
        if position.end or not candidates:
            return None
        square = square_name(candidates[0])
        if len(candidates) == 1:
            return say("Card in play: %(square)s, the only one under a pawn.", square=square)
        if candidates[0][1] > candidates[1][1]:
            return say("Card in play: %(square)s, the highest under a pawn.", square=square)
        return say("Card in play: %(square)s, the leftmost of the highest under a pawn.", square=square)

    def card(self, step: Step[Board], cards: Sequence[BoardCard]) -> CardText | None:
        played = step.action.card if isinstance(step.action, Round) else None
        return next((card for card in cards if card.at == played), None)

    def retold(self, old: Step[Board], new: Step[Board]) -> Phrase | None:
        was, now = old.action, new.action
        if (
            isinstance(was, Round)
            and isinstance(now, Round)
            and was.card
            and now.card
            and was.card != now.card
        ):
            return say(
                "%(round)s now plays the card at %(new)s instead of %(old)s.",
                round=self.heading(new.after.rounds),
                new=square_name(now.card),
                old=square_name(was.card),
            )
        return None

    def counts(self, step: Step[Board]) -> Iterator[tuple[str, str, int]]:
        if isinstance(action := step.action, Round):
            right = action.right()
            for move in step.outcomes:
                yield move.player, "spotted", move.spotted and not move.holder
                yield move.player, "fooled", 0 if move.player in right else action.received(move.player)

    def bluffs(self, step: Step[Board], cards: Sequence[BoardCard]) -> Iterator[Bluff]:
        if isinstance(action := step.action, Round):
            texts = {action.twins(player): text for player, text in action.proposals.items() if text}
            for authors, text in texts.items():
                if authors[0] not in action.right():
                    yield Bluff(authors, text, action.received(*authors), self.card(step, cards))


def _line(move: Move, action: Round) -> Line:
    player = who(move.player)
    if move.holder:
        if move.player in action.right():
            return Line(
                move.player, "=", [say("%(player)s had copied this card and does not move.", player=player)]
            )
        failed = say(
            "%(player)s had copied this card and does not move, even without giving it (our ruling).",
            player=player,
        )
        return Line(move.player, "=", [failed])

    votes = say_n("%(num)s vote", "%(num)s votes", move.votes)
    if move.spotted and move.votes:
        phrases = [
            say("%(player)s spotted the right answer and received %(votes)s.", player=player, votes=votes)
        ]
    elif move.spotted:
        phrases = [say("%(player)s spotted the right answer.", player=player)]
    else:
        phrases = [say("%(player)s received %(votes)s.", player=player, votes=votes)]
    if move.pooled and move.votes:
        phrases.append(say("Identical proposals pool their votes (house rule)."))
    elif move.votes and len(action.twins(move.player)) > 1:
        phrases.append(say("Identical proposals each keep their own votes (our ruling)."))
    if move.spotted and not move.up:
        phrases.append(say("The step up is lost at the top edge."))
    if lost := move.votes - move.right:
        phrases.append(
            say_n(
                "%(num)s step is lost at the right edge.", "%(num)s steps are lost at the right edge.", lost
            )
        )
    if move.end != move.start:
        phrases.append(say("Pawn to %(square)s.", square=square_name(move.end)))
    arrows = [f"{arrow}{steps}" for arrow, steps in (("↑", move.up), ("→", move.right)) if steps]
    return Line(move.player, " ".join(arrows) or "=", phrases)
