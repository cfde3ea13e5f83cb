"""Half-entered actions."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2s
from typing import Any

from gm import limits
from gm.errors import Refusal, bad_record
from gm.i18n.phrases import say
from gm.play import record
from gm.play.corrections import Edit, LaterCards, Mode, edited, moves_cards
from gm.play.game import Game
from gm.play.replay import Play
from gm.play.scope import Addition, Correction, Live, Scope, scope_at, too_late
from gm.rules.form import RESTARTS, SEED, Fields, Form, Setting, incomplete, reserved


@dataclass(frozen=True)
class Draft:
    game: Game
    scope: Scope
    mode: Mode
    tag: str
    number: int

    @property
    def live(self) -> bool:
        return isinstance(self.scope, Live)

    @property
    def typed(self) -> Fields:
        drafts = self.game.drafts
        return drafts[self.scope] if self.scope in drafts else drafts.get(_unowned(self.scope), {})

    @cached_property
    def recorded(self) -> Fields:
        """The fields of the action that a correction starts from."""
        if self.mode != "replace":
            return {}
        return self.game.game_type.forms[self.tag].fill(self.game.timeline.actions[self.number - 1])

    @cached_property
    def fields(self) -> Fields:
        return {SEED: self._seed, **self.recorded, **self.typed}

    @property
    def _seed(self) -> str:
        """A secret for shuffling: players never learn the game's id, from which it comes."""
        moment = self.attempt if self.live else self.game.version
        return blake2s(f"{self.game.id}/{self.scope}/{moment}".encode(), digest_size=16).hexdigest()

    @property
    def visible(self) -> Fields:
        """The fields that the referee's page is given."""
        return {name: value for name, value in self.fields.items() if not reserved(name)}

    @property
    def touched(self) -> bool:
        form = self.game.game_type.forms.get(self.tag)
        entered = self.visible.keys() - (form.page_fields if form else ())
        return any(self.fields[name] != self.recorded.get(name, "") for name in entered)

    @property
    def attempt(self) -> int:
        return int(self.typed.get(RESTARTS, 0))

    @cached_property
    def form(self) -> Form[Any]:
        position = self.game.play.before(self.number)
        return self.game.game_type.forms[self.tag](position, self.fields, setting(self.game, self.live))

    def wanted(self) -> Edit:
        """Returns the edit that the fields ask for, later cards aside."""
        if self.mode == "remove":
            return Edit(self.mode, self.number)
        if self.form.sealed:
            raise incomplete(say("Finish the round’s steps before confirming it."))
        return Edit(self.mode, self.number, record.checked(self.game.game_type, self.form.action()))

    @cached_property
    def alternatives(self) -> dict[LaterCards, Play | Refusal]:
        """The two possible games when the table must say which cards it played afterwards, or none."""
        play = self.game.play
        if self.mode == "add" or play.dealt:
            return {}
        try:
            wanted = self.wanted()
            followed = edited(play, replace(wanted, later_cards="follow"))
        except Refusal:
            return {}
        try:
            kept = edited(play, wanted)
        except Refusal as refusal:
            return {"keep": refusal, "follow": followed}
        differ = kept.record.actions != followed.record.actions and moves_cards(play, kept, self.number)
        return {"keep": kept, "follow": followed} if differ else {}

    def edit(self) -> Edit:
        if not self.alternatives:
            return self.wanted()
        for choice in self.alternatives:
            if choice == self.fields.get("later_cards"):
                return replace(self.wanted(), later_cards=choice)
        raise incomplete(say("Say which cards were played in the later rounds."))

    @cached_property
    def result(self) -> Play:
        """The play that confirming would give. Raises the refusal that confirming would meet."""
        return edited(self.game.play, self.edit())

    def holding(self, typed: Fields) -> "Draft":
        return replace(self, game=replace(self.game, drafts={**self.game.drafts, self.scope: typed}))

    def write(self, fields: Mapping[str, str | None]) -> Game:
        """Returns the game with these fields set in the draft. None removes a field."""
        if self.mode == "add" and self.game.over:
            raise too_late()
        if any(value and len(value) > limits.TEXT_LENGTH for value in fields.values()):
            raise bad_record(say("A text has at most %(limit)s characters.", limit=limits.TEXT_LENGTH))
        merged = {SEED: self._seed, **self.typed, **fields}
        typed = {name: value for name, value in merged.items() if value is not None}
        if len(typed) > limits.DRAFT_FIELDS or any(len(name) > limits.KEY_LENGTH for name in fields):
            raise bad_record(say("This form has too many fields, or one with too long a name."))
        if self.live:
            typed = self.holding(typed).form.settled()
        return self.game if typed == self.typed else self.holding(typed).game

    def tap(self, fields: Mapping[str, str | None]) -> Game:
        if any(map(reserved, fields)):
            raise bad_record(say("This field cannot be set from a page."))
        # Clearing a box that only looked empty must not wipe out what a phone sent.
        concealed = (
            name for name, value in fields.items() if not value and self.live and self.form.conceals(name)
        )
        return self.write({**fields, **dict.fromkeys(concealed)})

    def restarted(self) -> "Draft":
        """Returns the draft emptied, and closed to the phone entries that were meant for it so far."""
        return self.holding({RESTARTS: str(self.attempt + 1)})

    def discard(self) -> Game:
        return without_draft(self.game, self.scope)


def setting(game: Game, live: bool) -> Setting:
    settings, phones = game.settings, live and game.settings.phones
    return Setting(
        live,
        phones,
        game.play.record.cards,
        settings.preferences,
        seated=frozenset(game.seats),
        self_running=phones and settings.self_running,
        with_names=settings.with_names,
    )


def live_scope(game: Game) -> Live:
    return Live(game.timeline.last_added(game.game_type.rules.actions[0]))


def live_draft(game: Game) -> Draft:
    return open_draft(game, live_scope(game))


def open_draft(game: Game, scope: Scope) -> Draft:
    """Returns a scope's draft, or refuses if the game has moved on. A correction follows its action."""
    actions, forms = game.timeline.actions, game.game_type.forms
    match scope:
        case Live() if scope == live_scope(game):
            return Draft(game, scope, "add", game.game_type.move, len(actions) + 1)
        case Addition(tag) if tag in forms:
            return Draft(game, scope, "add", tag, len(actions) + 1)
        case Correction(mode, tag, old, since) if number := game.timeline.follow(old, since):
            same_action = mode == "insert" or tag == actions[number - 1].tag()
            if same_action and (mode == "remove" or (tag in forms and number <= len(game.play.steps))):
                return Draft(game, scope, mode, tag, number)
    raise too_late()


def corrections_begun(game: Game, device: str) -> list[Draft]:
    """Returns the corrections that this device has changed and not confirmed."""
    begun = []
    for scope in game.drafts:
        if isinstance(scope, Correction) and scope.device in ("", device):
            with suppress(Refusal):
                begun.append(open_draft(game, scope))
    return [draft for draft in begun if draft.touched]


def without_draft(game: Game, scope: Scope) -> Game:
    gone = (scope, _unowned(scope))
    return replace(game, drafts={other: fields for other, fields in game.drafts.items() if other not in gone})


def _unowned(scope: Scope) -> Scope:
    """Returns the scope under which an earlier release stored this form, for any device to take up."""
    return scope_at(str(scope), "")
