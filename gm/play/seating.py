"""How players look at the table: their colours and initials."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple, get_args

from gm import limits
from gm.errors import bad_record
from gm.i18n.phrases import say
from gm.rules.model import PawnColour, Player, check_names
from gm.text import loose_key, name_key, person_key, tidy

COLOURS: tuple[PawnColour, ...] = get_args(PawnColour)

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
    """Pawns may share a colour only once every colour is taken."""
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
    """Those chosen, then the free ones in order."""
    chosen = {player.pawn_colour for player in players}
    spare = cycle([colour for colour in COLOURS if colour not in chosen] or COLOURS)
    return {player.id: player.pawn_colour or next(spare) for player in players}


def initials(players: Sequence[Player]) -> dict[str, str]:
    """Two characters that differ from player to player, so that colour is never needed."""
    given: dict[str, str] = {}
    for seat, player in enumerate(players, 1):
        words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", player.name)) or [str(seat)]
        words = words[1:] if len(words) > 1 and words[0].lower() in _ARTICLES else words
        letters = "".join(words)
        first = letters[0].upper()[0]
        if len(words) > 1:
            last = words[-1]
            preferred = [last if last.isdecimal() and len(last) <= 2 else first + last[0].upper()[0]]
        else:
            preferred = [letters] if len(letters) == 1 else []
        candidates = [*preferred, *(first + letter.lower()[0] for letter in letters[1:])]
        candidates += map(str, range(seat, seat + len(players)))
        given[player.id] = next(candidate for candidate in candidates if candidate not in given.values())
    return given


@lru_cache(maxsize=256)
def easily_confused(names: tuple[str, ...]) -> bool:
    """Whether a row of buttons, one for each name, may cut two of them down to the same letters."""
    return len(names) > 6 or len({loose_key(name)[:4] for name in names}) < len(names)


class Seat(NamedTuple):
    id: str
    number: int
    name: str
    colour: str
    initials: str
    members: tuple[str, ...]


@lru_cache(maxsize=256)
def seats_of(players: tuple[Player, ...]) -> dict[str, Seat]:
    coloured, letters = colours(players), initials(players)
    return {
        p.id: Seat(p.id, number, p.name, coloured[p.id], letters[p.id], p.team_members)
        for number, p in enumerate(players, 1)
    }
