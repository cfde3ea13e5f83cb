"""Resolves a log of changes, undos and redos into the list of actions that stands."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.rules.model import Action

Verb = Literal["add", "correct", "undo", "redo"]


@dataclass(frozen=True, slots=True)
class Change:
    """A line of the log. `add` and `correct` put `actions` in place of `drop` actions from index `start`."""

    version: int
    verb: Verb
    start: int = 0
    drop: int = 0
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True, slots=True)
class _Done:
    entry: Change
    replaced: tuple[Action, ...]


@dataclass(frozen=True)
class Timeline:
    actions: tuple[Action, ...] = ()
    done: tuple[_Done, ...] = ()
    undone: tuple[Change, ...] = ()
    last: Change | None = None
    # The actions as they stood before `last`, to tell the table what changed.
    previous: tuple[Action, ...] = ()
    # The last version at which an action's number may have come to mean another action.
    renumbered: int = 0

    @classmethod
    def of(cls, entries: Iterable[Change]) -> "Timeline":
        timeline = cls()
        for entry in entries:
            timeline = timeline.then(entry)
        return timeline

    def then(self, entry: Change) -> "Timeline":
        if entry.verb == "undo":
            moved = self._undo()
        elif entry.verb == "redo":
            if not self.undone:
                raise Refusal("bad_record", say("There is nothing to redo."))
            moved = self._do(self.undone[-1], self.undone[:-1])
        else:
            moved = self._do(entry, ())
        renumbered = self.renumbered if entry.verb == "add" else entry.version
        return replace(moved, last=entry, previous=self.actions, renumbered=renumbered)

    def _do(self, entry: Change, undone: tuple[Change, ...]) -> "Timeline":
        start, end = entry.start, entry.start + entry.drop
        actions = self.actions[:start] + entry.actions + self.actions[end:]
        return Timeline(actions, (*self.done, _Done(entry, self.actions[start:end])), undone)

    def _undo(self) -> "Timeline":
        if not self.done:
            raise Refusal("bad_record", say("There is nothing to undo."))
        change = self.done[-1]
        start, end = change.entry.start, change.entry.start + len(change.entry.actions)
        actions = self.actions[:start] + change.replaced + self.actions[end:]
        return Timeline(actions, self.done[:-1], (*self.undone, change.entry))

    def last_added(self, move: type[Action]) -> int:
        """The version that added the latest `move` still in force. Corrections never shift it."""
        added = (c.entry for c in reversed(self.done) if c.entry.verb == "add")
        return next((entry.version for entry in added if isinstance(entry.actions[0], move)), 0)
