"""How a game puts its outcomes into sentences and figures."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

from msgspec import Struct, structs

from gm.i18n.phrases import Phrase, say, say_n, who
from gm.rules.awards import Feat, total
from gm.rules.engine import Position, Step
from gm.rules.model import Adjust, CardText, End, Join, Leave, Return
from gm.rules.protocol import State

PODIUM_STEPS = 3


@dataclass(frozen=True, slots=True)
class Statistic:
    """Something that a game counts for each player."""

    # Stored with each finished game. Games that use the same name share a column in the results file.
    name: str
    label: Phrase
    explanation: Phrase
    # The award for whoever has the most, in a game with no `feats` of its own.
    award: Phrase | None = None


def votes_attracted(explanation: Phrase) -> Statistic:
    return Statistic("fooled", say("Players fooled"), explanation)


def answers_spotted(explanation: Phrase) -> Statistic:
    return Statistic("spotted", say("Right answers spotted"), explanation)


class Line(Struct, frozen=True):
    """What happened to one player: a short mark such as `+3`, and why."""

    player: str | None
    mark: str
    phrases: Sequence[Phrase]
    # Our decisions that applied. The journal gives them; the flow of play does not.
    rulings: Sequence[Phrase] = ()
    # What the player had written.
    quote: str = ""

    def __post_init__(self) -> None:
        # Tuples, so that lines compare and hash by what they say.
        structs.force_setattr(self, "phrases", tuple(self.phrases))
        structs.force_setattr(self, "rulings", tuple(self.rulings))


@dataclass(frozen=True, slots=True)
class Proposal:
    """What some players wrote, and the votes that it got."""

    authors: tuple[str, ...]
    text: str
    votes: int
    true: bool = False


@dataclass(frozen=True, slots=True)
class Hands:
    """How a class voted on one card."""

    true: int
    # Those who could vote for the true answer.
    total: int

    @property
    def missed(self) -> bool:
        return 2 * self.true < self.total


def _titled(title: Phrase, count: int) -> Phrase:
    return say("%(what)s: %(value)s", what=title, value=count)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def points(count: int) -> Phrase:
    return say_n("%(num)s point", "%(num)s points", count, num=figure(count))


def noted(note: str | None) -> list[Phrase]:
    return [say("Note: %(note)s", note=note)] if note else []


class Story(ABC, Generic[State]):
    # What the race chart measures.
    scale: Phrase = say("Score")
    statistics: tuple[Statistic, ...] = ()
    # If so, nobody is ranked below the podium, and the results are about the words.
    for_children = False

    @abstractmethod
    def heading(self, number: int) -> Phrase:
        """Returns the name of the nth ordinary move."""

    def length(self, moves: int) -> Phrase:
        """Returns a number of ordinary moves in words, such as "3 rounds"."""
        return say_n("%(num)s round", "%(num)s rounds", moves)

    @abstractmethod
    def own_lines(self, step: Step[State]) -> list[Line]: ...

    @abstractmethod
    def standing(self, state: State, player: str) -> Phrase:
        """Describes what the real table shows of a player."""

    def difference(self, was: State, now: State, player: str, name: str) -> Line | None:
        """Says what an undo or a correction changes for a player, if anything."""
        old, new = self.standing(was, player), self.standing(now, player)
        if old == new:
            return None
        return Line(
            player, "", [say("%(player)s: %(new)s instead of %(old)s.", player=name, new=new, old=old)]
        )

    @abstractmethod
    def progress(self, facts: dict[str, Any]) -> int:
        """Returns one figure, higher being better, from a player's line in the report."""

    @abstractmethod
    def natural_ending(self, end: str) -> Phrase: ...

    @abstractmethod
    def counts(self, step: Step[State]) -> Iterator[tuple[str, str, int]]:
        """Yields a player, the name of one of `statistics`, and what this step adds to it."""

    def summary(self, facts: dict[str, Any]) -> Phrase:
        return points(self.progress(facts))

    def verdict(self, position: Position[State]) -> Phrase:
        """Says why the winners won."""
        if len(position.winners) > 1:
            return say("The highest score wins, and a tie is shared.")
        return say("The highest score wins.")

    def upcoming(self, position: Position[State]) -> Phrase | None:
        return None

    def shifts(self, old: Position[State], new: Position[State]) -> list[Phrase]:
        """Says what an arrival, a departure or a correction does to the order of play, beyond `upcoming`."""
        return []

    def podium(self, ranks: Mapping[str, int]) -> dict[int, list[str]]:
        """Returns the players on each step, by rank."""
        places = sorted({rank for rank in ranks.values() if rank <= PODIUM_STEPS})
        return {place: [player for player, rank in ranks.items() if rank == place] for place in places}

    def honoured(self, ranks: Mapping[str, int]) -> list[str]:
        """Returns the players whose place may be shown, best first."""
        if self.for_children:
            return [player for step in self.podium(ranks).values() for player in step]
        return sorted(ranks, key=ranks.__getitem__)

    def counted(self, steps: Sequence[Step[State]], statistic: str) -> Mapping[str, int]:
        """Returns each player's total for one of `statistics`."""
        return total((p, n) for step in steps for p, name, n in self.counts(step) if name == statistic)

    def feats(self, steps: Sequence[Step[State]]) -> list[Feat]:
        """Returns what this game gives awards for, the proudest first."""
        return [
            Feat("sparkles", self.counted(steps, statistic.name), most=partial(_titled, statistic.award))
            for statistic in self.statistics
            if statistic.award
        ]

    def fooled(self, step: Step[State]) -> Iterator[tuple[str, str]]:
        """Yields the author of a bluff with each player who voted for it, if the record says who did."""
        yield from ()

    def hands(self, step: Step[State]) -> Hands | None:
        """Returns the show of hands of a confirmed move, if there was one."""
        return None

    def card(self, step: Step[State], cards: Sequence[Any]) -> CardText | None:
        """Returns the card that a confirmed move turned over."""
        return None

    def proposals(self, step: Step[State]) -> list[Proposal]:
        """Returns the proposals that were typed for a confirmed move."""
        return []

    def remarks(self, step: Step[State]) -> list[Line]:
        """Returns what the recap keeps of a confirmed move, besides its card and proposals."""
        return []

    def as_seen(self, line: Line, public: Any) -> Line:
        """Rewords a line for those who have this public value before them."""
        return line

    def retold(self, old: Step[State], new: Step[State]) -> Phrase | None:
        """Says how a later move reads differently after a correction, beyond its points."""
        return None

    def ending(self, end: str) -> Phrase:
        return say("The table stopped the game.") if end == "stopped" else self.natural_ending(end)

    def lines(self, step: Step[State]) -> list[Line]:
        match step.action:
            case Leave(player=player):
                return [Line(player, "", [say("%(player)s leaves the game.", player=who(player))])]
            case Return(player=player):
                return [Line(player, "", [say("%(player)s is back in the game.", player=who(player))])]
            case Join(player=newcomer):
                joined = say("%(player)s joins the game with no points.", player=who(newcomer.id))
                return [Line(newcomer.id, "", [joined])]
            case End():
                return [Line(None, "", [self.ending("stopped")])]
            case Adjust(player=player, points=change, note=note):
                values = {"player": who(player), "points": points(abs(change))}
                if change < 0:
                    sentence = say("%(player)s loses %(points)s by the table’s decision.", **values)
                else:
                    sentence = say("%(player)s gains %(points)s by the table’s decision.", **values)
                return [Line(player, signed(change), [sentence, *noted(note)])]
        return self.own_lines(step)
