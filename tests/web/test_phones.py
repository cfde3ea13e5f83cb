import pytest

from gm.service import hub
from tests.laptop import ROUND, VOTES


@pytest.fixture
def game(laptop):
    game = laptop.create("dico")
    game.do("phones", on=True)
    return game


def test_entry_from_phones_is_off_by_default(laptop):
    phone = laptop.create("dico").phone()
    assert "data-entry=" not in phone.html
    assert phone.enter("seat", "p1").status_code == 403
    laptop.web.post(f"{phone.game.page}/phones", data={"on": "1"})
    assert phone.enter("seat", "p1").status_code == 200


def test_a_claimed_seat_survives_a_restart_and_cannot_be_taken_until_freed(laptop, game):
    cookie = game.phone("p1").web.get_cookie("device", path="/w").value
    laptop.restart()
    mine, other = game.phone(), game.phone()
    mine.web.set_cookie("device", cookie, path="/w")
    assert other.enter("seat", "p1").status_code == 409
    assert mine.enter("seat", "p2").status_code == 409
    assert mine.enter("text", "mon secret").status_code == 200
    assert "Phones connected: 1 of 4" in game.text()
    game.free("p1")
    assert mine.enter("text", "again", "live.0.0").status_code == 403
    assert other.enter("seat", "p1").status_code == 200
    assert "mon secret" not in other.html


def test_the_tablet_and_other_phones_learn_nothing_until_the_referee_opens_it(game):
    writer, other = game.phone("p1"), game.phone("p2")
    writer.enter("text", "une danse")
    before = (other.html, game.public_bytes())
    writer.enter("text", "un oiseau")
    assert "Léa has answered" in game.view()["html"] and "oiseau" not in game.view()["html"]
    assert (other.html, game.public_bytes()) == before
    game.onward()
    assert "un oiseau" in game.view()["html"]
    game.onward()
    tablets, phones = [], []
    for target in ("p2", "p3"):
        writer.enter("vote", target)
        tablets.append(game.view()["html"].split("</header>")[1])
        phones.append(other.html + game.public_bytes())
    assert tablets[0] == tablets[1] and '"phoneVotes":{"p1":""}' in tablets[0]
    assert phones[0] == phones[1] and "un oiseau" in phones[0]
    assert '"phoneVotes":{"p1":"p3"}' in game.onward()["html"]


def test_phones_and_paper_mix_and_the_referee_has_the_last_word(game):
    lea, marc = game.phone("p1"), game.phone("p2")
    lea.enter("text", "Un oiseau")
    game.tap({"phase": "vote"})
    lea.enter("vote", "p2")
    marc.enter("vote", "p1")
    game.tap({field: target for field, target in VOTES.items() if field != "vote.p1"})
    assert "already entered" in marc.enter("vote", "p4").json["error"]["message"]
    assert game.get()["version"] == 1
    game.onward()
    game.do("confirm")
    assert (game.actions[0]["votes"], game.actions[0]["proposals"]) == (ROUND["votes"], {"p1": "Un oiseau"})


def test_near_identical_proposals_are_suggested_and_only_the_referee_merges_them(game):
    lea, marc = game.phone("p1"), game.phone("p2")
    lea.enter("text", "Un œuf, cassé !")
    marc.enter("text", "un oeuf casse")
    assert "seem to have written" not in game.text()
    game.tap({"phase": "vote"})
    assert "Léa and Marc seem to have written the same thing." in game.text()
    assert lea.ballot == ["p2", "p3", "p4", "p1"]
    game.tap({"twin.p2": "p1"})
    assert lea.ballot == ["p3", "p4", "p1"]
    assert lea.enter("vote", "p2").status_code == 422


@pytest.mark.parametrize("moved_on", ["opened", "confirmed", "restarted", "stopped"])
def test_a_late_entry_gets_a_clear_answer_and_changes_nothing(laptop, game, moved_on):
    phone = game.phone("p1")
    stale = phone.round
    {
        "opened": game.onward,
        "confirmed": lambda: game.act(ROUND),
        "restarted": lambda: game.do("restart"),
        "stopped": lambda: game.act({"type": "end"}),
    }[moved_on]()
    before = laptop.dump()
    response = phone.enter("text", "trop tard", stale)
    assert response.status_code == 409 and "too late" in response.json["error"]["message"].lower()
    assert laptop.dump() == before


def test_another_site_cannot_post_for_a_phone(game):
    phone = game.phone()
    body = '{"field": "seat", "value": "p1"}'
    assert phone.web.post(f"{game.watch}/entries", data=body, content_type="text/plain").status_code == 403


@pytest.mark.parametrize(
    ("kind", "secrets"),
    [
        ("dico", [{**VOTES, "holder": "p1", "text.p1": "a"}, {"vote.p1": "p4", "found.p2": "1"}]),
        ("kids", [{"hands.of.p1": "2", "wrote.p2": "1"}, {"text.p1": "une danse", "found.p3": "1"}]),
        ("maudit", [{"word": "chat", "required": "3", "hex": "p2"}, {"finder.p2": "1", "cursed": "1"}]),
    ],
)
def test_games_that_differ_only_in_secrets_give_phones_the_same_bytes(laptop, kind, secrets):
    seen = []
    for hidden, fields in zip(("Lanterne", "Pâle"), secrets, strict=True):
        cards = [
            {"at": [1, 1], "face": "word", "word": "Falot", "definition": hidden},
            {"at": [2, 1], "word": hidden},
        ]
        game = laptop.create(kind, cards=cards)
        game.tap(fields)
        seen.append(game.public_bytes())
    assert seen[0] == seen[1]


def test_clearing_a_box_that_looked_empty_keeps_the_phones_proposal(game):
    game.phone("p1").enter("text", "un oiseau")
    for typed in ("x", ""):
        game.tap({"text.p1": typed})
    assert "un oiseau" in game.onward()["html"]
    assert "un oiseau" not in game.tap({"text.p1": ""})["html"]


def test_a_phone_counts_as_connected_only_while_it_keeps_asking(game, monkeypatch):
    phone, later = game.phone("p1"), hub.time.monotonic() + 60
    monkeypatch.setattr(hub.time, "monotonic", lambda: later)
    assert "Phones connected: 0 of 4" in game.text()
    phone.web.get(game.watch, headers={"Accept": "application/json"})
    assert "Phones connected: 1 of 4" in game.text()
