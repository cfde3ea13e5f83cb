"""How players look at the table: their colours, initials and animals."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple, get_args

from gm import limits
from gm.errors import bad_record
from gm.i18n.phrases import say
from gm.rules.model import PawnColour, Player, check_names
from gm.text import loose_key, name_key, person_key, tidy

COLOURS: tuple[PawnColour, ...] = get_args(PawnColour)

# Each animal, with what a team of them is called. Their number shares no factor with that of the colours,
# so two children with one animal have two colours.
ANIMALS = {
    "fox": ("foxes", "renards"),
    "owl": ("owls", "hiboux", "chouettes"),
    "panda": ("pandas",),
    "tiger": ("tigers", "tigres"),
    "frog": ("frogs", "grenouilles"),
    "lion": ("lions",),
    "rabbit": ("rabbits", "lapins"),
    "koala": ("koalas",),
    "whale": ("whales", "baleines"),
    "otter": ("otters", "loutres"),
    "wolf": ("wolves", "loups"),
    "dolphin": ("dolphins", "dauphins"),
    "cat": ("cats", "chats"),
    "dog": ("dogs", "chiens"),
    "bear": ("bears", "ours"),
    "penguin": ("penguins", "pingouins", "manchots"),
    "turtle": ("turtles", "tortues"),
    "elephant": ("elephants", "éléphants"),
    "mouse": ("mice", "souris"),
    "octopus": ("octopuses", "pieuvres"),
    "parrot": ("parrots", "perroquets"),
    "fish": ("fish", "poissons"),
    "flamingo": ("flamingos", "flamants"),
    "shark": ("sharks", "requins"),
    "dinosaur": ("dinosaurs", "dinosaures"),
    "hamster": ("hamsters",),
    "bee": ("bees", "abeilles"),
    "chick": ("chicks", "poussins"),
    "lizard": ("lizards", "lézards"),
    "dragon": ("dragons",),
    "giraffe": ("giraffes", "girafes"),
}

_ANIMAL_OF_TEAM = {loose_key(team): animal for animal, teams in ANIMALS.items() for team in teams}
_ARTICLES = ("les", "the")


def split_names(text: str) -> list[str]:
    return [name for part in re.split("[,;\n]", text) if name_key(name := tidy(part))]


def members(text: str) -> tuple[str, ...]:
    names = split_names(text)
    check_class(names)
    return tuple(names)


def check_class(names: list[str]) -> None:
    if len(names) > limits.CLASS_SIZE:
        raise bad_record(say("A class list holds at most %(limit)s names.", limit=limits.CLASS_SIZE))
    check_names(names, person_key)


def pawn_colour(typed: str) -> PawnColour | None:
    return next((colour for colour in COLOURS if colour == typed), None)


def check_colours(players: Sequence[Player]) -> None:
    """Refuses two pawns of one colour, unless every colour is taken."""
    chosen: dict[PawnColour, str] = {}
    for player in players if len({player.pawn_colour for player in players} - {None}) < len(COLOURS) else ():
        if player.pawn_colour in chosen:
            first = chosen[player.pawn_colour]
            raise bad_record(
                say("%(first)s and %(second)s have the same colour.", first=first, second=player.name)
            )
        if player.pawn_colour:
            chosen[player.pawn_colour] = player.name


def colours(players: Sequence[Player]) -> dict[str, PawnColour]:
    """Each player's colour by id: the one chosen, or else the next free one."""
    chosen = {player.pawn_colour for player in players}
    spare = cycle([colour for colour in COLOURS if colour not in chosen] or COLOURS)
    return {player.id: player.pawn_colour or next(spare) for player in players}


def _words(name: str) -> list[str]:
    """The words of a name, without a leading article."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name))
    return words[1:] if len(words) > 1 and words[0].lower() in _ARTICLES else words


def initials(players: Sequence[Player]) -> dict[str, str]:
    """Each player's initial by id, or two characters where it is shared: no two pawns read alike."""
    names = [_words(player.name) or [str(seat)] for seat, player in enumerate(players, 1)]
    sharing = Counter(loose_key(words[0][0]) for words in names)
    given: dict[str, str] = {}
    for seat, (player, words) in enumerate(zip(players, names, strict=True), 1):
        letters, last = "".join(words), words[-1]
        first = letters[0].upper()[0]
        candidates = [last] if last.isdecimal() and len(last) <= 2 else []
        if sharing[loose_key(letters[0])] == 1 or len(letters) == 1:
            candidates.append(first)
        if len(words) > 1:
            candidates.append(first + last[0].upper()[0])
        candidates += (first + letter.lower()[0] for letter in letters[1:])
        candidates += map(str, range(seat, seat + len(players)))
        taken = {label.lower() for label in given.values()}
        given[player.id] = next(candidate for candidate in candidates if candidate.lower() not in taken)
    return given


def animals_of(players: Sequence[Player]) -> dict[str, str]:
    """Each player's animal by id: the one that a team is named after, or else the next free one."""
    named = {
        player.id: _ANIMAL_OF_TEAM[key]
        for player in players
        for word in _words(player.name)[:1]
        if (key := loose_key(word)) in _ANIMAL_OF_TEAM
    }
    spare = cycle([animal for animal in ANIMALS if animal not in named.values()] or ANIMALS)
    return {player.id: named.get(player.id) or next(spare) for player in players}


class Seat(NamedTuple):
    id: str
    number: int
    name: str
    colour: str
    initials: str
    members: tuple[str, ...]
    animal: str | None = None


def seats_of(players: Sequence[Player], animals: bool = False) -> dict[str, Seat]:
    """Each player's seat by id. Arrivals come last, so nobody's colour or animal changes with them."""
    coloured = colours(players)
    letters, faces = ({}, animals_of(players)) if animals else (initials(players), {})
    return {
        p.id: Seat(
            p.id, number, p.name, coloured[p.id], letters.get(p.id, ""), p.team_members, faces.get(p.id)
        )
        for number, p in enumerate(players, 1)
    }
