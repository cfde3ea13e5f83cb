"""The whole product in this process, driven the way its pages and scripts drive it."""

import html
import io
import re
import uuid
from pathlib import Path

from bench.server import RELEASE, command, path_of, record, state_of
from gm.service.meneur import Meneur
from gm.web import create_app
from gm.web.site import Site

# Windows refuses to read these files of an open data folder. They hold no data.
LOCKED = (".lock", ".db-shm")
NAMES = ["Léa", "Marc", "Inès", "Tom"]
# Léa and Inès go up; Marc held the card; Inès goes two to the right.
ROUND = {
    "type": "round",
    "votes": {"p1": "p2", "p2": "p3", "p3": "p2", "p4": "p3"},
    "holder": "p2",
    "correct": ["p2"],
}
VOTES = {"nobody": "1", **{f"vote.{voter}": target for voter, target in ROUND["votes"].items()}}
# A move of each game with every field filled.
FULL_MOVES = {
    "dico": {
        **ROUND,
        "card": [2, 2],
        "same": [["p1", "p4"]],
        "correct": ["p3"],
        "proposals": {"p1": "un oiseau"},
    },
    "kids": {
        "type": "round",
        "slips": [
            {"authors": ["p1", "p3"], "votes": 2, "text": "un oiseau"},
            {"authors": ["p2"], "votes": 1, "true": True},
        ],
        "found": ["p4"],
        "card": {"colour": "pink", "face": "word", "word": "aronde"},
    },
    "maudit": {
        "type": "turn",
        "giver": "p3",
        "required": 7,
        "found_at": 7,
        "finders": ["p1", "p2"],
        "hex": "p4",
        "cursed": True,
        "word": "chat",
        "clues": ["poil", "", "souris"],
    },
}


def hands(**votes):
    return {"type": "round", "slips": [{"authors": [p], "votes": count} for p, count in votes.items()]}


def words(page):
    """What a reader sees of a page or a fragment."""
    markup = page if isinstance(page, str) else page.text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


class Laptop:
    def __init__(self, folder, site=None):
        self.folder, self.site = folder, site or Site("127.0.0.1", 8765)
        self._open()

    def _open(self):
        self.meneur = Meneur(self.folder)
        self.app = create_app(self.meneur, self.site)
        self.app.testing = True
        self.web = self.visitor()
        self.web.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {self.meneur.key}"

    def restart(self):
        self.meneur.close()
        self._open()

    def visitor(self):
        client = self.app.test_client()
        client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "en"
        return client

    def create(self, kind, names=NAMES, **fields):
        response = self.web.post("/api/games", json=record(kind, names, **fields))
        assert response.status_code == 201, response.text
        return Game(self, response.json)

    def start(self, kind, **form):
        """Through the set-up page."""
        response = self.web.post(f"/new/{kind}", data=form)
        assert response.status_code == 303, words(response)[:400]
        return self.game(response.location.split("/")[2])

    def upload(self, path, field, data, **form):
        return self.web.post(path, data={field: (io.BytesIO(data), "file"), **form})

    def game_ids(self):
        return [game.id for game in self.meneur.history.page(1000).games]

    def game(self, game):
        return Game(self, self.web.get(f"/api/games/{game}").json)

    def files(self):
        """What each file of the data folder holds."""
        paths = filter(Path.is_file, self.folder.rglob("*"))
        return [path.read_bytes() for path in paths if path.suffix not in LOCKED]

    def dump(self):
        with self.meneur.games.database.reading() as sql:
            return list(sql.iterdump())


