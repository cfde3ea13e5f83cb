"""What a phone shows of its own player, and what other phones' entries cost it."""

import re

import pytest
from flask import template_rendered

from tests.laptop import ROUND, VOTES, hands, words
from tests.web.test_dealt import board


def me(phone):
    return words(phone.html.split('id="me"')[1].partition(">")[2].split("</section>")[0].split("<details")[0])


def test_a_seated_phone_has_its_rank_its_move_and_why(laptop):
    game = laptop.create("dico", actions=[ROUND])
    game.do("phones", on=True)
    assert me(game.phone("p1")) == (
        "Lé Léa · no. 2 , 5 squares to go ↑1 Round 1 Léa spotted the true answer. Pawn up one."
    )
    assert "in the lead" in me(game.phone("p3"))


@pytest.mark.parametrize("kind", ["dico", "kids", "maudit"])
def test_a_watching_phone_picks_a_name_and_keeps_it_for_the_next_game(laptop, kind):
    game = laptop.create(kind)
    phone, before = game.phone(), laptop.dump()
    assert me(phone) == "" and 'href="?me=2"' in phone.html
    assert phone.web.get(f"{game.watch}?me=2").location == game.watch
    assert me(phone).startswith("Ma Marc") and laptop.dump() == before
    phone.game = laptop.create(kind, ["Zoé", "Tom", "marc"])
    assert "marc" in me(phone)
    phone.web.get(f"{phone.game.watch}?me=")
    assert me(phone) == ""


def test_a_child_is_never_told_a_place_off_the_podium(laptop):
    game = laptop.create("kids", options={"target": 50}, actions=[hands(p1=3, p2=2, p3=1)])
    game.do("phones", on=True)
    told = [me(game.phone(f"p{seat}")) for seat in range(1, 5)]
    assert "in the lead" in told[0] and "no. 2" in told[1]
    assert "no. " not in told[2] and told[3] == "To Tom · 0 points"


def test_ballots_carry_the_opened_proposals_in_one_style(laptop):
    game = laptop.create("dico", cards=board())
    game.do("phones", on=True)
    holder, bluffer, voter = (game.phone(seat) for seat in ("p2", "p3", "p1"))
    holder.enter("text", "Une grosse lanterne.")
    bluffer.enter("text", "un oiseau")
    assert "lanterne" not in voter.html + game.public_bytes()
    for _ in range(2):
        game.onward()
        for screen in (voter.html, laptop.visitor().get(game.screen).text, game.view()["html"]):
            assert "une grosse lanterne<" in screen and "un oiseau<" in screen and "lanterne." not in screen
    assert "une grosse lanterne Marc" in words(voter.html.split("data-ballot")[1].split("</section>")[0])
    game.tap(VOTES)
    game.onward()
    game.do("confirm")
    for screen in (voter.html, laptop.visitor().get(game.screen).text):
        assert "un oiseau ↑1 →2 Inès spotted the true answer and received 2 votes." in words(screen)


def test_a_ballot_ticks_the_vote_whatever_the_id_and_follows_the_referees_changes(laptop):
    players = [{"id": player, "name": f"N{seat}"} for seat, player in enumerate(['a"<&', "b", "c", "d"])]
    game = laptop.create("dico", players=players)
    game.do("phones", on=True)
    game.tap({"phase": "vote"})
    phone = game.phone("b")
    for target, name in (("c", "N2"), ('a"<&', "N0"), ("b", "No vote")):
        phone.enter("vote", target)
        [ticked] = re.findall(r'aria-pressed="true"[^>]*>(.*?)</button>', phone.html)
        assert words(ticked).endswith(name)
    game.tap({"twin.b": "=1", "twin.c": "=1"})
    assert phone.enter("vote", "c").status_code == 422 and "c" not in phone.ballot


def test_only_a_seats_own_phone_fetches_its_cards_and_nothing_tells_that_it_did(laptop):
    game = laptop.create("dico", cards=board())
    game.do("phones", on=True)
    holder, other, watcher = game.phone("p2"), game.phone("p1"), game.phone()
    watcher.web.get(f"{game.watch}?me=2")
    before = (laptop.dump(), game.view()["html"], holder.html)
    assert "Une grosse lanterne." in holder.web.get(f"{game.watch}/private").json["part"]
    assert "lanterne" not in other.web.get(f"{game.watch}/private").text
    assert watcher.web.get(f"{game.watch}/private").status_code == 403
    assert (laptop.dump(), game.view()["html"], holder.html) == before
    game.do("free", player="p2")
    assert holder.web.get(f"{game.watch}/private").status_code == 403


def changes(follower):
    while follower.behind:
        yield follower.next_change(0, prepare=lambda game: None)


def test_an_entry_wakes_only_its_phone_and_an_unchanged_page_is_not_drawn_again(laptop):
    game = laptop.create("dico")
    game.do("phones", on=True)
    phones = [game.phone(seat) for seat in ("p1", "p2")]
    games = laptop.meneur.games
    followers = [
        games.hub.follow(game.id, False, device) for device in (*games.get(game.id).seats.values(), None)
    ]
    game.tap({"phase": "vote"})
    phones[0].enter("vote", "p2")
    assert [len(list(changes(follower))) for follower in followers] == [2, 1, 2]

    before, drawn = phones[1].html, []
    game.tap({"vote.p4": "p1"})
    with template_rendered.connected_to(lambda _, template, **__: drawn.append(template.name)):
        assert phones[1].html == before
    assert drawn == ["watch/page.html"]
