"""The previews of a departure and of a stop."""

from tests.laptop import ROUND, VOTES


def test_a_departure_in_mid_vote_names_the_votes_that_go(laptop):
    game = laptop.create("dico")
    game.tap(VOTES)
    game.tap({"player": "p3"}, "add.leave")
    preview = game.text("add.leave")
    assert "The vote of Inès is dropped." in preview and "Marc and Tom" in preview


def test_a_departure_between_rounds_drops_nothing_and_names_the_next_card(laptop):
    game = laptop.create("dico")
    game.tap({"player": "p3"}, "add.leave")
    preview = game.text("add.leave")
    assert "dropped" not in preview and "The card in play" in preview


def test_a_stop_is_told_once_and_only_when_confirmed(laptop):
    game = laptop.create("dico", actions=[ROUND])
    game.do("undo")
    preview = game.text("add.end")
    assert "stopped the game" not in preview and preview.count("Nothing was played") == 1
    game.do("confirm", "add.end")
    assert "The table stopped the game." in game.text() and game.text().count("Nothing was played") == 1
