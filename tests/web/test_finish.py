"""The finish on every screen."""

from base64 import urlsafe_b64decode

import pytest

from gm.play.scene import scene_of
from gm.standalone.standings import fragment
from tests.laptop import FULL_MOVES, hands, words

END = {"type": "end"}
CLASS = [f"Child{number}" for number in range(1, 31)]
TEAMS = [{"id": f"p{n}", "name": f"Team{n}", "team_members": [f"Child{n}"]} for n in range(1, 7)]


def screens(laptop, game):
    public = (laptop.visitor().get(game.watch + path).text for path in ("", "/screen", "/recap"))
    return [game.view()["html"], *public]


def in_the_code(laptop, game):
    """The lines of the standalone edition's QR code, after its heading."""
    with laptop.app.test_request_context(game.watch):
        laptop.app.preprocess_request()
        text = fragment(scene_of(laptop.meneur.games.get(game.id)))
    return urlsafe_b64decode(text + "==").decode().split("\n")[1:-1]


@pytest.mark.parametrize(
    ("kind", "award"),
    [
        ("dico", "Marc The biggest bluff: 2 votes"),
        ("kids", "Tom Sharpest eye"),
        ("maudit", "Inès Best clue-giver"),
    ],
)
def test_every_screen_has_the_podium_and_the_awards(laptop, kind, award):
    for page in screens(laptop, laptop.create(kind, actions=[FULL_MOVES[kind], END])):
        assert 'class="podium"' in page and award in words(page)


def test_every_team_has_its_score_and_those_off_the_podium_keep_their_seats(laptop):
    game = laptop.create("kids", players=TEAMS, actions=[hands(p1=0, p2=9, p3=2, p4=8, p5=7, p6=1), END])
    for page in screens(laptop, game):
        assert "Team1 0 points Team3 2 points Team6 1 point" in words(page)
    assert [line.split("\t")[:2] for line in in_the_code(laptop, game)] == [
        *(["1", "Team2"], ["2", "Team4"], ["3", "Team5"]),
        *(["", "Team1"], ["", "Team3"], ["", "Team6"]),
    ]


def test_a_child_with_no_point_is_in_no_finish_chart_or_code(laptop):
    game = laptop.create("kids", CLASS)
    assert in_the_code(laptop, game) == []
    game.act(hands(p1=3, p2=2, p3=1), END)
    assert [line.split("\t")[1] for line in in_the_code(laptop, game)] == CLASS[:3]
    assert not any("Child30" in page for page in screens(laptop, game)[2:])


def test_the_finish_of_a_small_party_names_every_child_in_seat_order(laptop):
    game = laptop.create("kids", actions=[hands(p4=3, p2=1), END])
    for page in screens(laptop, game):
        assert "Well played, Léa, Marc, Inès and Tom!" in words(page)


def test_a_childs_phone_shows_their_award_when_the_tv_has_no_room_for_it(laptop):
    game = laptop.create("kids", CLASS, actions=[hands(**{f"p{n}": 1 + (n == 1) for n in range(1, 29)}), END])
    award = "Child28 Card 1: a bluff that worked"
    assert award not in words(screens(laptop, game)[2]) and award in words(screens(laptop, game)[3])
    assert award in words(laptop.visitor().get(f"{game.watch}?me=28", follow_redirects=True))


@pytest.mark.parametrize("kind", FULL_MOVES)
def test_a_game_stopped_before_any_round_has_no_winner_on_any_page(laptop, kind):
    game = laptop.create(kind, actions=[END])
    phone = laptop.visitor().get(f"{game.watch}?me=1", follow_redirects=True).text
    for page in (*screens(laptop, game), phone):
        assert "No winner" in page and not any(text in page for text in ("podium", "the win", "You win"))
    assert not any(line.startswith("1") for line in in_the_code(laptop, game))
    assert len(game.get()["report"]["winners"]) == 4
