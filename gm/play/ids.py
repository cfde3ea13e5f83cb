"""Replacing players' ids. An imported one may spell a name, which erasing must take away too."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar, get_args, get_type_hints

from msgspec import Struct, structs

from gm.play.record import Record
from gm.play.replay import Report
from gm.play.timeline import Change
from gm.rules.form import FIXED, Fields
from gm.rules.model import Join, Player, PlayerId, Unread
from gm.text import loose_key

NewIds = Mapping[str, str]
T = TypeVar("T")

ERASED = "erased-"
_GIVEN_HERE = re.compile(r"p[0-9a-f]{1,6}")


def may_name(player: str, name: str) -> bool:
    """Whether an id may name its player: it holds the name, or three letters that Meneur did not choose."""
    if player.startswith(ERASED) or _GIVEN_HERE.fullmatch(player):
        return False
    return sum(map(str.isalpha, player)) >= 3 or (loose_key(name) or name) in loose_key(player) + player


def _holds_ids(hint: object) -> bool:
    return hint == PlayerId or any(map(_holds_ids, get_args(hint)))


def _in_plain(value: Any, new: NewIds) -> Any:
    if isinstance(value, str):
        return new.get(value, value)
    if isinstance(value, dict):
        return {new.get(key, key): _in_plain(item, new) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(_in_plain(item, new) for item in value)
    return value


def in_value(value: T, new: NewIds) -> T:
    """Returns an action, a player or a tuple of them, with new ids in the fields that are typed as ids."""
    changed: Any = value
    if isinstance(value, Unread):
        changed = structs.replace(value, raw=_in_plain(value.raw, new))
    elif isinstance(value, tuple):
        changed = tuple(in_value(item, new) for item in value)
    elif isinstance(value, Struct):
        hints, fields = get_type_hints(type(value), include_extras=True), structs.asdict(value)
        for name, item in fields.items():
            fields[name] = _in_plain(item, new) if _holds_ids(hints[name]) else in_value(item, new)
        changed = structs.replace(value, **fields)
    result: T = changed
    return result


def in_record(written: Record, new: NewIds) -> Record:
    return replace(written, players=in_value(written.players, new), actions=in_value(written.actions, new))


def in_report(report: Report, new: NewIds) -> Report:
    players = {new.get(player, player): facts for player, facts in report["players"].items()}
    return {**report, "winners": _in_plain(report["winners"], new), "players": players}


def in_fields(fields: Fields, new: NewIds) -> Fields:
    """Returns a draft with new ids: in the fields' names, as whole values, and in what a form has fixed."""
    if not new:
        return fields
    part = re.compile(rf'(?<=[."])(?:{"|".join(map(re.escape, new))})(?=[."]|$)')

    def within(text: str) -> str:
        return part.sub(lambda found: new[found[0]], text)

    return {
        within(name): within(value) if name.startswith(FIXED) and value not in new else new.get(value, value)
        for name, value in fields.items()
    }


def _in_order(starters: Iterable[Player], log: Sequence[Change]) -> list[str]:
    arrivals = (action.player for change in log for action in change.actions if isinstance(action, Join))
    return list(dict.fromkeys(player.id for player in (*starters, *arrivals)))


def matching(ours: Record, our_log: Sequence[Change], theirs: Record, their_log: Sequence[Change]) -> NewIds:
    """Returns our id for each player of another copy of a game whose id was erased in one of the two."""
    here, there = _in_order(ours.players, our_log), _in_order(theirs.players, their_log)
    # An export has lost the arrivals that were undone.
    if len(there) < len(here) and all(change.version == 0 for change in their_log):
        here = _in_order(ours.players, [Change(0, "add", actions=ours.actions)])
    return {
        other: mine
        for mine, other in zip(here, there, strict=False)
        if mine not in there and other not in here and (mine.startswith(ERASED) or other.startswith(ERASED))
    }
