"""What templates can use besides their own values."""

import re
from collections.abc import Iterable, Mapping

import msgspec
from flask import Flask
from jinja2.ext import Extension
from markupsafe import Markup

from gm import limits
from gm.games import GAME_TYPES
from gm.i18n.phrases import Phrase
from gm.lists import COLOURS
from gm.play import seating
from gm.play.scene import Scene
from gm.play.scope import Addition
from gm.play.seating import Seat
from gm.rules.story import Line
from gm.service.games import fingerprint
from gm.web.http.language import said


def _said_of(phrase: Phrase, seats: Mapping[str, Seat]) -> str:
    return said(phrase, {player: seat.name for player, seat in seats.items()})


def _seats_in(players: Iterable[str], scene: Scene) -> tuple[Seat, ...]:
    return tuple(scene.seats[player] for player in players)


def _as_seen(lines: Iterable[Line], scene: Scene) -> tuple[Line, ...]:
    return tuple(scene.game_type.story.as_seen(line, scene.public) for line in lines)


def _name_in(player: str, scene: Scene) -> str:
    return scene.names[player]


def _as_id(text: str) -> str:
    """Returns `text` made safe for an element's id: a player's own id can hold any character."""
    return re.sub(r"[^A-Za-z0-9.-]", lambda match: f"_{ord(match[0]):x}_", text)


def _to_json(value: object) -> str:
    # A translated sentence comes as markup, and a script wants its text.
    return msgspec.json.encode(value, order="sorted", enc_hook=Markup.unescape).decode()


class _Compact(Extension):
    """Strips indentation and blank lines, which would push a class's view past its compression window."""

    _SILENT_LINE = re.compile(r"(?m)^(\{% (?:if|elif|else|endif|for|endfor|set|from)\b(?:(?!%\}).)* )%\}\n")

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # The line break moves into its tag, so that errors keep their line numbers.
        return self._SILENT_LINE.sub(r"\1\n%}", re.sub(r"(?m)^ +", "", source))


def install(app: Flask) -> None:
    app.jinja_env.add_extension(_Compact)
    app.jinja_env.policies.update({"json.dumps_function": _to_json, "json.dumps_kwargs": {}})
    app.jinja_env.filters.update(
        seats_in=_seats_in,
        as_seen=_as_seen,
        as_id=_as_id,
        digest=lambda text: fingerprint(text)[:12],
        said_of=_said_of,
        name_in=_name_in,
    )
    app.jinja_env.globals.update(
        game_types=GAME_TYPES,
        limits=limits,
        pawn_colours=seating.COLOURS,
        kind_colours=COLOURS,
        addition=Addition,
    )
