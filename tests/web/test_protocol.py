"""Two tablets and two phones on a network that delays, repeats and loses, played from a seed.

The property: a confirm records what that tablet showed, or is refused with a message; no tap is lost in
silence or lands in another round. tests/browser/test_wifi.py holds the real page to the same property.
"""

import json
import random
import re
from collections import Counter
from dataclasses import dataclass

import pytest

from tests.laptop import NAMES

SLIPS = ("of.p1", "of.p2", "truth")


@dataclass(eq=False)
class Sent:
    body: dict
    round: int
    # For a confirm, the votes that the screen gave each slip.
    showed: Counter | None = None
    applied: int = 0
    told: bool = False


class Tablet:
    """The page's side of the protocol, as docs/architecture.md describes it."""

    def __init__(self, name, view):
        self.sender, self.count, self.outbox, self.state = name, 0, [], {"revision": 0}
        self.draw(view)

    def draw(self, view):
        state = json.loads(re.search("data-state='([^']*)'", view)[1])
        if state["revision"] >= self.state["revision"]:
            self.state, self.view = state, view
            done = state["receipts"]
            self.outbox = [s for s in self.outbox if s.body["number"] > done.get(s.body["sender"], 0)]

    def screen(self):
        ahead = sum(sent.body["verb"] == "confirm" for sent in self.outbox)
        target = {"scope": None if ahead else self.state["scope"], "seen": self.state["log"] + ahead}
        fields = dict(self.state["next"] or {} if ahead else self.state["fields"])
        for body in (sent.body for sent in self.outbox if sent.body["verb"] == "tap"):
            if body["seen"] == target["seen"] if body["scope"] is None else body["scope"] == target["scope"]:
                fields |= body["fields"]
                fields |= {name: str(int(fields.get(name) or 0) + step) for name, step in body["add"].items()}
        return target, fields, ahead

    def act(self, chance):
        target, fields, ahead = self.screen()
        if ahead and self.state["next"] is None:
            return None
        name, showed = f"hands.{chance.choice(SLIPS)}", None
        if self.state["next"] is None and fields.get("step") != "vote":
            body = {
                "verb": "tap",
                "fields": {"step": "vote"},
                "add": {},
                "was": {"step": fields.get("step", "")},
            }
        elif chance.random() < 0.25:
            body = {"verb": "confirm", "shown": fields, "entries": 0 if ahead else self.state["entries"]}
            showed = Counter({slip: int(fields.get(f"hands.{slip}") or 0) for slip in SLIPS})
            for row in () if ahead else self.view.split('id="paper-')[1:]:
                showed[row.split('"')[0]] += sum(map(int, re.findall(r"(\d+) by phone \+", row)))
        elif chance.random() < 0.5:
            body = {"verb": "tap", "fields": {}, "add": {name: 1}}
        else:
            body = {
                "verb": "tap",
                "fields": {name: chance.choice("123")},
                "add": {},
                "was": {name: fields.get(name, "")},
            }
        self.count += 1
        self.outbox.append(
            Sent({**body, **target, "sender": self.sender, "number": self.count}, target["seen"], showed)
        )
        return self.outbox[-1]

    def answered(self, sent, answer):
        if sent in self.outbox and answer.status_code != 200:
            dropped = self.outbox if sent.body["verb"] == "confirm" else [sent]
            for lost in dropped:
                lost.told = bool(answer.json["message"])
            self.outbox = [kept for kept in self.outbox if kept not in dropped]
        self.draw(answer.json["html"])


def deliver(game, sent):
    def receipt():
        return game.laptop.meneur.games.get(game.id).settings.receipts.get(sent.body["sender"])

    before, rounds = receipt(), len(game.actions)
    answer = game.laptop.web.post(f"{game.page}/commands", json=sent.body)
    if receipt() != before:
        sent.applied += 1
        assert rounds == sent.round, "it landed in another round"
        if sent.showed is not None:
            slips = game.actions[rounds]["slips"]
            stored = Counter(
                {"truth" if s.get("true") else f"of.{s['authors'][0]}": s["votes"] for s in slips}
            )
            assert +stored == +sent.showed, "the confirm recorded something that the tablet did not show"
    else:
        assert len(game.actions) == rounds
    return answer


@pytest.mark.parametrize("seed", range(12))
def test_a_confirm_records_what_was_shown_and_no_tap_is_lost_in_silence(laptop, seed):
    chance, game = random.Random(seed), laptop.create("kids", NAMES, options={"target": 10_000})
    game.do("phones", on=bool(seed % 2))
    phones = [game.phone(seat) for seat in ("p3", "p4") if seed % 2]
    tablets = [Tablet(name, game.view()["html"]) for name in "ab"]
    everything, requests, answers, pushes = [], [], [], []
    for moment in range(260):
        tablet, dice = chance.choice(tablets), chance.random()
        if dice < 0.2:
            everything += filter(None, [tablet.act(chance)])
        elif dice < 0.45 and tablet.outbox:
            requests.append((tablet, tablet.outbox[0]))
        elif dice < 0.7 and requests:
            sender, sent = requests.pop(chance.randrange(len(requests)))
            answer = deliver(game, sent)
            answers += [(sender, sent, answer)] * (chance.random() < 0.8)
            pushes += [(other, answer.json["html"]) for other in tablets if chance.random() < 0.7]
        elif dice < 0.82 and answers:
            sender, sent, answer = answers.pop(chance.randrange(len(answers)))
            sender.answered(sent, answer)
        elif dice < 0.94 and pushes:
            other, view = pushes.pop(chance.randrange(len(pushes)))
            other.draw(view)
        elif dice > 0.98:
            # A reload: the outbox stays, and new commands have a new sender.
            tablet.sender, tablet.count = f"{tablet.sender[0]}{moment}", 0
            tablet.draw(game.view()["html"])
        elif dice > 0.94 and phones and (ballot := (phone := chance.choice(phones)).ballot):
            phone.enter("vote", chance.choice(ballot))
    for tablet in tablets:
        while tablet.outbox:
            tablet.answered(tablet.outbox[0], deliver(game, tablet.outbox[0]))
    assert all(sent.applied == 1 or (sent.told and not sent.applied) for sent in everything)
    assert sum(sent.applied for sent in everything if sent.showed is not None) == len(game.actions)
    assert any(sent.applied for sent in everything) and any(sent.told for sent in everything)
