"""The game record: the one JSON format for export, import, `replay` and fixtures."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import reduce
from operator import or_
from typing import Annotated, Any, TypeVar

import msgspec

from gm import limits
from gm.errors import Refusal, bad_record, malformed
from gm.games import GAME_TYPES
from gm.i18n.phrases import say
from gm.rules.game_type import GameType
from gm.rules.model import Action, CardText, Options, Player, Unread, check_name, readable
from gm.text import name_key

FORMAT = 1
_EARLIEST = datetime(1971, 1, 1, tzinfo=UTC)
_LATEST = datetime(3000, 1, 1, tzinfo=UTC)

T = TypeVar("T")


@dataclass(frozen=True)
class Record:
    game_type: GameType
    players: tuple[Player, ...]
    options: Options
    cards: tuple[CardText, ...] = ()
    actions: tuple[Action, ...] = ()
    started_at: datetime | None = None
    # The class, family or club that played; None for the default group.
    group: str | None = None
    # The same in every export and backup of one game. Older records have none.
    uid: str | None = None


class _Version(msgspec.Struct):
    format: int


class _Envelope(msgspec.Struct):
    game: str
    players: tuple[Player, ...]
    options: dict[str, Any] = {}
    actions: tuple[Any, ...] = ()
    cards: Any = ()
    started_at: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    group: str | None = None
    uid: Annotated[str, msgspec.Meta(min_length=1, max_length=limits.ID_LENGTH)] | None = None


def decode(data: bytes) -> Any:
    """Parses JSON, within the nesting limit. It takes a BOM and UTF-16, which Windows editors write."""
    too_deep = bad_record(say("The JSON is nested more than %(limit)s levels deep.", limit=limits.NESTING))
    try:
        value = msgspec.json.decode(data.decode(json.detect_encoding(data)))
    except RecursionError:
        raise too_deep from None
    except msgspec.ValidationError as error:
        raise malformed(str(error)) from None
    except (msgspec.MsgspecError, ValueError) as error:
        raise NotJson("bad_record", say("This is not JSON: %(detail)s.", detail=str(error))) from None
    level = [value]
    for _ in range(limits.NESTING + 1):
        children = (
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, dict | list)
        )
        level = [child for group in children for child in group]
        if not level:
            return value
    raise too_deep


class NotJson(Refusal):
    pass


def convert(value: Any, shape: type[T], where: str = "$") -> T:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        detail = str(error).replace("`$", f"`{where}")[:300]
        raise malformed(detail) from None


def load(data: bytes) -> Record:
    """Returns the record that a file holds."""
    if len(data) > limits.RECORD_BYTES:
        raise too_large()
    value = decode(data)
    exported = isinstance(value, dict) and "started_at" in value
    return read(_with_readable_names(value) if exported else value)


def _with_readable_names(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _with_readable_names(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_with_readable_names(item, key) for item in value]
    named = key in ("name", "group", "team_members") and isinstance(value, str) and name_key(value)
    return readable(value) if named else value


def too_large() -> Refusal:
    return bad_record(say("A game holds at most %(limit)s MB.", limit=limits.RECORD_BYTES // limits.MB))


def read(value: Any) -> Record:
    """Returns the record in parsed JSON. It checks the shape only: the replay checks the play."""
    version = convert(value, _Version).format
    if version != FORMAT:
        raise bad_record(
            say(
                "This record has format %(found)s; this Meneur reads format %(known)s.",
                found=version,
                known=FORMAT,
            )
        )
    envelope = convert(value, _Envelope)
    game_type = GAME_TYPES.get(envelope.game)
    if game_type is None:
        raise bad_record(say("There is no game called “%(game)s”.", game=envelope.game[:40]))
    if envelope.group is not None:
        check_name(envelope.group)
    return Record(
        game_type,
        envelope.players,
        convert(envelope.options, game_type.rules.options, "$.options"),
        read_cards(game_type, envelope.cards),
        tuple(read_action(game_type, action) for action in envelope.actions),
        _utc(envelope.started_at),
        envelope.group,
        envelope.uid,
    )


def read_cards(game_type: GameType, value: Any) -> tuple[CardText, ...]:
    rules = game_type.rules.cards
    return convert(value, tuple[rules.shape, ...], "$.cards") if rules else ()  # type: ignore[name-defined]


def _utc(moment: datetime | None) -> datetime | None:
    # Instants rather than years: the date is written back in UTC, and must read again.
    if moment is not None and not _EARLIEST <= moment < _LATEST:
        raise bad_record(say("The record’s date is out of range."))
    return moment and moment.astimezone(UTC).replace(microsecond=0)


def read_action(game_type: GameType, value: Any) -> Action:
    any_action: Any = reduce(or_, game_type.rules.actions)
    try:
        action: Action = msgspec.convert(value, any_action)
    except msgspec.ValidationError as error:
        return Unread(value, str(error)[:300])
    return action


def plain(action: Action) -> Any:
    """Returns an action as `msgspec.json.encode` takes it; a malformed one as it came."""
    return action.raw if isinstance(action, Unread) else action


def checked(game_type: GameType, action: Action) -> Action:
    """Returns an action built in code, after the same checks as one that arrived as JSON."""
    return read_action(game_type, msgspec.to_builtins(plain(action)))


def write(record: Record) -> dict[str, Any]:
    """Returns a record as `msgspec.json.encode` takes it."""
    optional = {
        "group": record.group,
        "started_at": record.started_at,
        "uid": record.uid,
        "cards": record.cards,
    }
    return {
        "format": FORMAT,
        "game": record.game_type.key,
        "players": record.players,
        "options": record.options,
        **{name: value for name, value in optional.items() if value},
        "actions": [plain(action) for action in record.actions],
    }
