"""Which action a draft is for. Its text is stored; without its device, it is part of a page's address."""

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
class Closed:
    """A round as it stood when a change confirmed or dropped it. Undoing that change gives it back."""

    by: int

    def __str__(self) -> str:
        return f"closed.{self.by}"


@dataclass(frozen=True, slots=True)
class Addition:
    """Any other action added at the end, such as an arrival."""

    tag: str
    # The device that opened it. Earlier releases stored none.
    device: str = ""

    def __str__(self) -> str:
        return _on_device(f"add.{self.tag}", self.device)


@dataclass(frozen=True, slots=True)
class Correction:
    mode: Literal["replace", "insert", "remove"]
    tag: str
    # As actions were numbered at version `since`.
    number: int
    since: int
    device: str = ""

    def __str__(self) -> str:
        return _on_device(f"{self.mode}.{self.tag}.{self.number}.{self.since}", self.device)


Scope = Live | Closed | Addition | Correction


def _on_device(address: str, device: str) -> str:
    return f"{address}@{device}" if device else address


def too_late() -> Refusal:
    return Refusal("closed", say("This entry came too late: the game had moved on. It changed nothing."))


def address_of(scope: Scope) -> str:
    return str(scope).partition("@")[0]


def scope_at(address: str, device: str) -> Scope:
    """Returns the scope that this device reaches at an address. No address leads to another's draft."""
    return parse_scope(_on_device(address.partition("@")[0], device))


def parse_scope(text: str) -> Scope:
    address, _, device = text.partition("@")
    try:
        match address.split("."):
            case ["live", after]:
                return Live(int(after))
            case ["closed", by]:
                return Closed(int(by))
            case ["add", tag]:
                return Addition(tag, device)
            case ["replace" | "insert" | "remove" as mode, tag, number, since]:
                return Correction(mode, tag, int(number), int(since), device)
    except ValueError:
        pass
    raise too_late()
