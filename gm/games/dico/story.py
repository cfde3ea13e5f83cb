"""The dictionary game in sentences."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import structs

from gm.games.dico.model import Board, BoardCard, Move, Place, Round, square_name
from gm.i18n.phrases import Phrase, say, say_n, who
from gm.rules.awards import Feat, bluffing, spotting
from gm.rules.engine import Position, Step
from gm.rules.model import CardText
from gm.rules.story import Line, Proposal, Story, answers_spotted, noted, votes_attracted

# Clockwise, as the board turns.
_ARROWS = "↑→↓←"
_NUMBERS = (
    *(say("one"), say("two"), say("three"), say("four"), say("five"), say("six")),
    *(say("seven"), say("eight"), say("nine"), say("ten"), say("eleven")),
)


class _MoveLine(Line, frozen=True):
    """A line whose mark and last sentence give directions, which turn with the board."""

    up: int = 0
    right: int = 0

    def directed(self, reasons: Sequence[Phrase], quarter_turns: int) -> "_MoveLine":
        steps = [
            ((way + quarter_turns + (2 if count < 0 else 0)) % 4, abs(count))
            for way, count in enumerate((self.up, self.right))
            if count
        ]
        ways = [_way(*step) for step in steps]
        if len(ways) == 2:
            sentence = say("Pawn %(first)s, %(second)s.", first=ways[0], second=ways[1])
        else:
            sentence = say("Pawn %(way)s.", way=ways[0])
        mark = " ".join(f"{_ARROWS[way]}{count}" for way, count in steps)
        return structs.replace(self, mark=mark, phrases=(*reasons, sentence))


def _way(way: int, count: int) -> Phrase:
    number = _NUMBERS[count - 1]
    return (
        say("up %(number)s", number=number),
        say("%(number)s to the right", number=number),
        say("down %(number)s", number=number),
        say("%(number)s to the left", number=number),
    )[way]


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
        return [_line(move, action) for move in step.outcomes]

    def as_seen(self, line: Line, public: Any) -> Line:
        if isinstance(line, _MoveLine) and public.turns:
            return line.directed(line.phrases[:-1], public.turns)
        return line

    def standing(self, state: Board, player: str) -> Phrase:
        return self.summary({"distance": state.distance(player)})

    def difference(self, was: Board, now: Board, player: str, name: str) -> Line | None:
        right, up = (new - old for old, new in zip(was.pawns[player], now.pawns[player], strict=True))
        if not (up or right):
            return None
        reason = say("%(player)s changes square.", player=name)
        return _MoveLine(player, "", (), up=up, right=right).directed([reason], 0)

    def progress(self, facts: dict[str, Any]) -> int:
        return int(sum(facts["at"])) - 2

    def summary(self, facts: dict[str, Any]) -> Phrase:
        if not facts["distance"]:
            return say("on the finish")
        return say_n("%(num)s square to go", "%(num)s squares to go", facts["distance"])

    def natural_ending(self, end: str) -> Phrase:
        if end == "arrival":
            return say("A pawn has reached the finish.")
        return say("No pawn is on a card any more.")

    def verdict(self, position: Position[Board]) -> Phrase:
        distances = [position.state.distance(player) for player in position.table.present]
        if distances.count(min(distances)) > len(position.winners):
            return say("At equal distance from the finish, the most votes received wins (house rule).")
        if len(position.winners) > 1:
            return say("The nearest to the finish wins, and a tie is shared.")
        if not min(distances):
            return say("What a race!")
        return say("The nearest to the finish wins.")

    def upcoming(self, position: Position[Board]) -> Phrase | None:
        square = position.state.in_play(position.table)
        if position.end or square is None:
            return None
        owner = position.state.occupants(position.table)[square][0]
        return say("The card in play is under the pawn of %(player)s.", player=who(owner))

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
            heading = self.heading(new.after.rounds)
            if on_it := new.before.state.occupants(new.before.table).get(now.card):
                return say(
                    "%(round)s now plays the card that was under the pawn of %(player)s.",
                    round=heading,
                    player=who(on_it[0]),
                )
            return say("%(round)s now plays another card.", round=heading)
        return None

    def counts(self, step: Step[Board]) -> Iterator[tuple[str, str, int]]:
        if isinstance(action := step.action, Round):
            right = action.right()
            for move in step.outcomes:
                yield move.player, "spotted", move.spotted and not move.holder
                yield move.player, "fooled", 0 if move.player in right else action.received(move.player)

    def feats(self, steps: Sequence[Step[Board]]) -> list[Feat]:
        rounds = [self.counted([step], "fooled") for step in steps if step.ordinary]
        return [*bluffing(rounds, self.heading), spotting(self.counted(steps, "spotted"))]

    def fooled(self, step: Step[Board]) -> Iterator[tuple[str, str]]:
        if isinstance(action := step.action, Round):
            right = action.right()
            for voter, author in action.votes.items():
                # Whoever had the card knew better.
                if author and author not in right and voter != action.holder:
                    yield author, voter

    def proposals(self, step: Step[Board]) -> list[Proposal]:
        if not isinstance(action := step.action, Round):
            return []
        # Twins may have worded it differently, and each wording is kept.
        wordings: dict[tuple[str, ...], dict[str, None]] = {}
        for player, text in action.proposals.items():
            if text:
                wordings.setdefault(action.twins(player), {})[text] = None
        return [
            Proposal(authors, " / ".join(texts), action.received(*authors), authors[0] in action.right())
            for authors, texts in wordings.items()
        ]


def _line(move: Move, action: Round) -> Line:
    player, quote = who(move.player), action.proposals.get(move.player, "")
    right = move.player in action.right()
    votes = say_n("%(num)s vote", "%(num)s votes", move.votes)
    if move.holder:
        phrases, rulings = [say("%(player)s had the card and stays put.", player=player)], []
        if not right:
            phrases.append(say("%(player)s copied it wrongly.", player=player))
            rulings.append(say("Whoever had the card stays put, even without giving it."))
        if quote and move.votes:
            phrases.append(say("Received %(votes)s.", votes=votes))
        return Line(move.player, "=", phrases, rulings, quote)

    if move.spotted and move.votes:
        phrases = [
            say("%(player)s spotted the true answer and received %(votes)s.", player=player, votes=votes)
        ]
    elif move.spotted:
        phrases = [say("%(player)s spotted the true answer.", player=player)]
    elif move.votes:
        phrases = [say("%(player)s received %(votes)s.", player=player, votes=votes)]
    else:
        phrases = [say("%(player)s stays put: no vote received.", player=player)]
    rulings = []
    if right:
        phrases.append(say("%(player)s wrote the true answer.", player=player))
    if move.pooled and move.votes:
        phrases.append(say("Identical proposals pool their votes (house rule)."))
    elif move.votes and len(action.twins(move.player)) > 1:
        rulings.append(say("Identical proposals each keep their own votes."))
    if move.lost:
        phrases.append(
            say_n("%(num)s step is lost at the edge.", "%(num)s steps are lost at the edge.", move.lost)
        )
    if move.end == move.start:
        return Line(move.player, "=", phrases, rulings, quote)
    return _MoveLine(move.player, "", (), rulings, quote, move.up, move.right).directed(phrases, 0)
