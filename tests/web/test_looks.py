"""Any look at dealt cards, but a holder's on their own phone, shows on every screen."""

import json
import zipfile
from io import BytesIO

import pytest

from gm.errors import Refusal
from gm.play import dealt
from tests.laptop import ROUND, words

BROWSER = {"Accept": "text/html,*/*;q=0.8"}
CARDS = [
    {"at": [1, 1], "face": "word", "word": "falot", "definition": "Une lanterne.", "holder": "p2"},
    {"at": [4, 4], "face": "word", "word": "troche", "definition": "Un coquillage.", "holder": "p4"},
]
DOWNLOADED = "Someone downloaded a file that shows every card."
LATE = "A phone joined late and can read the cards of Tom."


def note(game, kind, player=None):
    game.laptop.meneur.games.change(game.id, lambda old: dealt.note_look(old, kind, player))


def shown_on(game, sentence):
    """Whether the tablet, a phone and the TV each show the sentence."""
    screens = (game.text(), words(game.phone().html), words(game.laptop.visitor().get(game.screen)))
    return [sentence in screen for screen in screens]


EVERYWHERE, NOWHERE = [True] * 3, [False] * 3


def test_a_look_shows_on_every_screen_through_the_next_round_and_stays_in_the_journal(laptop):
    game = laptop.create("dico", cards=CARDS)
    for player in ("p2", "p4", "p2"):
        note(game, "hand", player)
    seen = "The tablet showed the cards of Marc and Tom."
    game.act(ROUND)
    assert shown_on(game, seen) == EVERYWHERE
    game.act(ROUND)
    laptop.restart()
    assert shown_on(game, seen) == NOWHERE
    assert f"Round 1 · {seen}" in words(laptop.web.get(f"{game.page}/journal"))


def test_an_undo_takes_no_look_off_the_screens(laptop):
    game = laptop.create("dico", cards=CARDS, actions=[ROUND])
    note(game, "hand", "p4")
    game.do("undo")
    assert shown_on(game, "The tablet showed the cards of Tom.") == EVERYWHERE


def test_cards_put_back_are_counted(laptop):
    game = laptop.create("dico", cards=CARDS)
    note(game, "turned_back")
    note(game, "turned_back")
    assert shown_on(game, "A card was seen and put back, 2 times.") == EVERYWHERE


@pytest.fixture(params=["record", "backup"])
def link(request):
    return lambda game: f"{game.page}/record.json" if request.param == "record" else "/data/backup.zip"


def contents(response):
    assert "attachment" in response.headers["Content-Disposition"]
    is_zip = response.mimetype == "application/zip"
    return zipfile.ZipFile(BytesIO(response.data)).read("meneur.db") if is_zip else response.data


def test_a_download_in_mid_game_takes_a_step_and_then_is_whole(laptop, link):
    game = laptop.create("dico", cards=CARDS)
    asked = laptop.web.get(link(game), headers=BROWSER)
    assert "Download and tell the players" in words(asked) and "coquillage" not in asked.text
    assert shown_on(game, DOWNLOADED) == NOWHERE
    assert b"Un coquillage." in contents(laptop.web.post(link(game), headers=BROWSER, follow_redirects=True))
    assert shown_on(game, DOWNLOADED) == EVERYWHERE
    game.act(ROUND)
    assert laptop.web.get(link(game), headers=BROWSER).mimetype == "text/html"


def test_a_script_gets_the_file_at_once_and_the_table_is_told(laptop, link):
    game = laptop.create("dico", cards=CARDS)
    version = game.get()["version"]
    assert b"Un coquillage." in contents(laptop.web.get(link(game)))
    assert shown_on(game, DOWNLOADED) == EVERYWHERE and game.get()["version"] == version


def test_a_game_played_with_the_box_downloads_at_once(laptop, link):
    game = laptop.create("dico", cards=[{"at": [1, 1], "word": "falot"}])
    assert b"falot" in contents(laptop.web.get(link(game), headers=BROWSER))
    assert shown_on(game, DOWNLOADED) == NOWHERE


def test_a_disk_that_takes_no_write_still_gives_the_file(laptop, link, monkeypatch):
    game = laptop.create("dico", cards=CARDS)

    def refuse(*_):
        raise Refusal("storage", None)

    monkeypatch.setattr(laptop.meneur.games, "change", refuse)
    assert b"Un coquillage." in contents(laptop.web.post(link(game), headers=BROWSER))


def test_stopping_the_game_to_download_it_shows_once_it_reopens(laptop):
    game = laptop.create("dico", cards=CARDS, actions=[{"type": "end"}])
    file = contents(laptop.web.get(f"{game.page}/record.json", headers=BROWSER))
    assert json.loads(file)["cards"] == CARDS
    game.do("undo")
    assert shown_on(game, DOWNLOADED) == EVERYWHERE


def on_phones(laptop, **fields):
    game = laptop.create("dico", **fields)
    game.do("phones", on=True)
    return game


def asks_first(game):
    return "This phone will see the cards of Tom, and every screen will say so." in words(game.phone().html)


@pytest.mark.parametrize("fields", [{"cards": CARDS}, {"actions": [ROUND]}], ids=["at the start", "the box"])
def test_an_ordinary_claim_of_a_seat_is_not_announced(laptop, fields):
    game = on_phones(laptop, **fields)
    assert not asks_first(game)
    game.phone("p4")
    assert shown_on(game, LATE) == NOWHERE


@pytest.mark.parametrize("why", ["a round was played", "a round has begun", "seen on the tablet", "freed"])
def test_a_late_claim_of_a_seat_takes_a_step_and_shows_on_every_screen(laptop, why):
    game = on_phones(laptop, cards=CARDS)
    if why == "a round was played":
        game.act(ROUND)
    elif why == "a round has begun":
        game.phone("p1").enter("text", "un jus")
    elif why == "seen on the tablet":
        note(game, "hand", "p4")
    else:
        game.phone("p4")
        game.free("p4")
    assert asks_first(game)
    phone = game.phone("p4")
    assert shown_on(game, LATE) == EVERYWHERE
    assert "Un coquillage." in phone.web.get(f"{game.watch}/private").json["part"]
