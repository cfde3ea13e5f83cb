"""Going on from a finish with the same people: nobody scans again."""

import html
import re

import pytest

from bench.server import RELEASE
from tests.laptop import NAMES, words

SEATS = ("p1", "p2", "p3", "p4")


def finished(laptop, names=NAMES):
    game = laptop.start("dico", name=names, phones="1", cards="built-in")
    phones = [game.phone(seat) for seat in SEATS]
    game.act({"type": "end"})
    return game, phones


def rematch(laptop, game):
    return laptop.game(laptop.web.post(f"{game.page}/rematch").location.split("/")[2])


def set_up_after(laptop, game, kind):
    """Returns the set-up page behind the finish's link, and the names that it has seated."""
    link = re.search(rf'href="(/new/{kind}\?[^"]*)"', game.view()["html"])[1]
    page = laptop.web.get(html.unescape(link)).text
    return page, re.findall(r'class="name-chip" aria-pressed="true">.*?<bdi>(.*?)</bdi>', page, re.S)


def shown_on(phone, game):
    return words(phone.web.get(game.watch, follow_redirects=True))


def test_every_screen_follows_a_rematch_and_it_needs_no_lobby(laptop):
    game, phones = finished(laptop)
    assert game.state()["next"] == ""
    again = rematch(laptop, game)
    assert game.state()["next"] == again.page and game.public_view("screen")["go"] == again.screen
    assert "your card" in shown_on(phones[0], game) and "Answer on your phones" in again.text()


def test_seats_go_by_name_through_another_game_and_one_with_no_phones(laptop):
    laptop.start("maudit", name=[*NAMES, "Absent"])
    game, phones = finished(laptop)
    page, seated = set_up_after(laptop, game, "maudit")
    assert seated == NAMES and f'name="after" value="{game.id}"' in page
    second = laptop.start("maudit", name=NAMES[::-1], after=game.id)
    assert game.state()["next"] == second.page and game.public_view("screen")["go"] == second.screen
    assert phones[0].web.get(f"{game.watch}/live/phone?poll&release={RELEASE}").json["go"] == second.watch
    assert "Pick your name" not in shown_on(phones[0], game)

    second.act({"type": "end"})
    third = laptop.start("kids", name=["Zoé", *NAMES], phones="1", cards="built-in", after=second.id)
    assert "Scan to play" in third.text()
    assert [
        f"You are in, {name}!" in shown_on(phone, game) for name, phone in zip(NAMES, phones, strict=True)
    ] == [True] * 4


def test_a_phone_with_no_seat_in_the_next_game_must_choose_one(laptop):
    game, phones = finished(laptop)
    laptop.start("dico", name=NAMES[1:], phones="1", cards="built-in", after=game.id)
    assert "Choose your name" in shown_on(phones[0], game) and "your card" in shown_on(phones[1], game)


def test_a_game_in_progress_is_followed_by_none(laptop):
    game = laptop.start("dico", name=NAMES)
    laptop.start("maudit", name=NAMES, after=game.id)
    game.act({"type": "end"})
    assert game.state()["next"] == "" and "html" in game.public_view("screen")


@pytest.mark.parametrize("placeholder", ["Anonymous", "Anonyme"])
def test_nobody_erased_is_seated_again(laptop, placeholder):
    game, phones = finished(laptop)
    laptop.meneur.groups.erase_person(None, "Marc", placeholder)
    assert set_up_after(laptop, game, "kids")[1] == ["Léa", "Inès", "Tom"]
    again = rematch(laptop, game)
    assert [player["name"] for player in again.get()["record"]["players"]] == ["Léa", "Inès", "Tom"]
    assert "Choose your name" in shown_on(phones[1], game)


def test_children_with_no_names_play_again(laptop):
    players = [{"id": f"p{n}", "name": f"Child {n}", "anonymous": True} for n in range(1, 5)]
    game = laptop.create("kids", players=players, actions=[{"type": "end"}])
    assert len(rematch(laptop, game).get()["record"]["players"]) == 4


def test_a_latecomer_joins_the_same_game_again_and_the_phones_follow(laptop):
    game, _ = finished(laptop)
    assert set_up_after(laptop, game, "dico")[1] == NAMES
    again = laptop.start("dico", name=[*NAMES, "Zoé"], phones="1", cards="built-in", after=game.id)
    assert game.public_view("phone")["go"] == again.watch


def test_a_rematch_on_another_day_opens_on_an_empty_lobby(laptop):
    game, _ = finished(laptop)
    with laptop.meneur.games.database.writing() as sql:
        sql.execute("UPDATE games SET ended_at = ended_at - 86400")
    laptop.restart()
    again = rematch(laptop, game)
    assert "Scan to play" in again.text() and not laptop.meneur.games.get(again.id).seats
