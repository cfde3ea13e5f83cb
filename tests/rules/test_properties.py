"""What holds for any game. Seeded, so that a run is repeatable."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from gm.errors import Refusal
from gm.play.corrections import Edit, differences, edited
from gm.play.record import read_action
from gm.play.timeline import Change, Timeline
from gm.rules.model import End
from tests.fuzzing import seeded
from tests.rules.build import (
    EXAMPLES,
    adjust,
    dico,
    exported,
    found,
    game,
    hands,
    join,
    leave,
    load,
    place,
    play,
    report,
    sentences,
    slip,
    slow,
    turn,
    vote,
)


@st.composite
def rounds(draw, players):
    anyone = st.sampled_from(players)
    twins = draw(st.lists(anyone, min_size=2, unique=True) | st.just([]))
    targets = [
        draw(st.sampled_from([*(p for p in players if p != voter and not {p, voter} <= set(twins)), "-"]))
        for voter in players
    ]
    return vote(
        targets,
        same=[twins] if twins else [],
        correct=draw(st.lists(anyone, unique=True, max_size=2)),
        holder=draw(st.none() | anyone),
    )


@st.composite
def dico_games(draw):
    players = "abcdef"[: draw(st.integers(3, 6))]
    placing = st.builds(place, st.sampled_from(players), st.integers(1, len(players)), st.integers(1, 4))
    return dico(
        *draw(st.lists(placing, max_size=2)),
        *draw(st.lists(rounds(players), min_size=1, max_size=8)),
        players=len(players),
        identical_votes=draw(st.sampled_from(["own", "pooled"])),
        tiebreak=draw(st.sampled_from(["shared", "votes"])),
    )


PLAYER = st.sampled_from("abcz")
CLUE = st.integers(1, 3)
MENDING = st.builds(leave, PLAYER) | st.just(join()) | st.builds(adjust, PLAYER, st.integers(-3, 3))
ACTIONS = {
    "dico": rounds("abc") | st.builds(place, PLAYER, CLUE, CLUE),
    "kids": st.builds(hands, st.builds(slip, PLAYER, st.integers(0, 4))) | MENDING,
    "maudit": st.one_of(
        st.builds(found, PLAYER, CLUE, CLUE, cursed=st.booleans(), hex=st.none() | PLAYER),
        st.builds(turn, giver=st.none() | PLAYER, cursed=st.booleans()),
        st.builds(slow, PLAYER) | MENDING,
    ),
}


@st.composite
def evenings(draw):
    """Returns each state of a game under random edits, skipping those that are refused."""
    key = draw(st.sampled_from(list(ACTIONS)))
    plays = [play(game(key))]
    for _ in range(draw(st.integers(4, 16))):
        last = plays[-1]
        mode = draw(st.sampled_from(["add", "add", "add", "insert", "replace", "remove"]))
        action = None if mode == "remove" else read_action(last.record.game_type, draw(ACTIONS[key]))
        with suppress(Refusal):
            plays.append(
                edited(last, Edit(mode, draw(st.integers(1, len(last.record.actions) or 1)), action))
            )
    return plays


@seeded(80)
@given(dico_games())
def test_pawns_stay_on_the_board_and_never_go_back(value):
    for step in play(value).steps:
        for move in step.outcomes:
            assert 1 <= move.start[0] <= move.end[0] <= len(value["players"])
            assert 1 <= move.start[1] <= move.end[1] <= min(move.start[1] + 1, 4)
            assert step.after.state.pawns[move.player] == move.end


@seeded(60)
@given(dico_games(), st.data())
def test_the_order_of_votes_never_matters(value, data):
    shuffled = [
        {**action, "votes": dict(data.draw(st.permutations(list(action["votes"].items()))))}
        if "votes" in action
        else action
        for action in value["actions"]
    ]
    assert report({**value, "actions": shuffled}) == report(value)


@seeded(40)
@given(dico_games())
def test_seat_order_never_decides_a_rank(value):
    assert report({**value, "players": value["players"][::-1]})["players"] == report(value)["players"]


@seeded(80)
@given(evenings())
def test_a_corrected_game_replays_the_same_from_its_export(plays):
    for played in plays:
        again = play(exported(played))
        assert (again.record, again.report()) == (played.record, played.report())


@seeded(60)
@given(evenings())
def test_every_step_and_correction_can_be_told(plays):
    last = plays[-1]
    lines = [line for step in last.steps for line in last.record.game_type.story.lines(step)]
    for line in lines + differences(plays[0], last) + differences(last, plays[len(plays) // 2]):
        assert sentences(line, last.position.table.names).endswith(".")


@seeded(80)
@given(st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=1, max_size=10), st.data())
def test_undo_then_redo_changes_nothing(changes, data):
    timeline, history = Timeline(), [()]
    for version, (start, drop, count) in enumerate(changes):
        actions = tuple(End() for _ in range(count))
        timeline = timeline.then(Change(version, "correct", min(start, len(timeline.actions)), drop, actions))
        history.append(timeline.actions)

    depth = data.draw(st.integers(1, len(changes)))
    moved = timeline
    for verb, states in (("undo", history[-depth - 1 : -1][::-1]), ("redo", history[-depth:])):
        for expected in states:
            moved = moved.then(Change(99, verb))
            # By identity, as the actions are all equal.
            assert list(map(id, moved.actions)) == list(map(id, expected))
    assert (moved.done, moved.undone) == (timeline.done, ())


CODES = {
    *("bad_record", "player_count", "unknown_player", "vote_missing", "self_vote", "same_proposal_vote"),
    *("no_such_card", "off_board", "duplicate_author", "bad_clue_count", "giver_finds", "bad_hex"),
}
WORDS = ["pi", "pa", "ja", "", "round", "turn", "slow", "end", "leave", "dico", "kids", "maudit", "%(x)s"]
FIELDS = ["type", "options", "cards", "started_at", "card", "same", "holder", "giver", "hex", "found", "true"]
JSON = st.recursive(
    st.one_of(
        st.sampled_from(WORDS),
        st.integers(-1, 10),
        st.sampled_from([None, True, False, 0.5, 10**30, -(10**30), "\ud800"]),
        st.text(max_size=5),
    ),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=2),
    max_leaves=4,
)


def check_report_or_refusal(data):
    try:
        played = load(data)
    except Refusal as refusal:
        error = json.loads(json.dumps(refusal.as_json(), ensure_ascii=False).encode())["error"]
        assert error["code"] in CODES and error["message"]
    else:
        assert play(exported(played)).report() == played.report()


def slots(value):
    """Yields every (container, key) in a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@seeded(200)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b'{"format":1,']), st.binary(max_size=60))
