"""The preview of a departure says what it drops from the round under way, in games other than Maudit too."""

from tests.laptop import VOTES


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
