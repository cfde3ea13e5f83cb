"""Resolves a log of changes, undos and redos into the list of actions that stands."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.rules.model import Action, CardText

Verb = Literal["add", "correct", "undo", "redo"]


@dataclass(frozen=True, slots=True)
class Change:
    """A line of the log. `add` and `correct` put `actions` in place of `drop` actions from index `start`."""

    version: int
    verb: Verb
    start: int = 0
    drop: int = 0
    actions: tuple[Action, ...] = ()
    # The descriptions of cards that a correction took away, and those that it put down.
    cards_before: tuple[CardText, ...] = ()
    cards_after: tuple[CardText, ...] = ()


class _Done(NamedTuple):
    change: Change
    replaced: tuple[Action, ...]


class _Splice(NamedTuple):
    version: int
    start: int
    dropped: int
    added: int


@dataclass(frozen=True)
class Timeline:
    actions: tuple[Action, ...] = ()
    done: tuple[_Done, ...] = ()
    undone: tuple[Change, ...] = ()
    last: Change | None = None
    # Lines in the log. A page quotes it to say which state of the game it shows.
    length: int = 0
    # The actions as they stood before `last`, to tell the table what changed.
    previous: tuple[Action, ...] = ()
    # As they stood before the latest undos, which is where real pawns were left. None once play has gone on.
    before_undo: tuple[Action, ...] | None = None
    # Every change that made a number mean another action.
    splices: tuple[_Splice, ...] = ()

    @classmethod
    def of(cls, changes: Iterable[Change]) -> "Timeline":
        timeline = cls()
        for change in changes:
            timeline = timeline.then(change)
        return timeline

    @property
    def undoing(self) -> bool:
        return self.last is not None and self.last.verb in ("undo", "redo") and bool(self.undone)

    @property
    def renumbered(self) -> int:
        return self.splices[-1].version if self.splices else 0

    def then(self, change: Change) -> "Timeline":
        if change.verb == "undo":
            if not self.done:
                raise Refusal("bad_record", say("There is nothing to undo."))
            taken, put = self.done[-1]
            start, drop = taken.start, len(taken.actions)
            done, undone = self.done[:-1], (*self.undone, taken)
        else:
            if change.verb == "redo" and not self.undone:
                raise Refusal("bad_record", say("There is nothing to redo."))
            made, undone = (self.undone[-1], self.undone[:-1]) if change.verb == "redo" else (change, ())
            start, drop, put = made.start, made.drop, made.actions
            done = (*self.done, _Done(made, self.actions[start : start + drop]))
        splice = () if change.verb == "add" else (_Splice(change.version, start, drop, len(put)),)
        return replace(
            self,
            actions=self.actions[:start] + put + self.actions[start + drop :],
            done=done,
            undone=undone,
            last=change,
            length=self.length + 1,
            previous=self.actions,
            before_undo=self.before_undo if self.undoing else self.actions if change.verb == "undo" else None,
            splices=self.splices + splice,
        )

    def subject(self, change: Change) -> Change:
        """Returns the line that an undo or a redo is about; for any other line, itself."""
        if change.verb == "undo" and self.done:
            return self.done[-1].change
        return self.undone[-1] if change.verb == "redo" and self.undone else change

    def follow(self, number: int, since: int) -> int | None:
        """Returns the present number of what was action `number` at version `since`; None if it changed."""
        for splice in self.splices:
            if splice.version > since and number > splice.start:
                if number <= splice.start + splice.dropped:
                    return None
                number += splice.added - splice.dropped
        return number if 1 <= number <= len(self.actions) else None

    def last_added(self, move: type[Action]) -> int:
        """Returns the version that added the latest `move` still in force. Corrections never shift it."""
        added = (done.change for done in reversed(self.done) if done.change.verb == "add")
        return next((change.version for change in added if isinstance(change.actions[0], move)), 0)
