"""Which action a draft is for. Its text is stored, and is part of a correction's address."""

from dataclasses import dataclass
from typing import Literal

from gm.errors import Refusal
from gm.i18n.phrases import say


@dataclass(frozen=True, slots=True)
class Live:
    """The round being played."""

    # The version that added the round before it.
    after: int

    def __str__(self) -> str:
        return f"live.{self.after}"


@dataclass(frozen=True, slots=True)
class Addition:
    """Any other action added at the end, such as an arrival."""

    tag: str

    def __str__(self) -> str:
        return f"add.{self.tag}"


@dataclass(frozen=True, slots=True)
class Correction:
    mode: Literal["replace", "insert", "remove"]
    tag: str
    # As actions were numbered at version `since`.
    number: int
    since: int

    def __str__(self) -> str:
        return f"{self.mode}.{self.tag}.{self.number}.{self.since}"


Scope = Live | Addition | Correction


def closed() -> Refusal:
    return Refusal("closed", say("This entry came too late: the game had moved on. It changed nothing."))


def parse_scope(text: str) -> Scope:
    try:
        match text.split("."):
            case ["live", after]:
                return Live(int(after))
            case ["add", tag]:
                return Addition(tag)
            case ["replace" | "insert" | "remove" as mode, tag, number, since]:
                return Correction(mode, tag, int(number), int(since))
    except ValueError:
        pass
    raise closed()
