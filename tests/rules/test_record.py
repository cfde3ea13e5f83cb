import json

import pytest

from gm import limits
from gm.errors import Refusal
from gm.games import GAME_TYPES
from gm.games.maudit.model import Turn
from gm.play import record
from gm.rules.model import Unread
from tests.rules.build import (
    END,
    adjust,
    dico,
    exported,
    fault,
    found,
    game,
    hands,
    join,
    kids,
    load,
    maudit,
    place,
    play,
    refusal,
    report,
    seats,
    slip,
    turn,
    vote,
)


def without(field):
    return {name: value for name, value in kids().items() if name != field}


def named(*names):
    return {**kids(), "players": [{"id": str(seat), "name": name} for seat, name in enumerate(names)]}


def seating(player):
    return {**kids(), "players": [*seats(2), player]}


@pytest.mark.parametrize(
    "data", [b"", b" ", b"{", b"{} {}", b"[1,]", b"NaN", b"\x00", b'"\xe9"', b"\xff\xfe{", b'"\\ud800"']
)
def test_what_is_not_json(data):
    with pytest.raises(record.NotJson) as caught:
        record.decode(data)
    assert (caught.value.action, caught.value.code) == (None, "bad_record")


@pytest.mark.parametrize("depth", [limits.NESTING + 2, 100_000])
def test_json_nested_too_deep(depth):
    with pytest.raises(Refusal, match="nested"):
        record.decode(b"[" * depth + b"]" * depth)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
def test_what_text_editors_save(encoding):
    mark = "\ufeff" if "16" in encoding else ""
    data = (mark + json.dumps(kids(), ensure_ascii=False)).encode(encoding)
    assert load(data).record.players[2].name == "Cléo"


MISSHAPEN = {
    "null": None,
    "a list": [kids()],
    "no format": without("format"),
    "a newer format": {**kids(), "format": 2},
    "format as text": {**kids(), "format": "1"},
    "format as a boolean": {**kids(), "format": True},
    "no game": without("game"),
    "an unknown game": game("chess"),
    "no players": without("players"),
    "players as an object": {**kids(), "players": {"a": "Ana"}},
    "a player as text": seating("Zoé"),
    "no name": seating({"id": "z"}),
    "no id": seating({"name": "Zoé"}),
    "an empty id": seating({"id": "", "name": "Zoé"}),
    "a long id": seating({"id": "z" * 65, "name": "Zoé"}),
    "an id as a number": seating({"id": 3, "name": "Zoé"}),
    "a repeated id": seating({"id": "a", "name": "Zoé"}),
    "an unknown pawn colour": seating({"id": "z", "name": "Zoé", "pawn_colour": "plaid"}),
    "a blank team member": seating({"id": "z", "name": "Zoé", "team_members": [" "]}),
    "an empty name": named("Ana", ""),
    "a blank name": named("Ana", " \t\u00a0\u200b"),
    "a long name": named("Ana", "x" * 41),
    "names differing by case": named("Éva", "éVA"),
    "names differing by spacing": named("Ana B", " Ana  B "),
    "names differing by Unicode form": named("Zoé", "Zoe\u0301"),
    "actions as an object": {**kids(), "actions": {}},
    "too many actions": kids(*[END] * (limits.ACTIONS + 1)),
    "options as a list": {**kids(), "options": []},
    "a misspelt option": maudit(lap=2),
    "another game's option": dico(laps=2),
    "unknown identical_votes": dico(identical_votes="shared"),
    "unknown tiebreak": dico(tiebreak="seat"),
    "target 0": kids(target=0),
    "target as a boolean": kids(target=True),
    "max_rounds 0": kids(max_rounds=0),
    "truth_point as a number": kids(truth_point=1),
    "laps 0": maudit(laps=0),
    "laps 6": maudit(laps=6),
    "laps null": maudit(laps=None),
    "curse_cancels_turn as text": maudit(curse_cancels_turn="true"),
    "a card without a square": {**dico(), "cards": [{"word": "troche"}]},
    "a card off the board": {**dico(), "cards": [{"at": [4, 1]}]},
    "a card described twice": {**dico(), "cards": [{"at": [1, 1]}, {"at": [1, 1]}]},
    "an unknown card colour": {**dico(), "cards": [{"at": [1, 1], "colour": "red"}]},
    "an unknown face": {**dico(), "cards": [{"at": [1, 1], "face": "back"}]},
    "a date without a zone": {**kids(), "started_at": "2025-03-01T20:00:00"},
    "the first date": {**kids(), "started_at": "0001-01-01T00:00:00+23:59"},
    "the last date": {**kids(), "started_at": "9999-12-31T23:59:59-23:59"},
    "a date too early once in UTC": {**kids(), "started_at": "1971-01-01T00:00:00+10:00"},
    "a date too late once in UTC": {**kids(), "started_at": "2999-12-31T23:00:00-10:00"},
}