def test_any_bytes_give_a_report_or_a_refusal(start, rest):
    check_report_or_refusal(start + rest)


@seeded(200)
@given(st.sampled_from(EXAMPLES), st.binary(max_size=3), st.integers(0, 3), st.data())
def test_an_example_with_damaged_bytes_gives_a_report_or_a_refusal(path, noise, cut, data):
    whole = path.read_bytes()
    at = data.draw(st.integers(0, len(whole)))
    check_report_or_refusal(whole[:at] + noise + whole[at + cut :])


@seeded(600)
@given(st.sampled_from(EXAMPLES), st.data())
def test_an_example_with_changed_values_gives_a_report_or_a_refusal(path, data):
    value = json.loads(path.read_bytes())
    del value["expected"], value["about"]
    for _ in range(data.draw(st.integers(1, 2))):
        # Last first, because Hypothesis favours the start of a list and the actions matter most.
        places = list(slots(value))[::-1]
        container, key = places[data.draw(st.integers(0, len(places) - 1))]
        how = data.draw(st.sampled_from(["replace", "delete", "add"]))
        if how == "replace":
            container[key] = data.draw(JSON)
        elif how == "delete":
            del container[key]
        elif isinstance(container, list):
            container.insert(key, container[key])
        else:
            container[data.draw(st.sampled_from(FIELDS))] = data.draw(JSON)
    check_report_or_refusal(json.dumps(value).encode())
