"""What a phone shows of its own player, and what other phones' entries cost it."""

import re

import pytest

from tests.laptop import ROUND, VOTES, hands, words
from tests.web.test_dealt import board


def me(phone):
    section = phone.html.split('id="me"')[1].partition(">")[2].split("</section>")[0]
    return words(re.sub(r'(?s)<div class="names">.*?</div>', "", section))


def test_a_seated_phone_has_its_rank_its_move_and_why(laptop):
    game = laptop.create("dico", actions=[ROUND])
    game.do("phones", on=True)
    phone = game.phone("p1")
    assert (
        me(phone)
        == "L You are no. 2 Léa · 5 squares to go Round 1 · Léa spotted the true answer. Pawn up one."
    )
    assert 'aria-label="1 up"' in phone.html.split('id="me"')[1].split("</section>")[0]
    assert "in the lead" in me(game.phone("p3"))


@pytest.mark.parametrize("kind", ["dico", "kids", "maudit"])
def test_a_watching_phone_picks_a_name_and_keeps_it_for_the_next_game(laptop, kind):
    game = laptop.create(kind)
    phone, before = game.phone(), laptop.dump()
    assert me(phone).startswith("Pick your name") and 'href="?me=2"' in phone.html
    assert phone.web.get(f"{game.watch}?me=2").location == game.watch
    assert "Marc" in me(phone) and laptop.dump() == before
    phone.game = laptop.create(kind, ["Zoé", "Tom", "marc"])
    assert "marc" in me(phone)
    phone.web.get(f"{phone.game.watch}?me=")
    assert me(phone).startswith("Pick your name")


def test_a_child_is_never_told_a_place_off_the_podium(laptop):
    game = laptop.create("kids", options={"target": 50}, actions=[hands(p1=3, p2=2, p3=1)])
    game.do("phones", on=True)
    told = [me(game.phone(f"p{seat}")) for seat in range(1, 5)]
    assert "in the lead" in told[0] and "no. 2" in told[1]
    assert "no. " not in told[2] and told[3] == "Tom 0 points"


@pytest.mark.parametrize("count", [3, 4, 8, 9, 30])
def test_no_public_screen_ranks_the_last_two_children(laptop, count):
    names = [f"Child{seat:02}" for seat in range(1, count + 1)]
    # The first in seat order is last, with 1 point.
    game = laptop.create("kids", names, options={"target": 99})
    game.act(hands(**{f"p{seat}": seat for seat in range(1, count + 1)}))
    for page in (game.phone().html, laptop.visitor().get(game.screen).text):
        ranked = words(page.split('class="standings')[1].split("</ol>")[0])
        assert re.findall(r"Child\d+", ranked) == names[::-1][: min(3, count - 2)]
    game.act({"type": "end"})
    scores = laptop.visitor().get(game.screen).text.split('class="podium"')[1].split("</ol>")[0]
    assert names[-1] in scores and names[0] not in scores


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
    assert "une grosse lanterne Marc" in words(voter.html.split('class="ballot')[1].split("</section>")[0])
    game.tap(VOTES)
    for _ in range(2):
        game.onward()
    game.do("confirm")
    for screen in (voter.html, laptop.visitor().get(game.screen).text):
        assert "un oiseau Inès spotted the true answer and received 2 votes." in words(screen)
        assert 'aria-label="1 up, 2 to the right"' in screen and "↑" not in screen


def test_the_board_gives_its_squares_to_screen_readers_alone(laptop):
    page = laptop.visitor().get(laptop.create("dico", cards=board(), actions=[ROUND]).screen).text
    assert 'aria-label="column 1, row 1, empty, Marc, Tom"' in page
    assert 'aria-label="column 1, row 2, In play, Léa"' in page
    assert 'aria-label="column 4, row 4, Finish, troche"' in page
    assert "column" not in words(
        page.split('class="board')[1].partition(">")[2].split('class="aside"')[0] + ">"
    )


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
    game.free("p2")
    assert holder.web.get(f"{game.watch}/private").status_code == 403


def test_an_entry_wakes_only_its_phone_and_tells_others_only_who_is_ready(laptop):
    game = laptop.create("dico")
    game.do("phones", on=True)
    phones = [game.phone(seat) for seat in ("p1", "p2")]
    games = laptop.meneur.games
    followers = [
        games.hub.follow(game.id, False, device) for device in (*games.get(game.id).seats.values(), None)
    ]
    game.tap({"phase": "vote"})
    before = phones[1].html
    phones[0].enter("vote", "p2")
    assert [follower.changes.qsize() for follower in followers] == [2, 1, 2]
    game.tap({"vote.p4": "p1"})
    ready = re.compile(r'<p class="hint answered" id="ready".*?</p>', re.S)
    assert ready.sub("", phones[1].html) == ready.sub("", before)
