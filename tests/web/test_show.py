"""When a show starts and stops, and which screens play it."""

import html
import json
import re

import pytest

from bench.server import RELEASE
from gm.games import GAME_TYPES
from gm.play import show
from gm.service import clock
from gm.service.games import Games
from tests import toy
from tests.laptop import FULL_MOVES, ROUND, VOTES, hands, words

CARD = {"at": [1, 1], "face": "word", "word": "falot", "definition": "Une lanterne.", "holder": "p2"}
TURN_OVER = {"phase": "count", "turned": "1,1"}


@pytest.fixture(autouse=True)
def time(monkeypatch):
    """The server's clock, which a test moves by hand."""
    now = [1000.0]
    monkeypatch.setattr(clock, "now", lambda: now[0])
    return now


def staged(laptop, kind, **fields):
    game = laptop.create(kind, **fields)
    game.do("staging", on=True)
    return game


def turned(laptop):
    game = staged(laptop, "dico", cards=[CARD])
    game.tap(VOTES)
    game.tap(TURN_OVER)
    return game


def section(page):
    return re.search(r'(?s)<section [^>]*id="show".*?</section>', page)[0]


def timing(page):
    found = re.search(r"data-show='([^']*)'", page)
    return found and json.loads(html.unescape(found[1]))


def beats(page):
    return [words(f"<{beat}") for beat in section(page).split('<div class="beat')[1:]]


def tv(game):
    return game.public_view("screen")["html"]


def referee(game):
    return game.view()["html"]


def ends_at(game):
    return show.ends_at(game.laptop.meneur.games.get(game.id))


def tv_stream(game):
    return game.laptop.visitor().get(f"{game.watch}/live/screen?release={RELEASE}")


def test_a_new_game_has_its_show_on_and_its_sounds_off(laptop, monkeypatch):
    monkeypatch.setattr(Games, "create", Games.create.__wrapped__)
    game = laptop.create("kids")
    game.act(hands(p1=2))
    assert "Signed Léa" in beats(tv(game))[0]
    assert timing(tv(game))["sounds"] == timing(referee(game))["sounds"] == []


@pytest.mark.parametrize("kind", FULL_MOVES)
def test_a_round_sent_as_json_is_recorded_at_once_and_timed_alike_on_every_screen(laptop, time, kind):
    game = staged(laptop, kind)
    game.act(FULL_MOVES[kind])
    assert len(game.actions) == 1
    first = timing(tv(game))
    time[0] += 1
    assert first == timing(game.phone().html) and first["start"] == 1000
    assert ends_at(game) == 1000 + sum(first["seconds"])
    time[0] = ends_at(game)
    assert not any(map(timing, (tv(game), game.phone().html, referee(game))))


def test_a_dealt_card_is_revealed_when_turned_and_only_the_pawns_follow_the_confirm(laptop):
    game = staged(laptop, "dico", cards=[CARD])
    game.tap(VOTES)
    assert not timing(tv(game))
    game.tap(TURN_OVER)
    bluff, truth = beats(tv(game))
    assert "Signed Inès Marc and Tom believed it" in bluff
    assert "Une lanterne." in truth and "Léa and Inès found it" in truth and "Marc had this card" in truth
    assert beats(referee(game)) == [bluff, truth] and game.actions == []
    game.do("confirm")
    (moves,) = beats(tv(game))
    assert "Léa" in moves and "lanterne" not in moves and beats(referee(game)) == []


def test_a_dealt_round_sent_as_json_has_the_whole_show(laptop):
    game = staged(laptop, "dico", cards=[CARD])
    game.act(ROUND)
    assert len(beats(tv(game))) == 3 and len(beats(referee(game))) == 2


def test_with_the_real_board_the_pawns_move_and_the_referee_goes_straight_on(laptop):
    game = staged(laptop, "dico")
    game.act(ROUND)
    assert len(beats(tv(game))) == 1 and 'class="board' in section(tv(game))
    assert beats(referee(game)) == [] and "Skip" not in words(referee(game))


def test_the_next_card_then_has_the_tv_to_itself(laptop, time):
    following = {"at": [3, 2], "face": "word", "word": "troche", "definition": "Un fagot."}
    game = staged(laptop, "dico", cards=[CARD, following, {**following, "at": [1, 2], "word": "aronde"}])
    game.act(ROUND)
    time[0] += 30
    assert "aronde" in tv(game) and "falot" not in tv(game) and "Inès" not in words(tv(game))


