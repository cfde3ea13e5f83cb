"""What phones, the TV and the disk must never be given."""

import dataclasses
from collections.abc import Mapping

import msgspec
import pytest
from flask import template_rendered

from bench.server import RELEASE
from gm.play.game import Game
from gm.rules.engine import Position
from gm.rules.form import Form
from gm.rules.game_type import GameType
from gm.web.http import streams
from tests.laptop import FULL_MOVES, Laptop

SECRETS = {
    "dico": {"text.p1": "SECRET", "holder": "p2"},
    "kids": {"step": "card", "card.face": "word", "card.word": "aronde", "card.definition": "SECRET"},
    "maudit": {"word": "SECRET", "required": "3"},
}


def reachable(value):
    """Everything that a template could get to from this value."""
    yield value
    if isinstance(value, Mapping):
        parts = [*value, *value.values()]
    elif isinstance(value, list | tuple | set | frozenset):
        parts = value
    elif isinstance(value, msgspec.Struct):
        parts = msgspec.structs.astuple(value)
    elif dataclasses.is_dataclass(value) and not isinstance(value, GameType):
        parts = [getattr(value, field.name) for field in dataclasses.fields(value)]
    else:
        parts = ()
    for part in parts:
        yield from reachable(part)


@pytest.mark.parametrize("kind", SECRETS)
def test_a_public_template_is_given_no_way_to_a_secret(laptop, kind):
    cards = [{"at": [1, 1], "face": "word", "word": "Falot", "definition": "SECRET"}]
    game = laptop.create(kind, cards=cards, actions=[FULL_MOVES[kind]])
    game.do("phones", on=True)
    game.tap(SECRETS[kind])
    given = []

    def note(_, template, context):
        given.extend(value for name, value in context.items() if name not in ("g", "request", "session"))

    with template_rendered.connected_to(note, laptop.app):
        game.phone().enter("seat", "p3")
        game.public_bytes()
    found = list(reachable(given))
    assert "Léa" in found and "SECRET" not in found
    assert not [value for value in found if isinstance(value, Game | Position | Form)]


def test_a_phones_cookie_is_not_stored(laptop):
    game = laptop.create("dico")
    game.do("phones", on=True)
    phone = game.phone("p1")
    assert phone.enter("text", "un oiseau").status_code == 200
    stored = "".join(laptop.dump())
    assert "un oiseau" in stored and phone.web.get_cookie("device", path="/w").value not in stored


@pytest.mark.parametrize(("scheme", "secure"), [("https", True), ("http", False)])
def test_the_pairing_cookie_is_secure_behind_https(laptop, scheme, secure):
    response = laptop.visitor().get(f"/?key={laptop.meneur.key}", headers={"X-Forwarded-Proto": scheme})
    assert ("; Secure" in response.headers["Set-Cookie"]) == secure


def test_a_referees_stream_ends_when_the_key_is_renewed(tmp_path, monkeypatch):
    monkeypatch.delenv("GM_REFEREE_KEY", raising=False)
    monkeypatch.setattr(streams, "PING_SECONDS", 0.05)
    laptop = Laptop(tmp_path)
    game = laptop.create("kids")
    with laptop.web.get(f"{game.page}/live?release={RELEASE}") as stream:
        events = stream.iter_encoded()
        assert b"data-state" in next(events)
        laptop.meneur.renew_key()
        assert next(events, None) is None
    laptop.meneur.close()
