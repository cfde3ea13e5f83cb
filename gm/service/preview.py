"""What confirming a form would do, worked out without doing it."""

from collections.abc import Sequence
from dataclasses import dataclass

from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say, who
from gm.play.corrections import differences, edited
from gm.play.replay import Play
from gm.rules.story import Line
from gm.service.forms import Draft


@dataclass(frozen=True, slots=True)
class Preview:
    # The play that would result, for the names of arrivals.
    play: Play
    lines: Sequence[Line] = ()
    notes: Sequence[Phrase] = ()
    changes: Sequence[Line] = ()
    problem: Refusal | None = None


def preview(form: Draft) -> Preview:
    before = form.game.play
    try:
        after = edited(before, form.edit())
    except Refusal as refusal:
        return Preview(before, problem=refusal)
    changes = () if form.mode == "add" else differences(before, after)
    if form.mode == "remove":
        return Preview(after, changes=changes)
    step = after.steps[form.number - 1]
    notes = [caution.phrase for caution in step.cautions]
    if form.mode == "add" and step.after.end:
        notes.append(say("The game ends, and the win goes to %(players)s.", players=who(step.after.winners)))
    return Preview(after, form.game.game_type.story.lines(step), notes, changes)
