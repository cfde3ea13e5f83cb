"""What a played game says about its players, for the recap and the statistics."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import structs

from gm.i18n.phrases import Phrase
from gm.play.replay import Play
from gm.rules.model import CardText
from gm.rules.story import Hands, Line, Proposal


@dataclass(frozen=True, slots=True)
class Played:
    """What is worth keeping of one ordinary move."""

    heading: Phrase
    card: CardText | None
    # Those with the most votes first.
    proposals: Sequence[Proposal]
    remarks: Sequence[Line]
    hands: Hands | None

    @property
    def bluffs(self) -> list[Proposal]:
        return [proposal for proposal in self.proposals if not proposal.true]

    @property
    def truth(self) -> CardText | None:
        """The card, with the true answer as it was written if its hidden side was not typed."""
        card = self.card or CardText()
        hidden = "word" if card.face == "definition" else "definition"
        written = next((proposal.text for proposal in self.proposals if proposal.true), None)
        card = structs.replace(card, **{hidden: getattr(card, hidden) or written})
        return card if card.word or card.definition else None


def counts(play: Play) -> dict[str, Counter[str]]:
    """Returns a game's totals, by statistic and then by player."""
    story = play.record.game_type.story
    totals: dict[str, Counter[str]] = {statistic.name: Counter() for statistic in story.statistics}
    for step in play.steps:
        for player, name, count in story.counts(step):
            totals[name][player] += count
    return totals


def played(play: Play) -> list[Played]:
    story = play.record.game_type.story
    return [
        Played(
            story.heading(step.after.rounds),
            story.card(step, play.record.cards),
            sorted(story.proposals(step), key=lambda proposal: -proposal.votes),
            story.remarks(step),
            story.hands(step),
        )
        for step in play.steps
        if step.ordinary
    ]


def best_bluffs(moves: Sequence[Played], count: int = 5) -> list[tuple[Proposal, CardText | None]]:
    bluffs = [(bluff, move.truth) for move in moves for bluff in move.bluffs if bluff.votes]
    return sorted(bluffs, key=lambda bluff: -bluff[0].votes)[:count]


def race(play: Play) -> dict[str, list[int | None]]:
    """Returns each player's progress at the start and after every move; None while not at the table."""
    game_type = play.record.game_type
    positions = [play.first, *(step.after for step in play.steps if step.ordinary)]
    played = [position.table for position in positions]
    # What happens between two moves counts with the second. The race still ends on the final scores.
    positions[-1] = play.position
    return {
        player: [
            game_type.story.progress(game_type.rules.facts(position.state, player))
            if table.has(player)
            else None
            for position, table in zip(positions, played, strict=True)
        ]
        for player in play.position.table.names
    }