def at_the_childrens_vote(laptop):
    game = staged(laptop, "kids")
    game.tap({"step": "card", "card.face": "word", "card.word": "falot", "card.definition": "Une lanterne."})
    game.onward()
    game.tap({"hands.of.p1": "1", "hands.of.p2": "3"})
    return game


def test_after_a_childrens_show_the_card_and_scores_have_the_tv_and_with_no_show_the_bluffs_too(laptop, time):
    game = at_the_childrens_vote(laptop)
    game.do("confirm")
    time[0] += 30
    assert "Marc +3 3" in words(tv(game)) and "lanterne" in tv(game) and "bluffs" not in tv(game)
    game.do("staging", on=False)
    assert "Une lanterne." in tv(game) and "bluffs" in tv(game)


def test_the_adult_is_not_told_to_say_the_answer_before_the_tv_does(laptop, time):
    game = at_the_childrens_vote(laptop)
    game.do("coach", on=True)
    with tv_stream(game):
        game.do("confirm")
        assert "Watch the screen!" in referee(game) and "Here is the true answer" not in referee(game)
    time[0] += 30
    assert "Here is the true answer" in referee(game)


def test_childrens_points_come_in_seat_order_with_totals_only_for_the_podium(laptop):
    game = staged(laptop, "kids", options={"target": 30})
    game.act(hands(p1=2, p2=1, p3=4, p4=3))
    shown = re.findall(r"(\w+) \+(\d)( 0 \d)?", beats(tv(game))[-1])
    assert shown == [("Léa", "2", ""), ("Marc", "1", ""), ("Inès", "4", " 0 4"), ("Tom", "3", " 0 3")]


def test_a_tv_takes_the_show_from_the_referee_but_for_a_turned_card_and_the_finish(laptop):
    game = staged(laptop, "kids", options={"target": 4})
    with tv_stream(game):
        game.act(hands(p1=2))
        assert beats(tv(game)) and not beats(referee(game)) and "Skip" in words(referee(game))
        game.act(hands(p1=2))
        assert game.get()["report"]["over"] and beats(referee(game)) == beats(tv(game)) != []
    game = staged(laptop, "dico", cards=[CARD])
    with tv_stream(game):
        game.tap(VOTES)
        game.tap(TURN_OVER)
        assert len(beats(referee(game))) == 2


def test_each_phone_ends_on_its_own_news(laptop):
    game = staged(laptop, "dico")
    game.do("phones", on=True)
    phones = [game.phone(player) for player in ("p2", "p3", "p4")]
    game.act(ROUND)
    holder, bluffer, last = (beats(phone.html)[-1] for phone in phones)
    assert "You had the card" in holder and "Nobody believed you" in last
    assert "You found the true answer. Marc and Tom believed you!" in bluffer
    assert "You" not in beats(tv(game))[-1]


def test_undo_cuts_the_show_and_neither_redo_nor_a_correction_plays_one(laptop):
    game = staged(laptop, "kids")
    game.act(hands(p1=2))
    game.do("undo")
    assert ends_at(game) is None
    game.do("redo")
    assert ends_at(game) is None
    game.act(hands(p2=2))
    assert game.send("actions/2", "PUT", action=hands(p3=1)).status_code == 200
    assert ends_at(game) is None


def test_a_card_that_an_undo_gives_back_turned_is_not_revealed_again(laptop):
    game = turned(laptop)
    game.do("confirm")
    game.do("undo")
    assert ends_at(game) is None


def test_the_referee_steps_skips_replays_and_switches_off(laptop, time):
    game = turned(laptop)
    first = timing(tv(game))["seconds"][0]
    for beat in (1, 1, 0):
        game.do("move_show", beat=beat)
        assert timing(tv(game))["start"] == 1000 - first
    game.do("move_show")
    assert not timing(tv(game))
    game.do("confirm")
    time[0] = 2000
    game.do("replay_show")
    assert timing(tv(game))["start"] == 2000 and len(beats(referee(game))) == 3
    game.do("staging", on=False)
    assert not timing(tv(game))


