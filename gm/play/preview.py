"""What confirming a draft would do, worked out without doing it."""

from collections.abc import Sequence
from dataclasses import dataclass

from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say, who
from gm.play.corrections import differences, new_order
from gm.play.drafts import Draft
from gm.play.news import since, under_way
from gm.play.replay import Play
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
        changes = since(game.timeline.before_undo, after)
    if draft.mode == "remove":
        return Preview(after, changes=changes)
    step = after.steps[draft.number - 1]
    notes = [caution.phrase for caution in step.cautions]
    if draft.mode == "add" and step.after.end:
        notes.append(say("The game ends, and the win goes to %(players)s.", players=who(step.after.winners)))
    elif draft.mode == "add" and not step.ordinary:
        notes += new_order(step.before, step.after, story, under_way(game))
    return Preview(after, story.lines(step), notes, changes)
