"""What several played games say together: a class's words, and who fools whom."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gm.play import statistics
from gm.play.replay import Play
from gm.rules.model import CardText
from gm.rules.story import Hands, Proposal
from gm.text import name_key, person_key, sort_key, without_article

BEST_BLUFFS = 3


@dataclass(frozen=True, slots=True)
class Word:
    card: CardText
    hands: Hands | None

    @property
    def missed(self) -> bool:
        return bool(self.hands and self.hands.missed)


@dataclass(frozen=True, slots=True)
class Vocabulary:
    # Each as it was last played. Those with the smallest share of hands for the true answer come first.
    words: Sequence[Word]
    # The hands for each card played with no word typed.
    untyped: Sequence[Hands | None]

    @property
    def _hands(self) -> list[Hands | None]:
        return [*(word.hands for word in self.words), *self.untyped]

    @property
    def played(self) -> int:
        return len(self._hands)

    @property
    def uncounted(self) -> int:
        """How many words are neither learnt nor missed, for want of a count."""
        return self._hands.count(None)

    @property
    def learnt(self) -> int:
        return sum(not hands.missed for hands in self._hands if hands)

    @property
    def cards(self) -> list[CardText]:
        """The words that have their definition, in alphabetical order, articles aside."""
        whole = (word.card for word in self.words if word.card.definition)
        return sorted(whole, key=lambda card: sort_key(without_article(card.word or "")))

    @property
    def missed(self) -> list[CardText]:
        """The missed words that can be played again."""
        return [word.card for word in self.words if word.missed and word.card.definition]


def vocabulary(newest_first: Iterable[Play]) -> Vocabulary:
    words: dict[str, Word] = {}
    untyped: list[Hands | None] = []
    for play in newest_first:
        for move in reversed(statistics.played(play)):
            if (card := move.truth) and card.word:
                words.setdefault(name_key(card.word), Word(card, move.hands))
            else:
                untyped.append(move.hands)
    by_share = sorted(
        words.values(), key=lambda word: word.hands.true / word.hands.total if word.hands else 2
    )
    return Vocabulary(by_share, untyped)


@dataclass(frozen=True, slots=True)
class Bluffing:
    """One person's bluffs, and the votes that they won and gave, by name and most first."""

    fools: Sequence[tuple[str, int]]
    fooled_by: Sequence[tuple[str, int]]
    best: Sequence[tuple[Proposal, CardText | None]]


def bluffing_of(name: str, newest_first: Iterable[Play]) -> Bluffing:
    person, fools, fooled_by = person_key(name), Counter[str](), Counter[str]()
    spelling: dict[str, str] = {}
    bluffs: list[tuple[Proposal, CardText | None]] = []
    for play in newest_first:
        named = [p for p in play.position.table.players if not (p.anonymous or p.team_members)]
        people = {player.id: person_key(player.name) for player in named}
        spelling = {people[player.id]: player.name for player in named} | spelling
        for step in play.steps:
            for author, voter in play.record.game_type.story.fooled(step):
                if people.get(author) == person and voter in people:
                    fools[people[voter]] += 1
                elif people.get(voter) == person and author in people:
                    fooled_by[people[author]] += 1
        for move in statistics.played(play):
            bluffs += [
                (b, move.truth) for b in move.bluffs if b.votes and person in map(people.get, b.authors)
            ]

    def most_first(votes: Counter[str]) -> list[tuple[str, int]]:
        return sorted(((spelling[p], n) for p, n in votes.items()), key=lambda x: (-x[1], sort_key(x[0])))

    best = sorted(bluffs, key=lambda bluff: -bluff[0].votes)[:BEST_BLUFFS]
    return Bluffing(most_first(fools), most_first(fooled_by), best)
