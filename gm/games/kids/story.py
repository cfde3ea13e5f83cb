"""The children's variant in sentences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gm.games.kids.model import Gain, Race, Round, hands_counted, podium
from gm.i18n.phrases import Phrase, say, say_n, who
from gm.rules.awards import Feat, bluffing, spotting, total, writing_the_truth
from gm.rules.engine import Position, Step
from gm.rules.model import CardText
from gm.rules.story import Hands, Line, Proposal, Story, answers_spotted, points, signed, votes_attracted


class KidsStory(Story[Race]):
    for_children = True
    statistics = (
        votes_attracted(say("Each vote for a proposal that they made up.")),
        answers_spotted(say("Their votes for the true answer, when the referee noted them.")),
    )

    def heading(self, number: int) -> Phrase:
        return say("Card %(number)s", number=number)

    def length(self, moves: int) -> Phrase:
        return say_n("%(num)s card", "%(num)s cards", moves)

    def own_lines(self, step: Step[Race]) -> list[Line]:
        gains = sorted(step.outcomes, key=lambda gain: -gain.points)
        return [_line(gain) for gain in gains] or [Line(None, "", [say("Nobody scores.")])]

    def standing(self, state: Race, player: str) -> Phrase:
        return points(state.scores[player])

    def progress(self, facts: dict[str, Any]) -> int:
        return int(facts["score"])

    def natural_ending(self, end: str) -> Phrase:
        return say("We have reached the target!") if end == "target" else say("That was the last card!")

    def verdict(self, position: Position[Race]) -> Phrase:
        race = position.state
        through = sum(map(race.reached, position.table.present))
        if len(position.winners) == 1 < through:
            return say("Several players got there together, so the best score wins.")
        return super().verdict(position)

    def podium(self, ranks: Mapping[str, int]) -> dict[int, list[str]]:
        return podium(ranks)

    def feats(self, steps: Sequence[Step[Race]]) -> list[Feat]:
        played = [step.action for step in steps if isinstance(step.action, Round)]

        def named(number: int) -> Phrase:
            card = played[number - 1].card
            return say("“%(word)s”", word=card.word) if card and card.word else self.heading(number)

        rounds = [action.slips for action in played]
        votes = [{author: s.votes for s in slips if not s.true for author in s.authors} for slips in rounds]
        truths = (slip for slips in rounds for slip in slips if slip.true)
        return [
            *bluffing(votes, named),
            spotting(self.counted(steps, "spotted")),
            writing_the_truth(total((author, 1) for slip in truths for author in slip.authors)),
        ]

    def hands(self, step: Step[Race]) -> Hands | None:
        if not isinstance(action := step.action, Round):
            return None
        return hands_counted(action, step.before)

    def card(self, step: Step[Race], cards: Sequence[Any]) -> CardText | None:
        return step.action.card if isinstance(step.action, Round) else None

    def counts(self, step: Step[Race]) -> Iterator[tuple[str, str, int]]:
        if isinstance(action := step.action, Round):
            yield from ((player, "spotted", 1) for player in action.found)
            for slip in action.slips:
                yield from ((author, "fooled", slip.votes) for author in slip.authors if not slip.true)

    def proposals(self, step: Step[Race]) -> list[Proposal]:
        slips = step.action.slips if isinstance(step.action, Round) else ()
        return [Proposal(slip.authors, slip.text, slip.votes, slip.true) for slip in slips if slip.text]


def _line(gain: Gain) -> Line:
    player, slip, phrases, rulings = who(gain.player), gain.slip, [], []
    if slip and slip.votes:
        values = {"player": player, "votes": say_n("%(num)s vote", "%(num)s votes", slip.votes)}
        if slip.true:
            phrases.append(say("%(player)s wrote the true answer, which got %(votes)s.", **values))
            rulings.append(say("Whoever wrote the true answer scores its votes."))
        elif len(slip.authors) > 1:
            phrases.append(say("%(player)s wrote the same as someone else, and got %(votes)s.", **values))
            rulings.append(say("Each author of identical slips scores all their votes."))
        else:
            phrases.append(say("The slip of %(player)s got %(votes)s.", **values))
    if gain.truth_point:
        phrases.append(say("%(player)s found the true answer: 1 point (house rule).", player=player))
    return Line(gain.player, signed(gain.points), phrases, rulings)