@pytest.mark.parametrize("value", MISSHAPEN.values(), ids=MISSHAPEN)
def test_a_fault_outside_the_actions_has_no_number(value):
    assert fault(value) == (None, "bad_record")


@pytest.mark.parametrize("action", [None, 3, "end", [], {}, {"type": None}, {"type": "unread"}])
def test_a_malformed_action_has_its_number(action):
    assert fault(kids(hands(), action)) == (2, "bad_record")


def test_the_first_faulty_action_is_the_one_reported():
    assert fault(kids(adjust("z", 1), None)) == (1, "unknown_player")


def test_a_newer_format_is_named_before_its_shape_is_judged():
    assert "format 2" in str(refusal({"format": 2}))


def test_a_misspelt_option_is_named():
    assert "tie_break" in str(refusal(dico(tie_break="votes")))


@pytest.mark.parametrize("name", ["x", "x" * 40, "e\u0301" * 40, "Bob 🐺", "<b>Zoé", "=1+1", "Eva"])
def test_a_name_is_kept_as_written(name):
    assert exported(play(named("Éva", name)))["players"][1]["name"] == name


@pytest.mark.parametrize("field", ["options", "actions"])
def test_options_and_actions_may_be_missing(field):
    assert report(without(field)) == report(kids())


def test_unknown_fields_are_ignored():
    extra = {**kids(hands(slip("a", 1, ink="red"), mood="calm")), "about": "A test"}
    extra["players"][0]["age"] = 9
    assert exported(play(extra)) == exported(play(kids(hands(slip("a", 1)))))


@pytest.mark.parametrize(
    ("key", "options"),
    [
        ("dico", {"identical_votes": "own", "tiebreak": "shared"}),
        ("kids", {"target": 6, "max_rounds": None, "truth_point": False, "hands": "player"}),
        ("maudit", {"laps": 2, "curse_cancels_turn": False}),
    ],
)
def test_an_export_spells_out_every_option(key, options):
    assert exported(play(game(key)))["options"] == options


def test_an_export_spells_out_every_card():
    actions = exported(play(dico(vote("cca"), vote("bca"))))["actions"]
    assert [action["card"] for action in actions] == [[1, 1], [2, 1]]


def test_an_export_spells_out_every_giver():
    actions = exported(play(maudit(turn(), found("a", 1, 1), turn(), turn())))["actions"]
    assert [action["giver"] for action in actions] == ["a", "b", "b", "c"]


CARD = {"colour": "pink", "face": "word", "word": "troche", "definition": "Un coquillage."}
TEAM = {"id": "z", "name": "Team 1", "pawn_colour": "teal", "team_members": ["Léa"], "anonymous": True}
COMPLETE = [
    {
        **dico(
            vote("cca", card=[2, 2], same=[["a", "b"]], correct=["c"], holder="c", proposals={"a": "Filet"}),
            place("a", 1, 2, note="Knocked over"),
            identical_votes="pooled",
            tiebreak="votes",
        ),
        "cards": [{"at": [2, 2], "holder": "c", **CARD}],
        "started_at": "2025-03-01T20:00:00Z",
    },
    kids(
        hands(slip("a", 1, true=True, text="Un coquillage"), found=["b"], card=CARD),
        {"type": "join", "player": TEAM},
        adjust("z", -1, note="Late"),
        target=9,
        max_rounds=4,
        truth_point=True,
        hands="member",
    ),
    maudit(
        found("b", 1, 1, giver="a", hex="c", cursed=True, word="mer", clues=["sel"], guesses_by_clue=["mer"]),
        join(),
        END,
        {"type": "nonsense", "deep": [{"er": None}]},
        turn(required=0),
        laps=3,
        curse_cancels_turn=True,
    ),
]


@pytest.mark.parametrize("value", COMPLETE, ids=lambda value: value["game"])
def test_every_field_survives_reading_and_writing(value):
    assert exported(play(value)) == value


def test_a_date_is_written_in_utc_to_the_second():
    dated = {**kids(), "started_at": "2025-03-01T21:00:00.5+01:00"}
    assert exported(play(dated))["started_at"] == "2025-03-01T20:00:00Z"


def test_an_action_built_in_code_gets_the_same_checks():
    assert record.checked(GAME_TYPES["maudit"], Turn(required=9)) == Turn(required=9)
    assert isinstance(record.checked(GAME_TYPES["maudit"], Turn(required=10)), Unread)


@pytest.mark.parametrize(
    ("face", "shown"),
    [("word", ("troche", None)), ("definition", (None, "Un coquillage.")), (None, (None, None))],
)
def test_a_cards_hidden_side_is_not_visible(face, shown):
    card = play({**dico(), "cards": [{**CARD, "at": [1, 1], "face": face}]}).record.cards[0].visible()
    assert (card.word, card.definition) == shown
