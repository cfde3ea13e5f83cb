"""A secret is kept out of the scene itself, so that no template of a phone or a TV could show it."""

import pytest

from gm.play.scene import scene_of
from tests.laptop import ROUND, VOTES


def scene(laptop, played, holders, back):
    """Returns all that the scene holds once the votes on a dealt card are in, before it is turned over."""
    # The first card is the one that ROUND plays, after which it is no secret.
    first = {"holder": "p2", "definition": "Une lanterne."} if played else {}
    cards = [
        {"at": at, "face": "word", "word": word, "definition": back, "holder": holder}
        for at, word, holder in zip(
            [[1, 1], [1, 2], [4, 4]], ["falot", "troche", "aronde"], holders, strict=True
        )
    ]
    game = laptop.create("dico", cards=[cards[0] | first, *cards[1:]], actions=[ROUND] * played)
    game.tap(VOTES)
    stored = laptop.meneur.games.get(game.id)
    return repr(scene_of(stored)).replace(stored.token, "")


@pytest.mark.parametrize("played", [0, 1])
def test_games_that_differ_in_holders_and_backs_have_the_same_scene(laptop, played):
    one = scene(laptop, played, ["p1", "p2", "p3"], "Un cordage.")
    assert "troche" in one and "aronde" in one
    assert scene(laptop, played, ["p3", "p4", None], "Un cordage.") == one
    assert scene(laptop, played, ["p1", "p2", "p3"], "Un oiseau.") == one
