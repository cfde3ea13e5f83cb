"""What the referee's page can ask of a game. A game type adds its own in its `web` module."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from gm import limits
from gm.errors import Refusal, stale
from gm.i18n.phrases import say
from gm.play import changes, lobby, phones, self_running, show, timers, undo
from gm.play.authorship import Authorship
from gm.play.drafts import Draft, live_draft, live_scope, open_draft
from gm.play.game import Game
from gm.play.scope import Scope, scope_at
from gm.service import clock
from gm.service.meneur import Meneur

Short = Annotated[str, Meta(max_length=limits.KEY_LENGTH)]
Number = Annotated[int, Meta(ge=0)]

MOST_RECEIPTS = 32
# The author of the steps that a game takes by itself.
OWN_SCREEN = "meneur"


class Command(Struct, frozen=True, kw_only=True, tag_field="verb"):
    # Whether it may come from a page that has missed a change.
    blind: ClassVar[bool] = False

    # A page numbers its commands, and sends each until a view shows its receipt.
    sender: Short = ""
    number: Number = 0
    # Who made it. A page that is reloaded with commands unsent is another sender, but the same screen.
    screen: Short = ""
    # The length of the log, and the game's revision, in the view that the page showed.
    log: Number = 0
    revision: Number = 0
    # The address of the correction or side form on the page; None for the round in progress.
    aside: Short | None = None
    # Set by the server, from a cookie.
    device: Short = ""

    def apply(self, meneur: Meneur, game: Game) -> Game:
        raise NotImplementedError

    def scope(self, game: Game) -> Scope:
        return live_scope(game) if self.aside is None else scope_at(self.aside, self.device)

    def draft(self, game: Game) -> Draft:
        return open_draft(game, self.scope(game))


def carry_out(meneur: Meneur, game_id: str, command: Command, prepare: Callable[[Game], Game]) -> Game:
    """Loads, checks, applies, saves and publishes. `prepare` does such things as draw the next card."""
    games = meneur.games
    with games.database.writing() as sql:
        old = games.get(game_id)
        if command.sender and command.number <= old.settings.receipts.get(command.sender, 0):
            return old
        _check_shown(old, command)
        new = timers.kept_to_its_stage(old, prepare(command.apply(meneur, old)))
        return games.save(sql, old, _with_receipt(_with_author(old, new, command), command))


def take_own_step(meneur: Meneur, game_id: str, prepare: Callable[[Game], Game]) -> Game:
    """Takes the step that is due, if one still is. It counts as a change by another screen."""

    def stepped(old: Game) -> Game:
        if not self_running.is_due(old, now := clock.now()):
            return old
        new = timers.kept_to_its_stage(old, prepare(self_running.next_step(old, now)))
        return _with_author(old, new, Command(screen=OWN_SCREEN))

    return meneur.games.change(game_id, stepped)


def _check_shown(game: Game, command: Command) -> None:
    """Refuses unless the page had shown every change by another screen to the log, the timer or its form."""
    others = game.authorship(command.scope(game)).last_by_others(command.screen)
    if not command.blind and (command.log != game.timeline.length or command.revision < others):
        raise Refusal("stale", say("Another screen changed the game first. Look at it before you go on."))


def _with_author(old: Game, new: Game, command: Command) -> Game:
    """Notes who changed the form. The timer counts as part of the round's."""
    scope = command.scope(old)
    if old.drafts.get(scope) == new.drafts.get(scope) and old.settings.timer == new.settings.timer:
        return new
    open_forms = set(map(str, (live_scope(new), *new.drafts)))
    authors: dict[str, Authorship] = {
        **old.settings.authors,
        str(scope): old.authorship(scope).then(command.screen, old.revision + 1),
    }
    # An undo reopens a round only by changing the log, which every page must then have shown.
    return new.with_settings(authors={form: last for form, last in authors.items() if form in open_forms})


def _with_receipt(game: Game, command: Command) -> Game:
    if not command.sender:
        return game
    others = [pair for pair in game.settings.receipts.items() if pair[0] != command.sender]
    return game.with_settings(receipts={**dict(others[1 - MOST_RECEIPTS :]), command.sender: command.number})


class Tap(Command, frozen=True, tag="tap"):
    # None removes a field.
    fields: dict[str, str | None] = {}

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return self.draft(game).tap(self.fields)


class Confirm(Command, frozen=True, tag="confirm"):
    def apply(self, meneur: Meneur, game: Game) -> Game:
        draft = self.draft(game)
        new = changes.confirm(draft, time.time())
        if draft.live and draft.form.next_round_fields and not (following := live_draft(new)).typed:
            return following.holding(draft.form.next_round_fields).game
        return new


class Undo(Command, frozen=True, tag="undo"):
    def apply(self, meneur: Meneur, game: Game) -> Game:
        return undo.step_back(game) or changes.travel(game, "undo", time.time())


