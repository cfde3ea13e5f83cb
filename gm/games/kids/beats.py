"""A card of the children's game, beat by beat."""

from collections.abc import Iterator, Mapping

from gm.games.kids.ballot import Paper
from gm.games.kids.form import RoundForm
from gm.games.kids.model import Gain, Race, Round, Slip, hands_counted, podium
from gm.games.kids.public import BEST_BLUFFS, FEW, LEADERS
from gm.i18n.phrases import Phrase, in_a_row, say, say_n
from gm.rules.beats import (
    BLUFF,
    MOST_NAMES,
    WHO_WAS_FOOLED,
    Beat,
    Score,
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
from gm.rules.story import points, signed


def beats(step: Step[Race], setting: Setting) -> Iterator[Beat]:
    """Yields the bluffs (in a class, the best few), the truth, and the scores of those who gain."""
    if not isinstance(action := step.action, Round):
        return
    card = action.card or CardText()
    front, back = (card.definition, card.word) if card.face == "definition" else (card.word, card.definition)
    bluffs = sorted((slip for slip in action.slips if slip.votes and not slip.true), key=lambda s: s.votes)
    votes = RoundForm(step.before, dict(setting.confirmed), setting).votes if setting.confirmed else {}
    believers = {slip: _believers(slip, votes) for slip in bluffs}
    for slip in bluffs if len(step.after.table.present) <= FEW else bluffs[-BEST_BLUFFS:]:
        yield from _bluff(slip, front or "", believers[slip])
    true = next((slip for slip in action.slips if slip.true), None)
    answer = (true and true.text) or back or ""
    if answer or true or action.found:
        yield _truth(action, true, front or "", answer, counted=bool(hands_counted(action, step.before)))
    yield _scores(step, {author: believers[slip] for slip in bluffs for author in slip.authors})


def _believers(slip: Slip, votes: Mapping[str, Paper]) -> tuple[str, ...]:
    """Returns who voted for a slip, if all did so by name and they are few enough to be named."""
    voters = tuple(
        voter for voter, paper in votes.items() if paper.authors == slip.authors and not paper.true
    )
    return voters if len(voters) == slip.votes <= MOST_NAMES else ()


def _votes(count: int) -> Phrase:
    return say_n("%(num)s vote", "%(num)s votes", count)


def _bluff(slip: Slip, front: str, believers: tuple[str, ...]) -> Iterator[Beat]:
    if slip.text:
        seconds = reading_seconds(slip.text)
        yield Beat(
            seconds=seconds,
            sound="slip",
            front=front,
            caption=WHO_WAS_FOOLED,
            slip=slip.text,
            believers=believers,
            hands=0 if believers else slip.votes,
        )
    yield Beat(
        seconds=2.2 if slip.text else 2.8,
        sound="stamp",
        front=front,
        caption=WHO_WAS_FOOLED,
        slip=slip.text or "",
        stamp=BLUFF,
        players=slip.authors,
        title=signed_by(slip.authors),
        detail=believed_by(believers) if believers else _votes(slip.votes),
        mark=signed(slip.votes),
    )


def _truth(action: Round, true: Slip | None, front: str, answer: str, *, counted: bool) -> Beat:
    hands = max(true.votes if true else 0, len(action.found))
    # Names are given only if they are those of all who found it.
    found = action.found if len(action.found) == hands else ()
    title = None
    if found:
        title = found_by(found)
    elif hands:
        title = say_n("%(num)s vote for the true answer", "%(num)s votes for the true answer", hands)
    elif counted:
        title = say("Nobody found it!")
    return Beat(
        seconds=4.6 if answer else 2.8,
        sound="fanfare",
        front=front,
        caption=say("The true answer"),
        picture="" if answer else "bulb",
        card=(action.card or CardText()) if answer else None,
        answer=answer,
        players=found,
        title=title,
        notes=(written_by(true.authors),) if true and true.authors else (),
    )


def _own_news(gain: Gain | None, believers: tuple[str, ...]) -> Phrase:
    if gain is None:
        return say("Your turn will come!")
    scored = say("You score %(points)s!", points=points(gain.points))
    return in_a_row(believed_you(believers), scored) if believers else scored


def _scores(step: Step[Race], believers: Mapping[str, tuple[str, ...]]) -> Beat:
    before, after = step.before.state.scores, step.after.state.scores
    gains: dict[str, Gain] = {gain.player: gain for gain in step.outcomes}
    present = step.after.table.present
    # A short list holds nearly everyone, so it keeps to seat order: its bottom line is nobody's place.
    if len(present) <= FEW:
        best = [player for player in present if player in gains]
    else:
        best = sorted(gains, key=lambda player: -gains[player].points)[:LEADERS]
    places = podium(step.after.ranks)
    others = len(gains) - len(best)
    return Beat(
        seconds=2.6 + 0.25 * len(best),
        sound="steps" if best else "",
        headline=None if best else say("Nobody scores."),
        notes=(say_n("… and %(num)s other.", "… and %(num)s others.", others),) if others else (),
        scores=tuple(Score(player, before[player], after[player]) for player in best),
        gain_only=tuple(player for player in best if step.after.ranks[player] not in places),
        own={player: _own_news(gains.get(player), believers.get(player, ())) for player in present},
    )
