"""Two tablets and two phones on a network that delays, repeats and loses, played from a seed.

The property: a command acts on the very game that its tablet showed, or is refused and named. No tap is lost
in silence. tests/browser/test_wifi.py holds the real page to the same property.
"""

import random
from collections import Counter
from dataclasses import dataclass

import pytest

from bench.server import RELEASE, state_of
from tests.laptop import NAMES

SLIPS = ("of.p1", "of.p2", "truth")
CLOSING = ("confirm", "undo", "redo", "discard")
SEEDS = range(8)


@dataclass(eq=False)
class Sent:
    body: dict
    # The record, the form and the timer as the tablet showed them.
    actions: tuple
    fields: dict
    timer: object
    # Behind commands of its own, which may have changed the timer.
    queued: bool
    taken: bool = False
    applied: int = 0
    told: bool = False


class Tablet:
    """The page's side of the protocol, as docs/architecture.md describes it."""

    def __init__(self, game, name):
        self.game, self.web, self.outbox, self.count = game, game.laptop.visitor(), [], 0
        self.web.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {game.laptop.meneur.key}"
        self.web.set_cookie("tablet", name)
        self.name = name
        self.open(None)

    def fetch(self):
        query = {"poll": "", "release": RELEASE, **({"scope": self.aside} if self.aside else {})}
        view = self.web.get(f"{self.game.page}/live", query_string=query).json
        return self.aside, view, self.game.laptop.meneur.games.get(self.game.id)

    def open(self, aside):
        """A page load: the outbox stays, and new commands have a new sender."""
        self.count += 1
        self.aside, self.sender, self.state = aside, f"{self.name}{self.count}", {"revision": 0}
        self.screen = self.outbox[-1].body["screen"] if self.outbox else self.sender
        self.render(*self.fetch())

    def render(self, aside, view, game):
        if aside != self.aside:
            return
        state = view if "go" in view else state_of(view["html"])
        done = [s for s in self.outbox if s.body["number"] <= state["receipts"].get(s.body["sender"], 0)]
        if "go" not in view and state["revision"] < self.state["revision"]:
            return
        self.outbox = [sent for sent in self.outbox if sent not in done]
        if "go" in view:
            self.abandon()
        if "go" in view or (aside and any(s.body["verb"] in CLOSING and s.body["aside"] for s in done)):
            self.open(None)
        else:
            self.state, self.shown = state, game

    def abandon(self):
        for sent in self.outbox:
            sent.told = not sent.taken
        self.outbox = [sent for sent in self.outbox if sent.taken]

    def fields(self):
        taps = (
            s.body["fields"] for s in self.outbox if s.body["verb"] == "tap" and s.body["aside"] == self.aside
        )
        return {**self.state["fields"], **{name: value for tap in taps for name, value in tap.items()}}

    def choose(self, chance):
        """What the referee does next: a command, or None for opening another form."""
        dice, table = chance.random(), self.shown.play.position.table
        if self.aside and dice < 0.45 and self.fields():
            return {"verb": "confirm" if dice < 0.38 else "discard"}
        if self.aside == "add.join":
            return {"verb": "tap", "fields": {"name": f"Child {self.name}{self.count}"}}
        if self.aside in ("add.leave", "add.return"):
            players = table.present[2:] if self.aside == "add.leave" else sorted(table.left)
            return {"verb": "tap", "fields": {"player": chance.choice([*players, "p4"])}}
        if self.aside or dice < 0.4:
            count = {f"hands.{chance.choice(SLIPS)}": chance.choice("123")}
            return {"verb": "tap", "fields": {"step": "vote", **count}}
        if dice < 0.72:
            return {"verb": "confirm" if dice < 0.62 else chance.choice(["undo", "undo", "redo"])}
        if dice < 0.82:
            return chance.choice([{"verb": "start_timer", "name": "vote"}, {"verb": "stop_timer"}])
        rounds = [n for n, action in enumerate(self.shown.timeline.actions, 1) if action.tag() == "round"]
        corrections = [f"replace.round.{n}.{self.shown.timeline.renumbered}" for n in rounds[-2:]]
        self.open(chance.choice(["add.join", "add.leave", "add.return", *corrections]))
        return None

    def act(self, chance):
        if any(sent.body["verb"] in CLOSING for sent in self.outbox) or not (asked := self.choose(chance)):
            return None
        self.count += 1
        shown = {"log": self.state["log"], "revision": self.state["revision"], "aside": self.aside}
        body = {**asked, **shown, "sender": self.sender, "number": self.count, "screen": self.screen}
        sent = Sent(
            body, self.shown.timeline.actions, self.fields(), self.shown.settings.timer, bool(self.outbox)
        )
        self.outbox.append(sent)
        return sent


