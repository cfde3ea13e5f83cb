"""Seats, and entries from phones. They only ever fill the referee's draft."""

from dataclasses import replace

from gm.errors import Refusal, bad_record
from gm.i18n.phrases import say, who
from gm.play.game import Game
from gm.rules.form import FROM_PHONE, RESTARTS, ProposalForm
from gm.service.forms import Draft, closed, live_form


def switch(game: Game, on: bool) -> Game:
    return game.with_settings(phones=on and game.game_type.takes_phones)


def seat_of(game: Game, device: str) -> str | None:
    if not game.settings.phones:
        return None
    table = game.play.position.table
    return next((player for player, held in game.seats.items() if held == device and table.has(player)), None)


def round_id(live: Draft) -> str:
    """What a phone quotes to say which round its entry is for."""
    return f"{live.scope}.{live.draft.get(RESTARTS, 0)}"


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


def own_entry(live: Draft, field: str, player: str, device: str) -> str:
    """What this very phone sent: whoever claims a freed seat does not get its earlier entries."""
    name = f"{FROM_PHONE}{field}.{player}"
    return live.draft.get(name, "") if live.draft.get(f"{FROM_PHONE}by.{field}.{player}") == device else ""


def enter(game: Game, device: str, for_round: str, field: str, value: str) -> Game:
    _require_open(game)
    player = seat_of(game, device)
    if player is None:
        raise Refusal("forbidden", say("This phone has no seat. Choose your name first."))
    live = live_form(game)
    sheet = live.sheet
    assert isinstance(sheet, ProposalForm)
    if for_round != round_id(live) or field != sheet.asking:
        raise closed()
    name = f"{field}.{player}"
    if sheet.get(name):
        raise Refusal("closed", say("The referee has already entered this for you."))
    if field == "vote" and all(choice.value != value for choice in sheet.ballot(player)):
        raise bad_record(say("You cannot vote for this one."))
    if not value.strip():
        raise bad_record(say("Write something first."))
    # A blank that the referee left would hide the entry.
    return live.write({FROM_PHONE + name: value, f"{FROM_PHONE}by.{name}": device}, without={name})
