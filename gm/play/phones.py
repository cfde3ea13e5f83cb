"""Seats, and entries from phones. They only ever fill the referee's draft."""

from dataclasses import dataclass, replace
from typing import Any

from gm.errors import Refusal, bad_record
from gm.i18n.phrases import say, who
from gm.play.drafts import Draft, live_draft, live_scope
from gm.play.game import Game
from gm.play.scope import closed
from gm.rules.form import FROM_PHONE, RESTARTS, Form
from gm.rules.proposals import Choice, ProposalForm

_COUNT = f"{FROM_PHONE}count"


@dataclass(frozen=True, slots=True)
class Prompt:
    """What one phone may know beyond the scene: what it is asked, and what it sent."""

    player: str
    round: str
    asking: str | None
    entered_for: bool = False
    sent: str = ""
    # False once the referee has changed or set aside what was sent, or a vote has become impossible.
    stands: bool = False
    ballot: tuple[Choice, ...] = ()

    @property
    def worded(self) -> bool:
        return any(choice.text for choice in self.ballot)


def switch(game: Game, on: bool) -> Game:
    return game.with_settings(phones=on and game.game_type.takes_phones)


def seat_of(game: Game, device: str) -> str | None:
    if not game.settings.phones:
        return None
    table = game.play.position.table
    return next((player for player, held in game.seats.items() if held == device and table.has(player)), None)


def round_id(game: Game, form: Form[Any]) -> str:
    """What a phone quotes to say which round, and which card, its entry is for."""
    return f"{live_scope(game)}.{form.fields.get(RESTARTS, 0)}.{form.subject}"


def entries(draft: Draft) -> int:
    """How many entries phones have made. A page quotes it, since it is not given the entries themselves."""
    return int(draft.fields.get(_COUNT, 0))


def senders(old: Game, new: Game) -> frozenset[str] | None:
    """The phones whose entries are all that changed, or None. No other phone has anything new to show."""
    if any(
        getattr(old, part) is not getattr(new, part) for part in ("play", "timeline", "settings", "seats")
    ):
        return None
    before, after = (game.drafts.get(live_scope(new), {}) for game in (old, new))
    changed = {name for name, _ in before.items() ^ after.items()}
    if not changed or not all(name.startswith(FROM_PHONE) for name in changed):
        return None
    by = (
        after.get(f"{FROM_PHONE}by.{name.removeprefix(FROM_PHONE).removeprefix('by.')}") for name in changed
    )
    return frozenset(filter(None, by))


def _require_open(game: Game) -> None:
    if not game.settings.phones:
        raise Refusal("forbidden", say("The referee has not switched on entry from phones."))
    if game.over:
        raise closed()


def claim(game: Game, device: str, player: str) -> Game:
    """A phone cannot change seats by itself: it would read the entries of one it had left."""
    _require_open(game)
    game.play.position.table.require(player)
    if game.seats.get(player) == device:
        return game
    if player in game.seats:
        raise Refusal(
            "seat_taken",
            say("Another phone has the seat of %(player)s. Ask the referee.", player=who(player)),
        )
    if seat_of(game, device):
        raise Refusal("seat_taken", say("This phone already has a seat. Ask the referee to free it."))
    return replace(game, seats={**game.seats, player: device})


def free(game: Game, player: str) -> Game:
    return replace(game, seats={seat: device for seat, device in game.seats.items() if seat != player})


def prompt(game: Game, form: Form[Any], player: str, device: str) -> Prompt:
    assert isinstance(form, ProposalForm)
    if form.asking is None:
        return Prompt(player, round_id(game, form), None)
    name = f"{form.asking}.{player}"
    ballot = tuple(form.ballot(player)) if form.asking == "vote" else ()
    # Whoever claims a freed seat does not get its earlier entries.
    sent = form.get(FROM_PHONE + name) if form.get(f"{FROM_PHONE}by.{name}") == device else ""
    ticked = name not in form.fields and any(choice.value == sent for choice in ballot)
    stands = bool(sent) and (ticked or form.stands(form.asking, player))
    return Prompt(player, round_id(game, form), form.asking, bool(form.get(name)), sent, stands, ballot)


def enter(game: Game, device: str, for_round: str, field: str, value: str) -> Game:
    _require_open(game)
    player = seat_of(game, device)
    if player is None:
        raise Refusal("forbidden", say("This phone has no seat. Choose your name first."))
    live = live_draft(game)
    form = live.form
    assert isinstance(form, ProposalForm)
    if for_round != round_id(game, form) or field != form.asking:
        raise closed()
    name = f"{field}.{player}"
    if form.get(name):
        raise Refusal("closed", say("The referee has already entered this for you."))
    if field == "vote" and all(choice.value != value for choice in form.ballot(player)):
        raise bad_record(say("You cannot vote for this one."))
    if not value.strip():
        raise bad_record(say("Write something first."))
    # A blank that the referee left would hide the entry.
    sent = {FROM_PHONE + name: value, f"{FROM_PHONE}by.{name}": device, _COUNT: str(entries(live) + 1)}
    return live.write({**sent, name: None})
