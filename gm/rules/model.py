"""What every game is made of: players, and the actions that all games share."""

import unicodedata
from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from gm import limits
from gm.errors import Refusal, bad_record
from gm.i18n.phrases import say
from gm.text import name_key

PlayerId = Annotated[str, Meta(min_length=1, max_length=limits.ID_LENGTH)]
Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
CardColour = Literal["pink", "blue", "green", "yellow"]
Face = Literal["word", "definition"]
PawnColour = Literal[
    "red", "blue", "green", "yellow", "purple", "orange", "teal", "pink", "brown", "black", "white", "grey"
]


class Value(Struct, frozen=True, omit_defaults=True):
    pass


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """House rules. Defaults are written out too, so that changing one never alters a stored game."""


class Player(Value, frozen=True):
    id: PlayerId
    name: str
    pawn_colour: PawnColour | None = None
    team_members: Annotated[tuple[str, ...], Meta(max_length=limits.CLASS_SIZE)] = ()
    # "Child 7", "Team 2" or an erased name: nobody to follow across games.
    anonymous: bool = False


# Letters and symbols that print as nothing: Hangul fillers, the Braille blank and the null note head.
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"


def is_visible(name: str) -> bool:
    """Whether a name prints as something. Marks alone do not, as they have no letter to sit on."""
    return any(c not in _FILLERS and not unicodedata.category(c).startswith("M") for c in name_key(name))


def readable(name: str) -> str:
    """Returns a name with a sign before it if it is invisible: earlier releases stored and exported those."""
    return name if is_visible(name) else f"?{name[1 - limits.NAME_LENGTH :]}"


def check_name(name: str) -> None:
    if len(name) > 4 * limits.NAME_LENGTH or len(unicodedata.normalize("NFC", name)) > limits.NAME_LENGTH:
        raise bad_record(
            say(
                "“%(start)s…” is too long: a name has at most %(limit)s characters.",
                start=name[:20],
                limit=limits.NAME_LENGTH,
            )
        )
    if not is_visible(name):
        raise bad_record(say("A name cannot be blank."))


def same_name(first: str, second: str) -> Refusal:
    return bad_record(
        say(
            "“%(first)s” and “%(second)s” are the same name. Add an initial to tell them apart.",
            first=first.strip(),
            second=second.strip(),
        )
    )


def check_names(names: list[str], key: Callable[[str], str] = name_key) -> None:
    seen: dict[str, str] = {}
    for name in names:
        check_name(name)
        if key(name) in seen:
            raise same_name(seen[key(name)], name)
        seen[key(name)] = name


class CardText(Value, frozen=True, kw_only=True):
    """A dictionary card, as far as the referee chose to describe it."""

    colour: CardColour | None = None
    face: Face | None = None
    word: Text | None = None
    definition: Text | None = None

    def visible(self) -> "CardText":
        """Returns the card without its hidden side. With no face recorded, both sides are left out."""
        return CardText(
            colour=self.colour,
            face=self.face,
            word=self.word if self.face == "word" else None,
            definition=self.definition if self.face == "definition" else None,
        )


class Action(Value, frozen=True, tag_field="type"):
    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)


class Leave(Action, frozen=True, tag="leave"):
    player: PlayerId


class Return(Action, frozen=True, tag="return"):
    player: PlayerId


class End(Action, frozen=True, tag="end"):
    pass


class Join(Action, frozen=True, tag="join"):
    player: Player


class Adjust(Action, frozen=True, tag="adjust"):
    player: PlayerId
    points: Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
    note: Text | None = None


class Unread(Action, frozen=True, tag="unread"):
    """A malformed action. It is a fault only if play reaches it: what follows the end is unchecked."""

    raw: Any
    fault: str