class Redo(Command, frozen=True, tag="redo"):
    def apply(self, meneur: Meneur, game: Game) -> Game:
        return changes.travel(game, "redo", time.time())


class Restart(Command, frozen=True, tag="restart"):
    keep: tuple[Short, ...] = ()

    def apply(self, meneur: Meneur, game: Game) -> Game:
        draft = self.draft(game)
        return draft.restarted().tap({name: draft.visible.get(name) for name in self.keep})


class Discard(Command, frozen=True, tag="discard"):
    """Leaves a correction or a side form, which no other device shares."""

    blind = True

    def apply(self, meneur: Meneur, game: Game) -> Game:
        with suppress(Refusal):
            if not (draft := self.draft(game)).live:
                return draft.discard()
        return game


class TimerCommand(Command, frozen=True, kw_only=True):
    # When it was tapped, in milliseconds on the server's clock: on poor wifi that can be long ago.
    at: float | None = None

    @property
    def when(self) -> float:
        now = clock.now()
        return now if self.at is None else min(max(self.at / 1000, now - timers.LONGEST), now)


class StartTimer(TimerCommand, frozen=True, tag="start_timer"):
    name: Short

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return timers.start(game, self.name, self.when)


class RunTimer(TimerCommand, frozen=True, tag="run_timer"):
    running: bool

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return timers.adjust(game, self.when, self.running)


class ExtendTimer(TimerCommand, frozen=True, tag="extend_timer"):
    def apply(self, meneur: Meneur, game: Game) -> Game:
        return timers.adjust(game, self.when, extra=timers.EXTRA_SECONDS)


class StopTimer(Command, frozen=True, tag="stop_timer"):
    def apply(self, meneur: Meneur, game: Game) -> Game:
        return game.with_settings(timer=None)


class LengthenTimer(Command, frozen=True, tag="lengthen_timer"):
    name: Short
    longer: bool

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return timers.lengthen(game, self.name, self.longer)


class SwitchSound(Command, frozen=True, tag="sound"):
    on: bool

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return game.with_settings(sound=self.on)


class SwitchShow(Command, frozen=True, tag="staging"):
    blind = True

    on: bool

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return game.with_settings(show=self.on)


class SwitchShowSound(Command, frozen=True, tag="show_sound"):
    """Gives the show's sounds to the device that asks, and so takes them from any other."""

    blind = True

    on: bool

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return game.with_settings(speaker=self.device if self.on else None)


class MoveShow(Command, frozen=True, tag="move_show"):
    """Steps to a beat, or with none skips the show. If it comes too late for its show, it does nothing."""

    blind = True

    beat: Number | None = None

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return show.moved_on(game, self.beat, clock.now()) if self.log == game.timeline.length else game


class ReplayShow(Command, frozen=True, tag="replay_show"):
    blind = True

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return show.replayed(game, clock.now())


class SwitchCoach(Command, frozen=True, tag="coach"):
    on: bool

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return game.with_settings(coach=self.on)


class SwitchPhones(Command, frozen=True, tag="phones"):
    on: bool

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return phones.switch(game, self.on)


class AnswerNewcomer(Command, frozen=True, tag="newcomer"):
    blind = True

    name: Short
    accepted: bool

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return lobby.answered(game, self.name, self.accepted)


class Begin(Command, frozen=True, tag="begin"):
    blind = True

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return lobby.closed(game)


class ReopenLobby(Command, frozen=True, tag="reopen_lobby"):
    blind = True

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return lobby.reopened(game)


class SwitchSelfRunning(Command, frozen=True, tag="self_running"):
    on: bool

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return game.with_settings(self_running=self.on, paused=False)


class SwitchNames(Command, frozen=True, tag="with_names"):
    blind = True

    on: bool

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return game.with_settings(with_names=self.on)


class Pause(Command, frozen=True, tag="pause"):
    blind = True

    on: bool

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return game.with_settings(paused=True) if self.on else self_running.resumed(game)


class GoOn(Command, frozen=True, tag="go_on"):
    """Ends a step of a round that runs itself. It names the step, so that two taps do not end two."""

    stage: Short

    def apply(self, meneur: Meneur, game: Game) -> Game:
        if game.over or live_draft(game).form.stage != self.stage:
            raise stale()
        return self_running.next_step(game, clock.now())


COMMANDS: tuple[type[Command], ...] = (
    *(Tap, Confirm, Undo, Redo, Restart, Discard),
    *(StartTimer, RunTimer, ExtendTimer, StopTimer, LengthenTimer),
    *(SwitchShow, SwitchShowSound, MoveShow, ReplayShow),
    *(SwitchSound, SwitchCoach, SwitchPhones),
    *(AnswerNewcomer, Begin, ReopenLobby, SwitchSelfRunning, SwitchNames, Pause, GoOn),
)
