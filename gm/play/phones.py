"""Seats, and entries from phones. They only ever fill the referee's draft."""

from dataclasses import dataclass, replace
from typing import Any

from gm.errors import Refusal, bad_record
from gm.i18n.phrases import Phrase, say, who
from gm.play import dealt, lobby
from gm.play.drafts import live_draft, live_scope
from gm.play.game import Game
from gm.play.scope import too_late
from gm.rules.form import FROM_PHONE, RESTARTS, Form
from gm.rules.proposals import Choice, ProposalForm

# The round that phones quoted, by which one that sends again learns that its entry had counted.
_ROUND = f"{FROM_PHONE}round"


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
    small_print: Phrase | None = None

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
    """Returns what a phone quotes to say which round, and which card, its entry is for."""
    return f"{live_scope(game)}.{form.fields.get(RESTARTS, 0)}.{form.subject}"


def senders(old: Game, new: Game) -> frozenset[str] | None:
    """Returns the phones whose entries are all that changed, or None. No other phone has any news."""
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


def _require_phones(game: Game) -> None:
    if not game.settings.phones:
        raise Refusal("forbidden", say("The referee has not switched on entry from phones."))


def claim(game: Game, device: str, player: str) -> Game:
    """Seats a phone. It cannot change seats by itself: it would read the entries of two."""
    _require_phones(game)
    if game.over:
        raise too_late()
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
    seated = replace(game, seats={**game.seats, player: device})
    return dealt.note_claim(lobby.withdrawn(seated, device), player)


def free(game: Game, player: str) -> Game:
    freed = replace(game, seats={seat: device for seat, device in game.seats.items() if seat != player})
    if player not in game.seats:
        return game
    return freed if lobby.nothing_seen(game) else dealt.note_look(freed, "freed_seat", player)


def give_up(game: Game, device: str) -> Game:
    """Frees the seat of a phone that chose the wrong name in the lobby."""
    if not lobby.nothing_seen(game):
        raise Refusal("seat_taken", say("This phone already has a seat. Ask the referee to free it."))
    return free(game, seat_of(game, device) or "")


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
    told = form.small_print(player)
    return Prompt(player, round_id(game, form), form.asking, bool(form.get(name)), sent, stands, ballot, told)


def _arrived(game: Game, device: str, for_round: str, name: str, value: str) -> bool:
    sent = {_ROUND: for_round, FROM_PHONE + name: value, f"{FROM_PHONE}by.{name}": device}
    return any(sent.items() <= fields.items() for fields in game.drafts.values())


def enter(game: Game, device: str, for_round: str, field: str, value: str) -> Game:
    """Puts a phone's text or vote in the round's draft. It is safe to send again."""
    _require_phones(game)
    player = seat_of(game, device)
    if player is None:
        raise Refusal("forbidden", say("This phone has no seat. Choose your name first."))
    if lobby.is_open(game):
        raise Refusal("closed", say("The game has not begun yet."))
    live, name = live_draft(game), f"{field}.{player}"
    form = live.form
    assert isinstance(form, ProposalForm)
    if game.over or for_round != round_id(game, form) or field != form.asking:
        if _arrived(game, device, for_round, name, value):
            return game
        if field == "vote":
            raise Refusal("closed", say("Too late: the vote was already closed."))
        raise Refusal("closed", say("Too late: the game moved on before your text was sent."))
    if form.get(name):
        raise Refusal("closed", say("The referee has already entered this for you."))
    if field == "vote" and all(choice.value != value for choice in form.ballot(player)):
        raise bad_record(say("You cannot vote for this one."))
    if not value.strip():
        raise bad_record(say("Write something first."))
    # A blank that the referee left would hide the entry.
    sent = {FROM_PHONE + name: value, f"{FROM_PHONE}by.{name}": device, _ROUND: for_round}
    return live.write({**sent, name: None})
