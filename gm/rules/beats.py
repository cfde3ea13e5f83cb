"""The beats of a show: how a game tells one move, as plain data that every screen may see."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from gm.i18n.phrases import Phrase, Who, say, say_n, who
from gm.rules.model import CardText

Sound = Literal["", "slip", "stamp", "fanfare", "steps", "hex", "curse"]

# A show is hurried to fit in this, and may last a little longer for each player past the sixth.
LONGEST_SECONDS = 20
SECONDS_A_PLAYER = 2
# More people than this are counted, not named.
MOST_NAMES = 4

WHO_WAS_FOOLED = say("Who was fooled?")
BLUFF = say("Bluff!")


class Score(NamedTuple):
    player: str
    before: int
    after: int


class Beat(Struct, frozen=True, kw_only=True):
    """One moment on screen. The parts that it has are shown in the order of these fields."""

    seconds: float
    sound: Sound = ""
    # Whether it belongs to the turning of a card, which can come before the move is confirmed.
    reveals: bool = False
    # Whether the referee's page has already shown it, and so goes straight on.
    known: bool = False
    mood: Literal["", "bright", "dark"] = ""

    # In the corner, after the front of the card.
    front: str = ""
    caption: Phrase | None = None
    # One of static/pictures.
    picture: str = ""
    headline: Phrase | None = None
    slip: str = ""
    stamp: Phrase | None = None
    # The true answer: `answer` is its hidden side.
    card: CardText | None = None
    answer: str = ""
    # They come in one by one, halfway through.
    believers: tuple[str, ...] = ()
    hands: int = 0
    # Those whom `title` and `detail` are about, and what they gain: `arrows` are (way, count), 0 being up.
    players: tuple[str, ...] = ()
    title: Phrase | None = None
    detail: Phrase | None = None
    arrows: tuple[tuple[int, int], ...] = ()
    mark: str = ""
    notes: tuple[Phrase, ...] = ()
    scores: tuple[Score, ...] = ()
    # Those of `scores` who are shown with their gain and no total.
    gain_only: tuple[str, ...] = ()
    # The game's own drawing, which is given the `scene` and the `beat`.
    template: str = ""
    # By player: what their phone adds.
    own: Mapping[str, Phrase] = {}


def paced(beats: Sequence[Beat], players: int) -> tuple[Beat, ...]:
    """Returns the beats, all shortened alike if together they would last too long."""
    longest = LONGEST_SECONDS + SECONDS_A_PLAYER * max(players - 6, 0)
    haste = max(sum(beat.seconds for beat in beats) / longest, 1)
    return tuple(structs.replace(beat, seconds=int(beat.seconds / haste * 100) / 100) for beat in beats)


def reading_seconds(text: str) -> float:
    """Returns how long to leave up a text that the table has already heard."""
    return min(1.8 + len(text) / 50, 4)


def named(players: Sequence[str]) -> Who | Phrase:
    """Returns the players' names or, past `MOST_NAMES`, how many they are."""
    many = len(players) > MOST_NAMES
    return say_n("%(num)s player", "%(num)s players", len(players)) if many else who(players)


def found_by(players: Sequence[str]) -> Phrase:
    return say_n("%(players)s found it", "%(players)s found it", len(players), players=named(players))


def believed_by(players: Sequence[str]) -> Phrase:
    return say_n("%(players)s believed it", "%(players)s believed it", len(players), players=named(players))


def believed_you(players: Sequence[str]) -> Phrase:
    return say_n(
        "%(players)s believed you!", "%(players)s believed you!", len(players), players=named(players)
    )


def written_by(players: Sequence[str]) -> Phrase:
    """Says who wrote the true answer unaided."""
    return say_n(
        "%(players)s wrote it without seeing the card!",
        "%(players)s wrote it without seeing the card!",
        len(players),
        players=named(players),
    )


def signed_by(authors: Sequence[str]) -> Phrase:
    return say("Signed %(players)s", players=named(authors))
