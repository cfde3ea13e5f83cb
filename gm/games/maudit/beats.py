"""The moments of Maudit mot dit, beat by beat."""

from collections.abc import Iterator

from gm.games.maudit.curse import cursed_again, freed, kept
from gm.games.maudit.model import TILE_COST, Scores, Slow, Turn
from gm.i18n.phrases import Phrase, say, say_n, who
from gm.rules.beats import Beat, Score
from gm.rules.engine import Step
from gm.rules.form import Setting
from gm.rules.story import points, signed


def beats(step: Step[Scores], setting: Setting) -> Iterator[Beat]:
    """Yields a turn's moments, then the scores. An ordinary turn has none, unless it is the last."""
    moments = list(_moments(step))
    yield from moments
    if moments or (step.ordinary and step.after.end):
        yield _scores(step)


def _moments(step: Step[Scores]) -> Iterator[Beat]:
    if isinstance(step.action, Slow):
        yield _hex(step.action.player, say("Too slow!"))
    if not isinstance(turn := step.action, Turn) or (giver := turn.giver) is None:
        return
    scored = kept(step.before.state, giver, step.outcomes[0])
    if turn.exact:
        count, finders = len(turn.finders), who(turn.finders)
        yield Beat(
            seconds=2.8,
            sound="fanfare",
            mood="bright",
            front=turn.word or "",
            picture="target",
            headline=say("Right on time!"),
            players=(giver,),
            title=say("%(player)s got it guessed at clue %(clue)s", player=who(giver), clue=turn.found_at),
            detail=say_n("%(players)s found the word", "%(players)s found the word", count, players=finders),
            mark=signed(scored) if scored else "",
        )
    if turn.free:
        yield Beat(
            seconds=2.2,
            sound="steps",
            mood="bright",
            picture="box",
            headline=say("A free turn!"),
            players=(giver,),
            title=say("%(player)s keeps the box", player=who(giver)),
        )
    if turn.hex:
        yield _hex(turn.hex, say("From %(player)s", player=who(giver)))
    if turn.cursed:
        yield _curse(giver, step.before.state)


def _loses(player: str, count: int) -> Phrase:
    return say("%(player)s loses %(points)s", player=who(player), points=points(count))


def _hex(player: str, why: Phrase) -> Beat:
    return Beat(
        seconds=2.6,
        sound="hex",
        mood="dark",
        picture="bat",
        headline=say("Mauvais sort!"),
        players=(player,),
        title=_loses(player, 1),
        detail=why,
    )


def _curse(giver: str, before: Scores) -> Beat:
    holder = before.tile
    if again := holder == giver:
        title, *notes = cursed_again(before, giver)
    else:
        title, notes = _loses(giver, TILE_COST), [freed(holder)] if holder else []
    return Beat(
        seconds=5 if again else 3.2,
        sound="curse",
        mood="dark",
        picture="skull",
        headline=say("Cursed again!") if again else say("Malédiction!"),
        players=(giver,),
        title=title,
        notes=tuple(notes),
    )


def _scores(step: Step[Scores]) -> Beat:
    before, after = step.before.state, step.after.state
    # The beat opens on the old scores, so it lists them in their order.
    ranked = sorted(step.before.ranks, key=step.before.ranks.__getitem__)
    scores = tuple(Score(player, before.score(player), after.score(player)) for player in ranked)
    return Beat(
        seconds=3,
        sound="steps",
        # The scores lie beside the next turn on the referee's page, but the finish would hide the last ones.
        known=not step.after.end,
        scores=scores,
        own={score.player: _own_news(score.after - score.before) for score in scores},
    )


def _own_news(change: int) -> Phrase:
    if change < 0:
        return say("You lose %(points)s.", points=points(-change))
    return (
        say("You score %(points)s!", points=points(change)) if change else say("Your score does not change.")
    )
