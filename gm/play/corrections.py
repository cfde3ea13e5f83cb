"""Adding, correcting, inserting and removing an action, and saying what that changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from gm.errors import Refusal, bad_record, malformed
from gm.i18n.phrases import Phrase, say, say_n, who
from gm.play.replay import Play
from gm.play.timeline import Change
from gm.rules.engine import Position, game_over
from gm.rules.model import Action, CardText, Leave, Return, Unread
from gm.rules.protocol import Rules
from gm.rules.story import Line, Story

Mode = Literal["add", "replace", "insert", "remove"]
# Only the table knows which cards it really played after the action that is being corrected.
LaterCards = Literal["keep", "follow"]

NO_CHANGE = Line(None, "", [say("Nothing changes on the table.")])
NO_WINNER = say("Nothing was played, so nobody wins.")


@dataclass(frozen=True, slots=True)
class Edit:
    mode: Mode
    number: int = 0
    action: Action | None = None
    later_cards: LaterCards = "keep"


def edited(play: Play, edit: Edit) -> Play:
    """Returns the play after the edit. A refusal bears the number of the action at fault."""
    try:
        return _edited(play, edit)
    except Refusal as refusal:
        # The player at fault may be one who arrives later, or whose arrival is being removed.
        refusal.names = {**play.position.table.names, **refusal.names}
        raise


def _edited(play: Play, edit: Edit) -> Play:
    actions: Sequence[Action] = play.record.actions
    number = len(actions) + 1 if edit.mode == "add" else edit.number
    if edit.mode != "add" and not 1 <= number <= len(actions):
        raise bad_record(say("This game has no action %(number)s.", number=number))
    if edit.mode == "add" and play.position.end:
        raise game_over().at(number)
    if isinstance(edit.action, Unread):
        raise malformed(edit.action.fault).at(number)

    card_rules = play.first.rules.cards
    lying: Sequence[CardText] = play.record.cards
    if card_rules and edit.mode != "add":
        lying, actions = card_rules.lift(play.position, lying, actions)
    new = () if edit.action is None else (edit.action,)
    old = actions[number - 1 : number] if edit.mode in ("replace", "remove") else ()
    if card_rules and old and new:
        new = (card_rules.replacing(old[0], new[0]),)
    later = dict(enumerate(actions[number - 1 + len(old) :], number + len(old)))
    if card_rules and edit.later_cards == "follow":
        later = {index: card_rules.unpin(action) for index, action in later.items()}
    for player in dict.fromkeys(a.player for a in (*old, *new) if isinstance(a, Leave | Return)):
        away = _away(player, player in play.before(number).table.left, edit.action)
        later = dict(_reseated(play.first.rules, later, player, away))

    head = (*actions[: number - 1], *new)
    try:
        result = play.with_actions((*head, *later.values()))
    except Refusal as refusal:
        if refusal.action is not None and refusal.action > len(head):
            # The journal still shows the numbers from before the edit.
            refusal.action = list(later)[refusal.action - len(head) - 1]
            refusal.phrase = say(
                "Action %(number)s would become impossible. %(cause)s",
                number=refusal.action,
                cause=refusal.phrase,
            )
        raise
    if card_rules and edit.mode != "add":
        lying = card_rules.make_room(lying, play.position, result.position)
    return result.with_cards(lying).with_cards_laid()


def with_card_changes(change: Change, old: Play, new: Play) -> Change:
    """Returns the line of the log with what it does to the cards, so that an undo can put them back."""
    before, after = old.record.cards, new.record.cards
    return replace(
        change,
        cards_before=tuple(card for card in before if card not in after),
        cards_after=tuple(card for card in after if card not in before),
    )


def with_cards_after(old: Play, new: Play, change: Change, undone: bool = False) -> Play:
    """Returns `new`, whose actions differ from `old` by a logged change, with its cards changed likewise."""
    rules = new.first.rules.cards
    if rules is None or change.verb != "correct":
        return new
    gone, back = change.cards_before, change.cards_after
    if undone:
        gone, back = back, gone
    kept = rules.make_room(
        [card for card in old.record.cards if card not in gone], old.position, new.position
    )
    return new.with_cards(rules.overlaid(kept, back))


def _away(player: str, before: bool, action: Action | None) -> bool:
    moved = isinstance(action, Leave | Return) and action.player == player
    return isinstance(action, Leave) if moved else before


def _reseated(
    rules: Rules[Any], later: dict[int, Action], player: str, away: bool
) -> Iterator[tuple[int, Action]]:
    """Yields the later actions once a departure or a return has moved, but for those now needless."""
    for number, action in later.items():
        if not (isinstance(action, Leave | Return) and action.player == player):
            yield number, rules.without(action, player) if away else rules.including(action, player)
        elif isinstance(action, Leave) != away:
            away = not away
            yield number, action


def moves_cards(old: Play, new: Play, number: int) -> bool:
    """Whether, after an edit at `number`, the rules would give some later round another card than before."""
    count = min(len(old.record.actions), len(new.record.actions)) - number
    count += len(old.record.actions) != len(new.record.actions)

    def due(play: Play) -> list[object]:
        positions = (step.before for step in play.steps[len(play.record.actions) - count :] if step.ordinary)
        return [position.rules.upcoming(position.table, position.state) for position in positions]

    return due(old) != due(new)


def differences(old: Play, new: Play, under_way: bool = False) -> list[Line]:
    """Returns what to change on the real table. The next card or giver is left out if `under_way`."""
    story, was, now = new.record.game_type.story, old.position, new.position
    lines = []
    for player, name in {**was.table.names, **now.table.names}.items():
        if not now.table.has(player):
            if was.table.has(player):
                lines.append(Line(None, "", [say("%(player)s is no longer in the game.", player=name)]))
            continue
        if not was.table.has(player):
            after = story.standing(now.state, player)
            lines.append(
                Line(player, "", [say("%(player)s is in the game: %(new)s.", player=name, new=after)])
            )
        elif line := story.difference(was.state, now.state, player, name):
            lines.append(line)
    lines = lines or [NO_CHANGE]
    phrases = [*_consequences(old, new), *new_order(was, now, story, under_way)]
    return lines + [Line(None, "", [phrase]) for phrase in phrases]


def new_order(was: Position[Any], now: Position[Any], story: Story[Any], under_way: bool) -> list[Phrase]:
    """Returns what comes next and who is owed a turn, where that has changed."""
    upcoming = None if under_way else story.upcoming(now)
    return [*story.shifts(was, now), *([upcoming] if upcoming and upcoming != story.upcoming(was) else [])]


def _consequences(old: Play, new: Play) -> list[Phrase]:
    story, was, now = new.record.game_type.story, old.position, new.position
    shift = len(new.record.actions) - len(old.record.actions)
    first = shared_start(old.record.actions, new.record.actions)
    pairs = zip(old.steps[first + max(-shift, 0) :], new.steps[first + max(shift, 0) :], strict=False)
    phrases = [phrase for before, after in pairs if (phrase := story.retold(before, after))]

    if was.end and not now.end:
        phrases.append(say("The game is no longer over."))
    elif now.called_off:
        phrases.append(NO_WINNER)
    elif now.winners != was.winners or was.called_off:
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
    return phrases


def shared_start(old: tuple[Action, ...], new: tuple[Action, ...]) -> int:
    """Returns how many actions both lists begin with."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a is not b and a != b), min(len(old), len(new)))
