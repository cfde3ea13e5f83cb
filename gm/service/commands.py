"""What the referee's page can ask of a game. A game type adds its own in its `web` module."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct

from gm import limits
from gm.errors import Refusal, stale
from gm.i18n.phrases import say
from gm.play import changes, phones, timers
from gm.play.drafts import Draft, live_draft, open_draft
from gm.play.game import Game
from gm.play.scope import closed, parse_scope
from gm.rules.form import reserved
from gm.service import clock
from gm.service.meneur import Meneur

Short = Annotated[str, Meta(max_length=limits.KEY_LENGTH)]
Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]

PAGES_REMEMBERED = 32


class Command(Struct, frozen=True, kw_only=True, tag_field="verb"):
    # A page numbers its commands and sends each until it is answered.
    sender: Short = ""
    number: Number = 0
    # The length of the log as the page showed it, or as its own earlier commands will leave it.
    seen: int = 0
    # The draft on the page. None is the round that its last confirm opens.
    scope: Short | None = None
    attempt: int = 0

    def apply(self, meneur: Meneur, game: Game) -> Game:
        raise NotImplementedError

    def draft(self, game: Game) -> Draft:
        """Refuses unless it is still the one that the referee had in front of them."""
        if self.scope is None and self.seen != game.timeline.length:
            raise closed()
        draft = live_draft(game) if self.scope is None else open_draft(game, parse_scope(self.scope))
        if draft.attempt != self.attempt:
            raise closed()
        return draft

    def check_log(self, game: Game) -> None:
        if self.seen != game.timeline.length:
            raise stale()


def carry_out(meneur: Meneur, game_id: str, command: Command, prepare: Callable[[Game], Game]) -> Game:
    """Load, check, apply, save, publish. `prepare` readies the next round, such as by drawing its card."""
    games = meneur.games
    with games.database.writing() as sql:
        old = games.get(game_id)
        receipts = old.settings.receipts
        if command.sender in receipts and command.number <= receipts[command.sender]:
            return old
        new = prepare(command.apply(meneur, old))
        if command.sender:
            others = [pair for pair in receipts.items() if pair[0] != command.sender][1 - PAGES_REMEMBERED :]
            new = new.with_settings(receipts={**dict(others), command.sender: command.number})
        return games.save(sql, old, new)


class Tap(Command, frozen=True, tag="tap"):
    fields: dict[str, str | None] = {}
    # What the page showed in each of them: nobody replaces an entry that they have not seen.
    was: dict[str, str] = {}
    # Steps of a counter, which add up with those of another tablet.
    add: dict[str, Number] = {}

    def apply(self, meneur: Meneur, game: Game) -> Game:
        draft, fields = self.draft(game), dict(self.fields)
        now = draft.visible
        if any(
            now.get(name, "") not in (self.was.get(name, now.get(name, "")), new or "")
            for name, new in fields.items()
        ):
            raise Refusal(
                "stale", say("Another screen had just changed this entry, so your tap was not taken.")
            )
        for name, step in self.add.items():
            start = fields.get(name, now.get(name)) or "0"
            with suppress(ValueError):
                step += int(start)
            fields[name] = str(step)
        return draft.tap(fields)


class Confirm(Command, frozen=True, tag="confirm"):
    # The fields as the page showed them, and how many entries from phones it had drawn.
    shown: dict[str, str] = {}
    entries: int = 0

    def apply(self, meneur: Meneur, game: Game) -> Game:
        draft = self.draft(game)
        self.check_log(game)
        self._check_shown(draft)
        new = changes.confirm(draft, time.time())
        if draft.live and draft.form.habits and not (following := live_draft(new)).typed:
            return following.holding(draft.form.habits).game
        return new

    def _check_shown(self, draft: Draft) -> None:
        if self.entries != phones.entries(draft):
            raise Refusal(
                "stale", say("A phone has just sent an entry. Nothing was confirmed: check, then confirm.")
            )
        if self.shown == draft.visible:
            return
        hidden = {name: value for name, value in draft.typed.items() if reserved(name)}
        on_the_page = draft.holding({**{n: v for n, v in self.shown.items() if not reserved(n)}, **hidden})
        if _outcome(on_the_page) != _outcome(draft):
            cause = say("Another screen has changed this entry. Nothing was confirmed: check, then confirm.")
            raise Refusal("stale", cause)


def _outcome(draft: Draft) -> object:
    try:
        return draft.edit()
    except Refusal as refusal:
        return refusal.phrase


class Undo(Command, frozen=True, tag="undo"):
    def apply(self, meneur: Meneur, game: Game) -> Game:
        self.check_log(game)
        return changes.travel(game, "undo", time.time())


class Redo(Command, frozen=True, tag="redo"):
    def apply(self, meneur: Meneur, game: Game) -> Game:
        self.check_log(game)
        return changes.travel(game, "redo", time.time())


class Restart(Command, frozen=True, tag="restart"):
    keep: tuple[Short, ...] = ()

    def apply(self, meneur: Meneur, game: Game) -> Game:
        draft = self.draft(game)
        return draft.restarted().tap({name: draft.visible.get(name) for name in self.keep})


class Discard(Command, frozen=True, tag="discard"):
    def apply(self, meneur: Meneur, game: Game) -> Game:
        with suppress(Refusal):
            return self.draft(game).discard()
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


class SwitchPhones(Command, frozen=True, tag="phones"):
    on: bool

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return phones.switch(game, self.on)


class FreeSeat(Command, frozen=True, tag="free"):
    player: Short

    def apply(self, meneur: Meneur, game: Game) -> Game:
        return phones.free(game, self.player)


COMMANDS: tuple[type[Command], ...] = (
    *(Tap, Confirm, Undo, Redo, Restart, Discard),
    *(StartTimer, RunTimer, ExtendTimer, StopTimer, LengthenTimer),
    *(SwitchSound, SwitchPhones, FreeSeat),
)
