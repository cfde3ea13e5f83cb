import pytest

from gm.errors import Refusal
from gm.games.maudit.model import Slow, Turn
from gm.play.timeline import Change, Timeline

A, B, C = (Turn(giver=giver) for giver in "abc")
UNDO, REDO = ("undo",), ("redo",)
TWO = (("add", 0, 0, (A,)), ("add", 1, 0, (B,)))
CORRECTIONS = {
    "replace": (("correct", 0, 1, (C,)), (C, B)),
    "insert": (("correct", 1, 0, (C,)), (A, C, B)),
    "remove": (("correct", 0, 1, ()), (B,)),
    "rewrite the rest": (("correct", 0, 2, (C, B, A)), (C, B, A)),
}


def log(*lines):
    """Versions count from 2, as a new game has version 1."""
    return Timeline.of(Change(version, *line) for version, line in enumerate(lines, 2))


def test_actions_stand_in_the_order_added():
    assert log(*TWO).actions == (A, B)


def test_undo_goes_back_to_the_start():
    assert log(*TWO, UNDO).actions == (A,)
    assert log(*TWO, UNDO, UNDO).actions == ()


def test_redo_restores_the_latest_undone_first():
    assert log(*TWO, UNDO, UNDO, REDO).actions == (A,)
    assert log(*TWO, UNDO, UNDO, REDO, REDO).actions == (A, B)


@pytest.mark.parametrize(("correction", "actions"), CORRECTIONS.values(), ids=CORRECTIONS)
def test_a_correction_is_undone_and_redone_as_one_change(correction, actions):
    assert log(*TWO, correction).actions == actions
    assert log(*TWO, correction, UNDO).actions == (A, B)
    assert log(*TWO, correction, UNDO, REDO).actions == actions


@pytest.mark.parametrize("lines", [(UNDO,), (*TWO, UNDO, UNDO, UNDO)])
def test_nothing_to_undo(lines):
    with pytest.raises(Refusal, match="nothing to undo"):
        log(*lines)


@pytest.mark.parametrize(
    "lines",
    [TWO, (*TWO, UNDO, REDO), (*TWO, UNDO, ("add", 1, 0, (C,))), (*TWO, UNDO, ("correct", 0, 1, (C,)))],
    ids=["nothing undone", "already redone", "an action since", "a correction since"],
)
def test_nothing_to_redo(lines):
    with pytest.raises(Refusal, match="nothing to redo"):
        log(*lines, REDO)


def test_the_actions_before_the_last_entry_are_kept():
    timeline = log(*TWO, UNDO)
    assert (timeline.previous, timeline.last.verb) == ((A, B), "undo")


def test_adding_renumbers_nothing_but_an_undo_does():
    assert log(*TWO).renumbered == 0
    assert log(*TWO, UNDO, ("add", 1, 0, (C,))).renumbered == 4


def test_the_last_move_added_ignores_other_actions_and_corrections():
    assert log(*TWO, ("add", 2, 0, (Slow("a"),)), ("correct", 0, 1, (C,))).last_added(Turn) == 3
    assert log(*TWO, UNDO).last_added(Turn) == 2
    assert log().last_added(Turn) == 0
