"""A game as it stands at one instant: its record, and all that surrounds it at the table."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from msgspec import Struct, structs

from gm.play.authorship import Authorship
from gm.play.looks import Look
from gm.play.replay import Play, Report
from gm.play.scope import Scope
from gm.play.timeline import Timeline
from gm.rules.form import RESTARTS, SEED, Fields
from gm.rules.game_type import GameType
from gm.rules.model import Action

# A watch link follows a rematch on the same evening, not next week's game.
REMATCH_SECONDS = 6 * 3600


class Timer(Struct, frozen=True):
    name: str
    # Seconds since the epoch while running; None while paused.
    ends_at: float | None
    remaining: float = 0


class Showing(Struct, frozen=True):
    """When a show began, on the server's clock. `gm/play/show.py` says of what."""

    start: float
    on_tv: bool = False
    # Whether the turning of the card has had a show of its own.
    after_reveal: bool = False
    replayed: bool = False
    # When the game was paused, while it still is.
    held_at: float | None = None


class Settings(Struct, frozen=True):
    phones: bool = False
    # Whether the game waits for players to take their seats, and the name that each unseated phone asks for.
    lobby: bool = False
    newcomers: dict[str, str] = {}
    # Whether the referee has brought the lobby back, after phones could read their cards.
    lobby_reopened: bool = False
    # Whether a round that needs no referee takes its own steps, and then whether proposals bear names.
    self_running: bool = False
    with_names: bool = False
    paused: bool = False
    sound: bool = False
    # Whether the TV keeps its QR code once the game is under way.
    keeps_code: bool = False
    show: bool = True
    showing: Showing | None = None
    # The referee's device that plays the show's sounds.
    speaker: str | None = None
    # Whether the referee is shown what to say and do at each step.
    coach: bool = False
    looks: tuple[Look, ...] = ()
    # The game type's own, such as how its board is turned.
    preferences: dict[str, str] = {}
    timer_seconds: dict[str, int] = {}
    timer: Timer | None = None
    # Decided when the rematch starts: an undo and a redo would later move the end.
    link_follows_rematch: bool = False
    # Goes into the table's link, which a new salt therefore withdraws.
    table_salt: str = ""
    # The table's number at a club evening; 0 for any other game.
    table_number: int = 0
    # Whether it was stopped, with nothing entered, because its players were seated anew.
    gave_way: bool = False
    # The number of the last command carried out for each recent page, so that none counts twice.
    receipts: dict[str, int] = {}
    # By the text of each open form's scope.
    authors: dict[str, Authorship] = {}

    @property
    def words_language(self) -> str:
        """The language of the game's cards, whatever that of the pages."""
        return "en" if self.preferences.get("language") == "en" else "fr"


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    token: str
    play: Play
    timeline: Timeline
    version: int = 1
    # Grows with every write, drafts included, so that a page can tell which of two views is newer.
    revision: int = 1
    settings: Settings = field(default_factory=Settings)
    drafts: Mapping[Scope, Fields] = field(default_factory=dict)
    # Player id to the fingerprint of the phone that claimed the seat.
    seats: Mapping[str, str] = field(default_factory=dict)
    # The report as it stood at the end: a later fix to the rules does not change who won.
    result: Report | None = None
    ended_at: float | None = None
    rematch: str | None = None

    @property
    def game_type(self) -> GameType:
        return self.play.record.game_type

    @property
    def report(self) -> Report:
        return self.result or self.play.report()

    @property
    def over(self) -> bool:
        return bool(self.report["over"])

    @property
    def gave_way(self) -> bool:
        """Whether it gave way to a new seating, and no undo has brought it back."""
        return self.settings.gave_way and self.over and not self.play.position.rounds

    @property
    def untouched(self) -> bool:
        """Whether nothing has been entered, even in an unconfirmed round."""
        fields = (pair for draft in self.drafts.values() for pair in draft.items())
        return not (
            self.timeline.length or any(value for name, value in fields if name not in (SEED, RESTARTS))
        )

    def before_undo(self, play: Play) -> tuple[Action, ...] | None:
        """Returns the actions that stood before the latest undos, unless `play` has gone a move further."""
        former = self.timeline.before_undo
        moves = sum(action.tag() == self.game_type.move for action in former or ())
        return former if moves >= play.position.rounds else None

    def with_settings(self, **changes: object) -> "Game":
        return replace(self, settings=structs.replace(self.settings, **changes))

    def with_preferences(self, **changes: str) -> "Game":
        return self.with_settings(preferences={**self.settings.preferences, **changes})

    def authorship(self, scope: Scope) -> Authorship:
        return self.settings.authors.get(str(scope), Authorship())

    def timer_seconds(self, name: str) -> int:
        return self.settings.timer_seconds.get(name, self.game_type.timers[name].seconds)


def new_id() -> str:
    """Returns a random id, so that backups from two machines merge."""
    return secrets.token_hex(6)


def new_token() -> str:
    """Returns 99 random bits, with no capitals or look-alike letters: people may have to type them."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(20))
