"""A half-entered round while the game changes around it."""

import pytest

from tests.laptop import ROUND, VOTES, hands


def leave(player):
    return {"type": "leave", "player": player}


def test_identical_slips_keep_their_hands_when_their_first_author_leaves(laptop):
    game = laptop.create("kids")
    game.tap({"twin.p3": "p2", "twin.p4": "p2", "hands.of.p2": "3"})
    game.act(leave("p2"))
    game.do("confirm")
    assert game.scores == [0, 0, 3, 3]


def test_identical_proposals_stay_so_when_the_one_that_linked_them_leaves(laptop):
    game = laptop.create("dico")
    game.tap({"twin.p3": "p2", "twin.p4": "p2", "vote.p1": "p3", "vote.p3": "p1", "vote.p4": "p1"})
    game.act(leave("p2"))
    game.do("confirm")
    assert game.actions[1]["same"] == [["p3", "p4"]]


@pytest.mark.parametrize(("begun", "card"), [(True, [3, 2]), (False, [1, 2])])
def test_a_round_that_has_begun_keeps_its_card(laptop, begun, card):
    game = laptop.create("dico", actions=[{"type": "place", "player": "p4", "at": [3, 2]}])
    game.tap({"vote.p1": "p2" * begun})
    game.send("actions/1", "PUT", action={"type": "place", "player": "p4", "at": [1, 2]})
    game.tap(VOTES)
    game.do("confirm")
    assert game.actions[1]["card"] == card


def test_a_turn_that_has_begun_stays_its_givers_and_leaves_with_them(laptop):
    game = laptop.create("maudit", actions=[{"type": "turn"}])
    game.tap({"finder.p4": "1", "required": "2", "found_at": "2"})
    game.do("confirm", game.editor("remove", 1))
    assert "Marc had it found exactly" in game.text()
    game.act(leave("p2"))
    assert "Say who found the word" in game.order("confirm").json["message"]


def test_mending_the_last_round_keeps_what_was_entered_for_the_next(laptop):
    game = laptop.create("kids", actions=[hands(p1=1)])
    game.tap({"hands.of.p2": "3"})
    game.do("undo")
    game.tap({"hands.of.p1": "2"})
    game.do("confirm")
    laptop.restart()
    game.do("confirm")
    assert game.scores == [2, 3, 0, 0]


@pytest.mark.parametrize(("kind", "verb"), [("dico", "rotate"), ("dico", "restart")])
def test_a_command_sent_again_is_not_carried_out_again(laptop, kind, verb):
    game = laptop.create(kind, actions=[ROUND] * (kind == "dico"))
    game.do(verb, sender="a", number=1)
    laptop.restart()
    before = laptop.dump()
    game.do(verb, sender="a", number=1)
    assert laptop.dump() == before
    game.do(verb, sender="b", number=1)
    assert laptop.dump() != before
