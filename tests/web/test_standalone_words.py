"""The standalone edition's pages, rendered by this Python, with the games of a computer's backup."""

import html
import re
from contextlib import closing
from urllib.parse import urldefrag

import pytest

from gm.play import lobby
from gm.standalone.device import Device
from gm.web.http.access import form_token
from tests.laptop import FULL_MOVES, NAMES, VOTES, Laptop, words

# What only a computer has.
UNTRUE = re.compile(
    r"(?i)laptop|computer|server|network|wifi|\bphone|\bkey\b|automatic|lobby|\bpair(ed| a)|connect|offline"
    r"|table’s|follows every table|links stop|follow the game|scan to play|runs itself"
)
TRUE = (
    "For live scores and entry from phones, run Meneur on a computer instead.",
    "A phone needs the internet to open it.",
    "Meneur is ready to work offline on this device.",
    "On an iPad or iPhone",
)
# The same pages again, the cards’ own words, and the files that only the build makes.
NOT_FOLLOWED = r"lang=|page=|/print|^/static/|^/licences|^/icon-|webmanifest"


class Alone(Laptop):
    def __init__(self, folder, compiled_templates):
        folder.mkdir()
        self.device = Device(str(folder), "http://localhost/", str(compiled_templates))
        self.app = self.device.app
        self.app.testing = True
        self.meneur = self.app.extensions["meneur"]
        self.web = self.visitor()
        with self.app.test_request_context():
            self.web.environ_base["HTTP_X_FORM_TOKEN"] = form_token()


@pytest.fixture
def alone(tmp_path, compiled_templates):
    opened = Alone(tmp_path / "device", compiled_templates)
    with closing(opened.device):
        yield opened


@pytest.fixture
def restored(laptop, alone):
    """Games that were waiting for phones, or being played on them, when the computer was backed up."""
    games = []
    for kind in ("dico", "kids"):
        for cards in ("", "built-in"):
            games.append(laptop.start(kind, name=NAMES, phones="1", cards=cards))
            games[-1].phone("p1")
    for kind, move in FULL_MOVES.items():
        laptop.create(kind, actions=[move, {"type": "end"}])
    backup = laptop.web.get("/data/backup.zip").data
    assert alone.upload("/data/restore", "backup", backup).status_code < 400
    return [alone.game(game.id) for game in games]


def pages_reached(web):
    """Yields the address and the markup of each page that links lead to from the home page."""
    addresses = ["/"]
    for address in addresses:
        answer = web.get(address, follow_redirects=True)
        assert answer.status_code == 200, address
        if answer.mimetype != "text/html":
            continue
        yield address, answer.text
        for link in re.findall(r'(?:href|hx-get)="(/[^"]*)"', answer.text):
            link = urldefrag(html.unescape(link)).url
            if link not in addresses and not re.search(NOT_FOLLOWED, link):
                addresses.append(link)


def test_no_page_speaks_of_what_only_a_computer_has(alone, restored):
    pages, untrue = dict(pages_reached(alone.web)), {}
    for address, markup in pages.items():
        for sentence in re.split(r"<[^>]*>", re.sub(r"(?s)<script.*?</script>", "", markup)):
            if UNTRUE.search(re.sub("|".join(TRUE), "", sentence)):
                untrue[sentence.strip()] = address
    assert untrue == {}
    for part in ("/delete", "/new/kids", "/layout", "/screen", "/data", "/c/", "/hands"):
        assert any(part in address for address in pages), part


def test_a_game_that_was_on_phones_goes_on_with_paper(alone, restored):
    for game in restored:
        here = alone.meneur.games.get(game.id)
        assert not (here.settings.phones or here.seats or lobby.is_open(here))
    game = restored[0]
    game.tap(VOTES)
    game.do("confirm")
    assert len(game.actions) == 1


@pytest.mark.parametrize("kind", ["dico", "kids"])
def test_a_round_begun_on_phones_keeps_what_they_sent_and_asks_no_more_of_them(laptop, alone, kind):
    game = laptop.start(kind, name=NAMES, phones="1", cards="built-in")
    phones = [game.phone(f"p{seat}") for seat in range(1, 5)]
    game.do("begin")
    game.do("self_running", on=False)
    if kind == "kids":
        game.tap({"step": "card"})
    # Two of them, since one may hold the card, and have the true answer sent in its place.
    for phone in phones[:2]:
        assert phone.enter("text", "un oiseau").status_code == 200
    alone.upload("/data/restore", "backup", laptop.web.get("/data/backup.zip").data)
    game = alone.game(game.id)
    steps = [game.text(), *(words(game.onward()["html"]) for _ in range(2 if kind == "dico" else 1))]
    assert "believ" in steps[-1] and "un oiseau" in steps[-1]
    assert not re.search("(your|their) phone", "".join(steps))


def test_the_home_page_says_that_it_is_ready_before_it_offers_the_games(alone):
    home = alone.web.get("/").text
    assert home.index("ready to work offline") < home.index("Add to Home Screen") < home.index("<article")
