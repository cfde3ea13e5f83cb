"""Adding, correcting, inserting and removing an action, and saying what that changes."""

from dataclasses import dataclass
from typing import Literal

from gm.errors import Refusal, bad_record
from gm.i18n.phrases import Phrase, say, say_n, who
from gm.play.replay import Play
from gm.rules.engine import advance
from gm.rules.model import Action
from gm.rules.story import Line

Mode = Literal["add", "replace", "insert", "remove"]


@dataclass(frozen=True, slots=True)
class Edit:
    mode: Mode
    number: int = 0
    action: Action | None = None


def edited(play: Play, edit: Edit) -> Play:
    """Raises a refusal that bears the number of the action at fault, this one or a later one."""
    try:
        return _edited(play, edit)
    except Refusal as refusal:
        # The player at fault may be one who arrives later, or whose arrival is being removed.
        refusal.names = {**play.position.table.names, **refusal.names}
        raise


def _edited(play: Play, edit: Edit) -> Play:
    actions = play.record.actions
    number = len(actions) + 1 if edit.mode == "add" else edit.number
    if edit.mode != "add" and not 1 <= number <= len(actions):
        raise bad_record(say("This game has no action %(number)s.", number=number))

    new: tuple[Action, ...] = ()
    if edit.action is not None:
        try:
            new = (advance(play.before(number), edit.action).action,)
        except Refusal as refusal:
            refusal.action = number
            raise

    resume = number if edit.mode in ("replace", "remove") else number - 1
    later = list(actions[resume:])
    if edit.mode in ("insert", "remove"):
        because = new[0] if new else actions[number - 1]
        for index, step in enumerate(play.steps[resume:]):
            if step.in_order:
                later[index] = play.first.rules.unpin(step.action, because)

    head = (*actions[: number - 1], *new)
    try:
        after = play.with_actions((*head, *later))
    except Refusal as refusal:
        if refusal.action is not None:
            # The journal still shows the numbers from before the edit.
            refusal.action += resume - len(head)
            refusal.phrase = say(
                "Action %(number)s would become impossible. %(cause)s",
                number=refusal.action,
                cause=refusal.phrase,
            )
        raise
    # What no longer counts keeps the card that it was played with.
    counted = max(len(after.steps), len(head))
    return after.with_actions((*after.record.actions[:counted], *actions[resume + counted - len(head) :]))


def differences(old: Play, new: Play) -> list[Line]:
    """What to change on the real table to go from `old` to `new`."""
    story, was, now = new.record.game_type.story, old.position, new.position
    lines = []
    for player, name in {**was.table.names, **now.table.names}.items():
        if not now.table.has(player):
            if was.table.has(player):
                lines.append(Line(None, "", [say("%(player)s is no longer in the game.", player=name)]))
            continue
        after = story.standing(now.state, player)
        if not was.table.has(player):
            lines.append(
                Line(player, "", [say("%(player)s is in the game: %(new)s.", player=name, new=after)])
            )
        elif (before := story.standing(was.state, player)) != after:
            moved = say("%(player)s: %(new)s instead of %(old)s.", player=name, new=after, old=before)
            lines.append(Line(player, "", [moved]))
    lines = lines or [Line(None, "", [say("Nothing changes on the table.")])]
    return lines + [Line(None, "", [phrase]) for phrase in _consequences(old, new)]


def _consequences(old: Play, new: Play) -> list[Phrase]:
    story, was, now = new.record.game_type.story, old.position, new.position
    shift = len(new.record.actions) - len(old.record.actions)
    first = shared_start(old.record.actions, new.record.actions)
    pairs = zip(old.steps[first + max(-shift, 0) :], new.steps[first + max(shift, 0) :], strict=False)
    phrases = [phrase for before, after in pairs if (phrase := story.retold(before, after))]

    if was.end and not now.end:
        phrases.append(say("The game is no longer over."))
    elif now.winners != was.winners:
        winners = who(now.winners)
        if was.end:
            phrases.append(say("The win now goes to %(players)s.", players=winners))
        else:
            phrases.append(say("The game ends, and the win goes to %(players)s.", players=winners))
    elif now.end:
        phrases.append(say("The winner does not change."))

    if new.uncounted and new.uncounted != old.uncounted:
        phrases.append(
            say_n(
                "Action %(first)s follows the end and no longer counts.",
                "Actions %(first)s to %(last)s follow the end and no longer count.",
                new.uncounted,
                first=len(new.steps) + 1,
                last=len(new.record.actions),
            )
        )
    if (upcoming := story.upcoming(now)) and upcoming != story.upcoming(was):
        phrases.append(upcoming)
    return phrases


def shared_start(old: tuple[Action, ...], new: tuple[Action, ...]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a is not b and a != b), min(len(old), len(new)))
