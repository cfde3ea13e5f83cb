"""All that the table may know of a game. Phones and the TV are rendered from this and nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gm.i18n.phrases import Phrase, say
from gm.play import lobby
from gm.play.drafts import live_draft, setting
from gm.play.finish import Finish, finish_of
from gm.play.game import Game, Timer
from gm.play.looks import Look
from gm.play.news import News, latest_news
from gm.play.replay import Play
from gm.play.seating import Seat, seats_of
from gm.rules.form import Form
from gm.rules.game_type import GameType
from gm.rules.model import Options
from gm.rules.moment import Moment
from gm.rules.proposals import ProposalForm


@dataclass(frozen=True, slots=True)
class Scene:
    """Plain values only: there is no way from here to the game, a draft or a hidden side."""

    game_type: GameType
    token: str
    options: Options
    timer: Timer | None
    sound: bool
    words_language: str
    keeps_code: bool
    # Whether each move is played as a show.
    with_show: bool
    phones: bool
    in_lobby: bool
    # Those who play on a phone.
    seated: frozenset[str]
    # Those who have written or voted, while phones are asked to.
    ready: frozenset[str] | None
    self_running: bool
    paused: bool
    looks: Sequence[Look]
    rounds: int
    seats: Mapping[str, Seat]
    names: Mapping[str, str]
    present: Sequence[Seat]
    # Each player's line in the report.
    facts: Mapping[str, Mapping[str, Any]]
    upcoming: Phrase | None
    finish: Finish | None
    news: Sequence[News]
    # What the game type chose to show.
    public: Any

    @property
    def over(self) -> bool:
        return self.finish is not None

    @property
    def heading(self) -> Phrase:
        return say("Game over") if self.over else self.game_type.story.heading(self.rounds + 1)

    @property
    def standings(self) -> list[Seat]:
        """The seats by rank, with those who left at the end."""
        return sorted(
            self.seats.values(), key=lambda seat: self.facts[seat.id]["rank"] or len(self.seats) + 1
        )

    @property
    def marks(self) -> dict[str | None, str]:
        """Each player's gain in the last action."""
        return {line.player: line.mark for line in self.news[0].lines} if len(self.news) == 1 else {}

    @property
    def in_teams(self) -> bool:
        return any(seat.members for seat in self.seats.values())


def scene_of(game: Game, then: Play | None = None, form: Form[Any] | None = None) -> Scene:
    """Returns the game's scene or, with `then`, that of a past play or of a correction's result.

    `form` is the round's, if the caller already has it.
    """
    play, story = then or game.play, game.game_type.story
    position, report = play.position, then.report() if then else game.report
    seats = seats_of(position.table.players, game.game_type.animals)
    form = None if then or game.over else form or live_draft(game).form
    in_lobby = lobby.is_open(game)
    on_phones = form if isinstance(form, ProposalForm) and game.settings.phones and not in_lobby else None
    asking = on_phones if on_phones and on_phones.asking else None
    self_running = bool(on_phones and on_phones.self_running)
    around = replace(setting(game, not then), cards=play.record.cards)
    return Scene(
        game_type=game.game_type,
        token=game.token,
        options=play.record.options,
        timer=game.settings.timer,
        sound=game.settings.sound,
        words_language=game.settings.words_language,
        keeps_code=game.settings.keeps_code,
        with_show=game.settings.show,
        phones=game.settings.phones,
        in_lobby=in_lobby,
        seated=frozenset(game.seats if game.settings.phones else ()),
        ready=frozenset(filter(asking.has_answered, position.table.present)) if asking else None,
        self_running=self_running,
        paused=self_running and game.settings.paused,
        looks=game.settings.looks,
        rounds=position.rounds,
        seats=seats,
        names=position.table.names,
        present=tuple(seats[player] for player in position.table.present),
        facts=report["players"],
        upcoming=story.upcoming(position),
        finish=finish_of(play, report, seats) if game.over and not then else None,
        news=() if then else latest_news(game),
        public=game.game_type.public(Moment(position, play.steps, around, form)),
    )