class Game:
    def __init__(self, laptop, created):
        self.laptop, self.id = laptop, created["id"]
        self.page, self.watch, self.screen = (path_of(created, url) for url in ("referee", "watch", "screen"))
        self.api = f"/api/games/{self.id}"

    def get(self):
        return self.laptop.web.get(self.api).json

    @property
    def actions(self):
        return self.get()["record"]["actions"]

    @property
    def scores(self):
        return [facts["score"] for facts in self.get()["report"]["players"].values()]

    def send(self, route, method="POST", **body):
        body = {"key": uuid.uuid4().hex, "version": self.get()["version"], **body}
        return self.laptop.web.open(f"{self.api}/{route}", method=method, json=body)

    def act(self, *actions):
        for action in actions:
            response = self.send("actions", action=action)
            assert response.status_code == 200, response.text

    def view(self, scope=None):
        query = {"poll": "", "release": RELEASE, **({"scope": scope} if scope else {})}
        return self.laptop.web.get(f"{self.page}/live", query_string=query).json

    def text(self, scope=None):
        return words(self.view(scope)["html"])

    def state(self, scope=None):
        """What the page's script reads."""
        page = self.view(scope).get("html") or self.view()["html"]
        return state_of(page)

    @property
    def scope(self):
        return self.state()["scope"]

    def order(self, verb, scope=None, **details):
        """A command from a page that is up to date, unless `details` say otherwise."""
        body = {**command(self.state(scope), verb), **({"aside": scope} if scope else {}), **details}
        return self.laptop.web.post(f"{self.page}/commands?release={RELEASE}", json=body)

    def do(self, verb, scope=None, **details):
        response = self.order(verb, scope, **details)
        assert response.status_code == 200, response.text[-300:]
        return self.view(scope)

    def refusal(self, verb, scope=None, **details):
        """The message of a command that must be refused."""
        return self.order(verb, scope, **details).json["error"]["message"]

    def tap(self, fields, scope=None):
        return self.do("tap", scope, fields=fields)

    def onward(self):
        """Presses the big button of a round that has steps."""
        fields = re.search(r"data-also='([^']*)' class=\"primary confirm\"", self.view()["html"])[1]
        return self.tap(self.laptop.app.json.loads(fields))

    def editor(self, mode, number):
        """The scope behind one of the journal's links."""
        journal = self.laptop.web.get(f"{self.page}/journal").text
        return re.search(rf"/edit/({mode}\.[a-z]+\.{number}\.\d+)", journal)[1]

    @property
    def table(self):
        return path_of(self.get(), "table")

    def at_table(self):
        """A browser that has scanned the table's code."""
        browser = self.laptop.visitor()
        assert browser.get(self.table).status_code == 303
        return browser

    def phone(self, seat=None):
        phone = Phone(self)
        if seat:
            assert phone.enter("seat", seat).status_code == 200
        return phone

    def free(self, seat):
        assert self.laptop.web.post(f"{self.page}/seats", data={"player": seat}).status_code == 303

    def public_view(self, page):
        return self.laptop.visitor().get(f"{self.watch}/live/{page}?poll&release={RELEASE}").json

    def public_bytes(self):
        """Everything that a watch link gives, with the link itself blanked."""
        visitor, token = self.laptop.visitor(), self.watch.split("/")[-1]
        pages = [visitor.get(self.watch + path).text for path in ("", "/screen", "/rules", "/recap")]
        pages += [self.public_view(page)["html"] for page in ("phone", "screen")]
        pages.append(visitor.get(self.watch, headers={"Accept": "application/json"}).text)
        return re.sub(r"\?of=\w+", "", "".join(pages).replace(token, "TOKEN"))


class Phone:
    def __init__(self, game):
        self.game, self.web = game, game.laptop.visitor()
        self.web.get(game.watch)

    @property
    def html(self):
        return self.web.get(self.game.watch).text

    @property
    def round(self):
        found = re.search(r'data-round="([^"]*)"', self.html)
        return found[1] if found else ""

    @property
    def ballot(self):
        return re.findall(r'data-entry="vote" value="([^"]*)"', self.html)

    def enter(self, field, value, round=None):
        body = {"field": field, "value": value, "round": round or self.round}
        return self.web.post(f"{self.game.watch}/entries", json=body)
