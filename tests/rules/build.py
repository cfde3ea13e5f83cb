"""Short ways to write records. Players are a, b, c, ...: Ana, Bob, Cléo, ..."""

import json
from pathlib import Path

import msgspec
import pytest

from gm.errors import Refusal
from gm.i18n.phrases import spell
from gm.play import record
from gm.play.replay import replay

EXAMPLES = sorted((Path(__file__).parent.parent / "examples").glob("*.json"))
NAMES = {"a": "Ana", "b": "Bob", "c": "Cléo", "d": "Dan", "e": "Eve", "f": "Fred", "z": "Zoé"}
END = {"type": "end"}


def seats(count):
    ids = [*"abcdef", *(f"p{number}" for number in range(7, count + 1))][:count]
    return [{"id": player, "name": NAMES.get(player, player)} for player in ids]


def game(key, *actions, players=3, **options):
    return {"format": 1, "game": key, "players": seats(players), "options": options, "actions": list(actions)}


def dico(*actions, **settings):
    return game("dico", *actions, **settings)


def kids(*actions, **settings):
    return game("kids", *actions, **settings)


def maudit(*actions, **settings):
    return game("maudit", *actions, **settings)


def vote(targets, **fields):
    """`vote("bc-")`: Ana votes for Bob, Bob for Cléo, and Cléo abstains."""
    votes = {
        voter: None if target == "-" else target for voter, target in zip("abcdef", targets, strict=False)
    }
    return {"type": "round", "votes": votes, **fields}


def place(player, column, row, **fields):
    return {"type": "place", "player": player, "at": [column, row], **fields}


def slip(authors, votes, **fields):
    return {"authors": list(authors), "votes": votes, **fields}


def hands(*slips, **fields):
    return {"type": "round", "slips": list(slips), **fields}


def turn(**fields):
    return {"type": "turn", **fields}


def found(finders, at, of, **fields):
    return turn(finders=list(finders), found_at=at, required=of, **fields)


def slow(player):
    return {"type": "slow", "player": player}


def leave(player):
    return {"type": "leave", "player": player}


def join(player="z", name=None):
    return {"type": "join", "player": {"id": player, "name": NAMES[player] if name is None else name}}


def adjust(player, points, **fields):
    return {"type": "adjust", "player": player, "points": points, **fields}


def load(data):
    return replay(record.read(record.decode(data)))


def play(value):
    return load(json.dumps(value).encode())


def report(value):
    return play(value).report()


def column(value, fact):
    """One fact of every player, in seat order."""
    return [line[fact] for line in report(value)["players"].values()]


def exported(played):
    return json.loads(msgspec.json.encode(record.write(played.record)))


def refusal(value):
    with pytest.raises(Refusal) as caught:
        play(value)
    return caught.value


def fault(value):
    error = refusal(value).as_json()["error"]
    assert error["message"]
    return error["action"], error["code"]


def sentences(line, names):
    return " ".join(spell(phrase, names) for phrase in line.phrases)
