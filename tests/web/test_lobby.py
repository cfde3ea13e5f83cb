"""The wait before a game on phones, and who is ready once it has begun."""

import re

import pytest
from flask import template_rendered

from bench.server import RELEASE
from gm.web.http import streams
from tests.laptop import NAMES, words

SEATS = ("p1", "p2", "p3", "p4")


@pytest.fixture(params=["dico", "kids"])
def game(laptop, request):
    return laptop.start(request.param, name=NAMES, phones="1", cards="built-in")


def lit(html):
    return re.findall(r'<li class="lit">.*?<bdi>(.*?)</bdi>', html)


def test_names_light_up_and_the_game_starts_when_all_are_in(game):
    phone = game.phone("p2")
    for html in (game.view()["html"], game.public_view("screen")["html"]):
        assert "Scan to play" in html and 'class="qr"' in html and lit(html) == ["Marc"]
    assert "You are in, Marc!" in phone.html and phone.enter("text", "early").status_code == 409
    for seat in ("p1", "p3", "p4"):
        game.phone(seat)
    assert "Scan to play" not in game.text() and phone.enter("text", "mon secret").status_code == 200


def test_a_wrong_name_is_given_back_unannounced_until_the_game_starts(game):
    phone = game.phone("p2")
    assert "Not you?" in phone.html and phone.web.get(f"{game.watch}/private").status_code == 409
    assert phone.enter("seat", "").status_code == phone.enter("seat", "p1").status_code == 200
    game.phone("p3")
    game.free("p3")
    game.phone("p3")
    assert lit(game.view()["html"]) == ["Léa", "Inès"]
    game.do("begin")
    assert "freed the seat" not in game.text() and "joined late" not in game.text()
    assert phone.enter("seat", "").status_code == 409


def test_the_referee_can_start_without_everyone(game):
    phone = game.phone("p2")
    game.do("begin")
    assert phone.enter("text", "mon secret").status_code == 200
    assert "The game has begun" in game.phone().enter("name", "Zoé").json["error"]["message"]


def test_a_game_made_by_a_script_has_no_lobby(laptop):
    game = laptop.create("dico")
    game.do("phones", on=True)
    assert game.phone("p1").enter("text", "mon secret").status_code == 200


def test_a_newcomer_asks_and_the_referee_accepts(game):
    newcomer, prankster = game.phone(), game.phone()
    assert (
        newcomer.enter("name", " Zoé ").status_code == prankster.enter("name", "<b>Prout").status_code == 200
    )
    for seat in SEATS:
        game.phone(seat)
    assert "Zoé, the referee will let you in." in newcomer.html and "<b>Prout would like" in game.text()
    assert "Prout" not in game.public_bytes() + newcomer.html
    game.do("newcomer", name="Zoé", accepted=True)
    assert "You are in, Zoé!" in newcomer.html
    game.do("newcomer", name="<b>Prout", accepted=False)
    assert [player["name"] for player in game.get()["record"]["players"]] == [*NAMES, "Zoé"]
    assert newcomer.enter("text", "mon secret").status_code == 200


def test_a_newcomer_is_dealt_in_for_good_and_the_others_keep_their_hands(laptop):
    game = laptop.start("dico", name=NAMES, phones="1", cards="built-in")

    def held():
        return {(card.holder, card.word) for card in laptop.meneur.games.get(game.id).play.record.cards}

    before = held()
    game.phone().enter("name", "Zoé")
    game.do("newcomer", name="Zoé", accepted=True)
    laptop.restart()
    zoe = game.get()["record"]["players"][4]["id"]
    assert before < held() and sorted(holder or "" for holder, _ in held() - before) == ["", "", zoe, zoe]
    assert "Zoé" in [member.name for member in laptop.meneur.groups.get(None).members]


@pytest.mark.parametrize("name", ["", "marc", "x" * 41])
def test_a_name_that_cannot_be_used_is_refused_at_once(game, name):
    assert game.phone().enter("name", name).status_code == 422
    assert "would like to play" not in game.text()


def test_every_screen_shows_who_is_ready_and_not_what_they_wrote(game):
    phones = [game.phone(seat) for seat in SEATS]
    phones[1].enter("text", "mon secret")
    tv = game.public_view("screen")["html"]
    assert lit(tv) == ["Marc"] and "mon secret" not in game.public_bytes() + phones[0].html
    assert re.search(r'id="ready"><span [^>]*aria-label="Marc">', phones[0].html)
    assert lit(game.view()["html"]) == ["Marc"] or "Answered: 1 of 4" in game.text()


def test_a_phone_learns_who_is_ready_with_no_view_rendered_for_it(game, laptop, monkeypatch):
    monkeypatch.setattr(streams, "READY_SECONDS", 0.01)
    phones, rendered = [game.phone(seat) for seat in SEATS], []
    for_round = phones[1].round
    phones[2].enter("text", "une danse")
    with phones[0].web.get(f"{game.watch}/live/phone?release={RELEASE}") as stream:
        events = stream.iter_encoded()
        next(events)
        with template_rendered.connected_to(
            lambda _, template, context: rendered.append(template.name), laptop.app
        ):
            phones[1].enter("text", "mon secret", for_round)
            event = next(filter(None, events))
    assert b'{"ready":' in event and b"Marc" in event and rendered == ["watch/ready.html"]


def test_seats_are_listed_and_freed_in_a_panel(game, laptop):
    phone = game.phone("p2")
    assert "Marc · connected Free the seat" in words(laptop.web.get(f"{game.page}/seats"))
    game.free("p2")
    assert "Choose your name" in phone.html


@pytest.mark.parametrize("cards", ["built-in", ""])
def test_the_referee_reopens_the_lobby_for_a_newcomer_who_was_still_typing(laptop, cards):
    game = laptop.start("dico", name=NAMES, phones="1", cards=cards)
    late, phones = game.phone(), [game.phone(seat) for seat in SEATS]
    first_round = phones[0].round
    assert "Not on the list? The game has begun. Until someone answers" in words(late.html)
    assert "Add a player" in late.enter("name", "Zoé").json["error"]["message"]
    assert "Add a player" in game.text()
    game.do("reopen_lobby")
    laptop.restart()
    assert "Scan to play" in game.text() and "Add a player" not in game.text()
    late = game.phone()
    late.enter("name", "Zoé")
    game.do("newcomer", name="Zoé", accepted=True)
    game.do("begin")
    assert late.enter("text", "pour l’autre carte", first_round).status_code == 409
    assert late.enter("text", "mon secret").status_code == 200
    game.act({"type": "end"})
    again = laptop.game(laptop.web.post(f"{game.page}/rematch").location.split("/")[2])
    assert "Scan to play" not in again.text()


def test_a_seat_does_not_change_hands_unannounced_in_a_reopened_lobby(laptop):
    game = laptop.start("dico", name=NAMES, phones="1", cards="built-in")
    phones = [game.phone(seat) for seat in SEATS]
    game.do("reopen_lobby")
    assert "Not you?" not in phones[0].html and phones[0].enter("seat", "").status_code == 409
    game.free("p1")
    assert "freed the seat of Léa" in game.text()


def test_the_lobby_stays_shut_once_someone_has_answered(game):
    phones = [game.phone(seat) for seat in SEATS]
    phones[0].enter("text", "mon secret")
    assert "Add a player" not in game.text() and "Too late" in game.refusal("reopen_lobby")
    told = "Join the next one" if game.get()["record"]["game"] == "dico" else "Ask the referee to add you"
    assert told in game.phone().html