def deliver(tablet, sent):
    games, body = tablet.game.laptop.meneur.games, sent.body
    before = games.get(tablet.game.id)
    query = {"poll": "", "release": RELEASE, **({"scope": body["aside"]} if body["aside"] else {})}
    view = tablet.web.get(f"{tablet.game.page}/live", query_string=query).json
    answer = tablet.web.post(f"{tablet.game.page}/commands?release={RELEASE}", json=body)
    after = games.get(tablet.game.id)
    if after is before:
        return answer
    sent.applied += 1
    if body["verb"] != "discard":
        assert before.timeline.actions == sent.actions, "it acted on another record than the tablet showed"
        assert state_of(view["html"])["fields"] == sent.fields, (
            "it acted on another form than the tablet showed"
        )
    if body["verb"] == "stop_timer" and not sent.queued:
        assert before.settings.timer == sent.timer, "it stopped a timer that the tablet did not show"
    return answer


def play(laptop, seed):
    """Returns every command that was made."""
    chance, game = random.Random(seed), laptop.create("kids", NAMES, options={"target": 10_000})
    game.do("phones", on=bool(seed % 2))
    phones = [game.phone(seat) for seat in ("p1", "p2") if seed % 2]
    tablets = [Tablet(game, name) for name in "ab"]
    made, requests, answers, pushes = [], [], [], []
    for _ in range(500):
        tablet = chance.choice(tablets)
        unsent = [sent for sent in tablet.outbox if not sent.taken]
        # The longer a queue, the likelier it moves.
        weights = {
            "act": 2,
            "send": 4 * bool(unsent),
            "deliver": 4 * len(requests),
            "answer": 4 * len(answers),
        }
        weights |= {"push": 4 * len(pushes), "poll": 0.5, "reload": 0.1, "phone": 0.3 * bool(phones)}
        match chance.choices(list(weights), list(weights.values()))[0]:
            case "act":
                made += filter(None, [tablet.act(chance)])
            case "send":
                requests.append((tablet, unsent[0]))
            case "deliver":
                sender, sent = requests.pop(chance.randrange(len(requests)))
                answers += [(sender, sent, deliver(sender, sent))] * (chance.random() < 0.8)
                pushes += [(other, other.fetch()) for other in tablets if chance.random() < 0.85]
            case "answer":
                answered(*answers.pop(chance.randrange(len(answers))))
            case "push":
                other, view = pushes.pop(chance.randrange(len(pushes)))
                other.render(*view)
            case "poll":
                tablet.render(*tablet.fetch())
            case "reload":
                tablet.open(tablet.aside)
            case "phone" if ballot := (phone := chance.choice(phones)).ballot:
                phone.enter("vote", chance.choice(ballot))
    for tablet in tablets:
        while unsent := [sent for sent in tablet.outbox if not sent.taken]:
            answered(tablet, unsent[0], deliver(tablet, unsent[0]))
    return made


def answered(tablet, sent, answer):
    if sent not in tablet.outbox:
        return
    if answer.status_code == 200:
        sent.taken = True
    elif not sent.taken:
        assert answer.json["error"]["message"]
        tablet.abandon()


@pytest.mark.parametrize("seeds", [SEEDS[0::2], SEEDS[1::2]], ids=["paper", "phones"])
def test_a_command_acts_on_what_its_tablet_showed_or_is_refused_and_named(laptop, seeds):
    made = [sent for seed in seeds for sent in play(laptop, seed)]
    assert all(sent.applied + sent.told == 1 for sent in made)
    kinds = Counter(
        (sent.body["verb"], (sent.body["aside"] or "live").split(".")[0]) for sent in made if sent.applied
    )
    wanted = [
        ("confirm", "live"),
        ("confirm", "add"),
        ("undo", "live"),
        ("start_timer", "live"),
        ("tap", "replace"),
    ]
    assert [kind for kind in wanted if not kinds[kind]] == [] and any(sent.told for sent in made)