def test_no_replay_ends_on_the_answer_of_the_childrens_next_card(laptop):
    game = staged(laptop, "kids")
    game.act(hands(p1=2))
    game.do("move_show")
    assert 'id="replay"' in referee(game)
    game.tap({"step": "vote", "card.face": "word", "card.word": "falot", "card.definition": "lanterne"})
    game.do("replay_show")
    assert 'id="replay"' not in referee(game) and not timing(referee(game))


def test_the_childrens_show_ends_with_no_ranking_and_the_true_answers_place_folded_away(laptop):
    game = staged(laptop, "kids")
    game.act(hands(p2=1, p3=3, p4=2))
    page = referee(game)
    scores = words(page.split('id="side"')[1].split("</section>")[0])
    assert re.findall("Léa|Marc|Inès|Tom", scores) == ["Inès", "Tom", "Léa", "Marc"]
    assert "in position" in page and "in position" not in re.sub("(?s)<details.*?</details>", "", page)


def test_moving_the_show_makes_no_other_tablet_stale_and_a_late_skip_spares_the_next_show(laptop):
    game = staged(laptop, "kids")
    game.act(hands(p1=2))
    shown = {name: game.state()[name] for name in ("log", "revision")}
    for verb in ("move_show", "replay_show"):
        game.do(verb, beat=1, screen="one")
    game.do("tap", fields={"step": "card"}, screen="other", **shown)
    game.act(hands(p2=2))
    game.do("move_show", **shown)
    assert timing(tv(game))["start"] == 1000


def test_sounds_come_from_the_last_device_that_asked(laptop):
    game = staged(laptop, "kids")
    game.act(hands(p1=2))
    for device in ("one", "other"):
        laptop.web.set_cookie("tablet", device)
        game.do("show_sound", on=True)
        assert timing(referee(game))["sounds"] == ["stamp", "steps"]
    laptop.web.set_cookie("tablet", "one")
    assert timing(referee(game))["sounds"] == timing(tv(game))["sounds"] == []


def test_a_show_goes_on_through_a_restart(laptop):
    game = turned(laptop)
    before = section(tv(game))
    laptop.restart()
    assert section(tv(game)) == before


def test_a_show_tells_nothing_of_the_other_cards(laptop):
    def seen(holder, back):
        other = {"at": [1, 2], "face": "word", "word": "troche", "definition": back, "holder": holder}
        game = staged(laptop, "dico", cards=[CARD, other])
        game.act(ROUND)
        return game.public_bytes() + section(referee(game))

    assert seen("p1", "Un fagot.") == seen("p3", "Un oiseau.")


def test_a_bluff_stays_text(laptop):
    game = staged(laptop, "kids")
    game.act({"type": "round", "slips": [{"authors": ["p1"], "votes": 1, "text": "<b>100%(x)s"}]})
    assert "<b>100%(x)s" in beats(tv(game))[0]


def test_a_new_game_has_a_show_from_its_beats_alone(laptop, monkeypatch):
    monkeypatch.setitem(GAME_TYPES, "toy", toy.GAME_TYPE)
    laptop.restart()
    game = staged(laptop, "toy")
    game.act({"type": "pick", "player": "p2"})
    assert all("A plum for Marc!" in beats(page)[0] for page in (tv(game), game.phone().html, referee(game)))


def test_the_tv_s_code_goes_once_the_game_is_under_way_unless_asked_for(laptop):
    game = laptop.create("dico")
    assert "qr.svg" in tv(game)
    game.act(ROUND)
    assert "qr.svg" not in tv(game)
    laptop.web.post(f"{game.page}/code", data={"on": "1"})
    assert "qr.svg" in tv(game)


def test_a_class_s_show_keeps_the_referee_s_view_within_its_stream_s_window(laptop):
    game = staged(laptop, "kids", names=[f"Prénom {seat}" for seat in range(30)])
    slips = [{"authors": [f"p{seat}"], "votes": 2, "text": "un oiseau de mer " * 4} for seat in range(1, 16)]
    game.act({"type": "round", "slips": slips, "card": {"word": "falot", "definition": "Une lanterne."}})
    assert len(beats(referee(game))) == 8 and len(referee(game).encode()) < 30_000
