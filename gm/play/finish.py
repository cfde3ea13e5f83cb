"""How a finished game is celebrated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gm.i18n.phrases import Phrase
from gm.play import statistics
from gm.play.corrections import NO_WINNER
from gm.play.replay import Play, Report
from gm.play.seating import Seat
from gm.rules.awards import Award, racing, share_out


@dataclass(frozen=True, slots=True)
class Finish:
    ending: Phrase
    verdict: Phrase
    # By rank. Empty if the game was called off.
    podium: Mapping[int, Sequence[Seat]]
    # Those off the podium whose score is shown: by rank or, for children's teams, by seat.
    others: Sequence[Seat]
    awards: Sequence[Award]

    @property
    def winners(self) -> Sequence[Seat]:
        return self.podium.get(1, ())


def finish_of(play: Play, report: Report, seats: Mapping[str, Seat]) -> Finish:
    story, position = play.record.game_type.story, play.position
    ending = story.ending(report["end"])
    if position.called_off:
        return Finish(ending, NO_WINNER, {}, (), ())
    ranks = {player: report["players"][player]["rank"] for player in position.table.present}
    podium = story.podium(ranks)
    on_podium = [player for step in podium.values() for player in step]
    off_podium = [player for player in ranks if player not in on_podium]
    if story.for_children:
        others = [player for player in off_podium if seats[player].members]
    else:
        others = sorted(off_podium, key=ranks.__getitem__)
    feats = [*story.feats(play.steps), *racing(statistics.race(play))]
    return Finish(
        ending,
        story.verdict(position),
        {rank: [seats[player] for player in step] for rank, step in podium.items()},
        [seats[player] for player in others],
        share_out(feats, off_podium, on_podium),
    )
