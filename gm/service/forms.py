"""Half-entered actions. A scope names one: the round being played, a mending action or a correction."""

import re
import secrets
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gm import limits
from gm.errors import Refusal, bad_record
from gm.i18n.phrases import say
from gm.play import record
from gm.play.corrections import Edit, Mode
from gm.play.game import Game
from gm.rules.form import RESTARTS, SEED, Entered, Fields, Form, reserved
from gm.rules.model import Action

_SCOPE = re.compile(r"(live|add|replace|insert|remove)(?:\.([a-z]+))?(?:\.([0-9]{1,9}))?(?:\.([0-9]{1,9}))?")


def closed() -> Refusal:
    return Refusal("closed", say("This entry came too late: the game had moved on. It changed nothing."))


def live_scope(game: Game) -> str:
    return f"live.{game.timeline.last_added(game.game_type.rules.actions[0])}"


def correction_scope(game: Game, mode: str, tag: str, number: int) -> str:
    return f"{mode}.{tag}.{number}.{game.timeline.renumbered}"


@dataclass(frozen=True)
class Draft:
    game: Game
    scope: str
    mode: Mode
    tag: str
    number: int

    @property
    def live(self) -> bool:
        return self.scope.startswith("live.")

    @cached_property
    def draft(self) -> Entered:
        """A correction starts from the action as it stands."""
        typed = self.game.drafts.get(self.scope, {})
        if self.mode != "replace":
            return typed
        return {
            **self.game.game_type.forms[self.tag].fill(self.game.timeline.actions[self.number - 1]),
            **typed,
        }

    @cached_property
    def sheet(self) -> Form[Any]:
        position = self.game.play.before(self.number)
        return self.game.game_type.forms[self.tag](
            position, self.draft, self.live and self.game.settings.phones
        )

    def edit(self) -> Edit:
        if self.mode == "remove":
            return Edit(self.mode, self.number)
        if self.sheet.sealed:
            raise Refusal("incomplete", say("Finish the round’s steps before confirming it."))
        action: Action = record.checked(self.game.game_type, self.sheet.action())
        return Edit(self.mode, self.number, action)

    def write(self, fields: Mapping[str, str], without: Container[str] = ()) -> Game:
        """Merges field by field, so that two tablets and forty phones can fill one draft."""
        if self.mode == "add" and self.game.over:
            raise closed()
        if any(len(value) > limits.TEXT_LENGTH for value in fields.values()):
            raise bad_record(say("A text has at most %(limit)s characters.", limit=limits.TEXT_LENGTH))
        old = self.game.drafts.get(self.scope, {})
        merged = {SEED: secrets.token_hex(16), **old, **fields}
        new = {name: value for name, value in merged.items() if name not in without}
        if len(new) > limits.DRAFT_FIELDS or any(len(name) > limits.KEY_LENGTH for name in fields):
            raise bad_record(say("This form has too many fields, or one with too long a name."))
        return self.game if new == old else self.holding(new)

    def holding(self, draft: Entered) -> Game:
        return replace(self.game, drafts={**self.game.drafts, self.scope: draft})

    def tap(self, fields: Mapping[str, str]) -> Game:
        if any(map(reserved, fields)):
            raise bad_record(say("This field cannot be set from a page."))
        # Clearing a box that only looked empty must not wipe out what a phone sent.
        cleared = {
            name for name, value in fields.items() if not value and self.live and self.sheet.conceals(name)
        }
        return self.write(fields, without=cleared)

    def restart(self) -> Game:
        return self.holding({RESTARTS: str(int(self.draft.get(RESTARTS, 0)) + 1)})


def form(game: Game, scope: str) -> Draft:
    """Refuses a scope that the game has left behind."""
    actions, match = game.timeline.actions, _SCOPE.fullmatch(scope)
    if scope == live_scope(game):
        return Draft(game, scope, "add", game.game_type.move, len(actions) + 1)
    if match is None:
        raise closed()
    mode: Any = match[1]
    tag, number = match[2], int(match[3] or 0)
    if scope == f"add.{tag}" and tag in game.game_type.forms:
        return Draft(game, scope, mode, tag, len(actions) + 1)
    if mode in ("live", "add") or scope != correction_scope(game, mode, tag, number):
        raise closed()
    if not 1 <= number <= len(actions):
        raise closed()
    if mode != "insert" and tag != actions[number - 1].tag():
        raise closed()
    if mode != "remove" and (tag not in game.game_type.forms or number > len(game.play.steps)):
        raise closed()
    return Draft(game, scope, mode, tag, number)


def live_form(game: Game) -> Draft:
    return form(game, live_scope(game))


def without_draft(game: Game, scope: str) -> Game:
    if scope not in game.drafts:
        return game
    return replace(game, drafts={name: draft for name, draft in game.drafts.items() if name != scope})


def surviving_drafts(old: Game, new: Game) -> dict[str, Entered]:
    """After a change to the log. The draft of a round that a redo would bring back is kept too."""
    scope, drafts = live_scope(new), dict(old.drafts)
    if scope == live_scope(old) and scope in drafts:
        drafts[scope] = live_form(old).sheet.moved_to(new.play.position)
    elif old.timeline.undone and scope == f"live.{new.version}":
        # A round undone, mended and confirmed again: the one after it was perhaps under way.
        drafts[scope] = drafts.get(f"live.{old.timeline.undone[-1].version}", {})
    kept = {scope, *(f"live.{entry.version}" for entry in new.timeline.undone)}
    current = f".{new.timeline.renumbered}"
    return {
        name: draft
        for name, draft in drafts.items()
        if name in kept or name.startswith("add.") or (name.count(".") == 3 and name.endswith(current))
    }


def reopened(game: Game) -> Fields:
    """The last move as a draft again. One played in order goes on following the rules' order."""
    sheet = game.game_type.forms[game.game_type.move]
    fields = {SEED: secrets.token_hex(16), **sheet.fill(game.timeline.actions[-1])}
    if game.play.steps[-1].in_order:
        fields.pop(sheet.pin, None)
    return fields
