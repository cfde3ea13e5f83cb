"""What confirming a draft would do, worked out without doing it."""

from collections.abc import Sequence
from dataclasses import dataclass

from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say, who
from gm.play.changes import confirm
from gm.play.corrections import NO_WINNER, differences, new_order
from gm.play.drafts import Draft, live_draft
from gm.play.news import since_the_undo, under_way
from gm.play.replay import Play
from gm.rules.model import End, Join, Leave, Return
from gm.rules.story import Line


@dataclass(frozen=True, slots=True)
class Preview:
    # The play that would result, for the names of arrivals.
    play: Play
    lines: Sequence[Line] = ()
    notes: Sequence[Phrase] = ()
    # What to move on the real table, when that is not just what `lines` say.
    changes: Sequence[Line] = ()
    problem: Refusal | None = None


def preview(draft: Draft) -> Preview:
    game, story = draft.game, draft.game.game_type.story
    try:
        after = draft.result
    except Refusal as refusal:
        return Preview(game.play, problem=refusal)
    changes: Sequence[Line] = ()
    if draft.mode != "add":
        changes = differences(game.play, after, under_way(game))
    elif draft.live and game.timeline.undoing:
        changes = since_the_undo(game, after)
    if draft.mode == "remove":
        return Preview(after, changes=changes)
    step = after.steps[draft.number - 1]
    notes = [caution.phrase for caution in step.cautions]
    if draft.mode == "add" and step.after.called_off:
        notes.append(NO_WINNER)
    elif draft.mode == "add" and step.after.end:
        notes.append(say("The game ends, and the win goes to %(players)s.", players=who(step.after.winners)))
    elif draft.mode == "add" and isinstance(step.action, Join | Leave | Return):
        notes += [*_next_move(draft), *story.shifts(step.before, step.after)]
    elif draft.mode == "add" and not step.ordinary:
        notes += new_order(step.before, step.after, story, under_way(game))
    # The line for a stop is in the past tense, and the notes already say what it would do.
    stopping = draft.mode == "add" and isinstance(step.action, End)
    return Preview(after, () if stopping else story.lines(step), notes, changes)


def _next_move(draft: Draft) -> list[Phrase]:
    """Returns what an arrival or a departure drops from the move under way, and what is played next."""
    game, story = draft.game, draft.game.game_type.story
    try:
        later = confirm(draft, now=0)
    except Refusal:
        # The confirm itself will give the cause.
        return []
    if under_way(game) and under_way(later):
        return live_draft(game).form.differences(live_draft(later).form)
    upcoming = story.upcoming(later.play.position)
    phrases = [upcoming] if upcoming else []
    if under_way(game):
        move = story.heading(game.play.position.rounds + 1)
        phrases.insert(0, say("%(move)s had begun: what was entered for it is dropped.", move=move))
    return phrases
