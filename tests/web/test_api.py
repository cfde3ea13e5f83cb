import json
from pathlib import Path

import pytest

from bench.server import record
from gm import limits
from tests.laptop import NAMES, ROUND, Laptop, hands

EXAMPLES = sorted((Path(__file__).parents[1] / "examples").glob("*.json"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_played_action_by_action_equals_the_same_one_imported(laptop, path):
    example = json.loads(path.read_text("utf-8"))
    whole = laptop.web.post("/api/games", json=example).json
    if "error" in example["expected"]:
        assert example["expected"]["error"].items() <= whole["error"].items()
        return
    game = laptop.game(laptop.web.post("/api/games", json={**example, "actions": []}).json["id"])
    game.act(*example["actions"][: len(example["actions"]) - whole["report"]["uncounted"]])
    laptop.restart()
    assert game.get()["report"] == {**whole["report"], "uncounted": 0}
    assert laptop.game(whole["id"]).get() == whole


def test_a_stored_record_spells_out_options_and_cards(laptop):
    written = laptop.create("dico", actions=[ROUND]).get()["record"]
    assert written["options"] == {"identical_votes": "own", "tiebreak": "shared"}
    assert written["actions"][0]["card"] == [1, 1]


def test_a_repeated_request_counts_once_even_when_stale(laptop):
    game = laptop.create("kids")
    body = {"key": "k", "version": 1, "action": hands(p1=1)}
    first = game.send("actions", **body)
    game.act(hands(p2=2))
    laptop.restart()
    again = game.send("actions", **body)
    assert (first.status_code, again.status_code) == (200, 200)
    assert game.scores == [1, 2, 0, 0]


def test_a_key_cannot_serve_two_different_requests(laptop):
    game = laptop.create("kids")
    game.send("actions", key="k", action=hands(p1=1))
    assert game.send("actions", key="k", action=hands(p2=1)).json["error"]["code"] == "key_reused"
    assert game.scores == [1, 0, 0, 0]


def test_a_refused_request_does_not_use_up_its_key(laptop):
    game = laptop.create("kids")
    assert game.send("actions", key="k", action=hands(nobody=1)).status_code == 422
    assert game.send("actions", key="k", action=hands(p1=1)).status_code == 200


@pytest.mark.parametrize(
    ("route", "method", "body", "status", "code"),
    [
        ("actions", "POST", {"version": 1, "action": hands(p1=1)}, 409, "stale"),
        ("actions", "POST", {"version": 99, "action": hands(p1=1)}, 409, "stale"),
        ("actions", "POST", {"action": hands(p9=1)}, 422, "unknown_player"),
        ("actions", "POST", {"action": {"type": "turn"}}, 422, "bad_record"),
        ("actions", "POST", {"action": None}, 422, "bad_record"),
        ("actions", "POST", {}, 422, "bad_record"),
        ("actions", "POST", {"key": "", "action": hands(p1=1)}, 422, "bad_record"),
        ("actions", "POST", {"version": True, "action": hands(p1=1)}, 422, "bad_record"),
        ("actions", "POST", {"action": {"type": "end", "x": "x" * limits.REQUEST_BYTES}}, 413, "too_large"),
        ("actions/0", "PUT", {"action": hands(p1=1)}, 422, "bad_record"),
        ("actions/2", "PUT", {"action": hands(p1=1)}, 422, "bad_record"),
        ("actions/" + "9" * 30, "PUT", {"action": hands(p1=1)}, 422, "bad_record"),
        ("redo", "POST", {}, 422, "bad_record"),
        ("undo", "POST", {"version": 1}, 409, "stale"),
        ("undo", "GET", {}, 405, "bad_method"),
    ],
)
def test_a_bad_request_gets_its_error_and_stores_nothing(laptop, route, method, body, status, code):
    game = laptop.create("kids", actions=[hands(p1=1)])
    before = laptop.dump()
    response = game.send(route, method, **body)
    assert (response.status_code, response.json["error"]["code"]) == (status, code)
    assert laptop.dump() == before


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"", 400),
        (b"{nope", 400),
        (b"\xff\x00", 400),
        (b"[]", 422),
        (b'{"format": 1e999}', 422),
        (b"[" * 100_000 + b"]" * 100_000, 422),
        (b" " * (limits.RECORD_BYTES + 1), 413),
    ],
    ids=["empty", "syntax", "binary", "shape", "number", "nesting", "size"],
)
def test_a_bad_record_creates_no_game(laptop, data, status):
    response = laptop.web.post("/api/games", data=data, content_type="application/json")
    assert (response.status_code, set(response.json["error"])) == (status, {"action", "code", "message"})
    assert laptop.game_ids() == []


def test_a_refusal_names_the_action_and_speaks_the_callers_language(laptop):
    body = record("dico", NAMES, actions=[ROUND, {**ROUND, "votes": {"p1": "p2"}}])
    error = laptop.web.post("/api/games", json=body, headers={"Accept-Language": "fr"}).json["error"]
    assert error == {
        "action": 2,
        "code": "vote_missing",
        "message": "Il manque des votes\xa0: Marc, Inès et Tom.",
    }


def test_a_finished_game_refuses_actions_until_undone(laptop):
    game = laptop.create("kids", actions=[hands(p1=8)])
    assert game.send("actions", action=hands(p2=1)).json["error"]["code"] == "game_over"
    assert game.send("undo").json["report"]["over"] is False
    assert game.send("redo").json["report"]["winners"] == ["p1"]


def test_the_version_grows_with_every_change_and_a_correction_can_be_undone(laptop):
    game = laptop.create("kids", actions=[hands(p1=1), hands(p2=2)])
    seen = [(game.get()["version"], game.scores)]
    for route, method, body in [
        ("actions/1", "PUT", {"action": hands(p3=8)}),
        ("undo", "POST", {}),
        ("undo", "POST", {}),
        ("redo", "POST", {}),
        ("redo", "POST", {}),
    ]:
        game.send(route, method, **body)
        laptop.restart()
        seen.append((game.get()["version"], game.scores))
    early, usual = [0, 0, 8, 0], [1, 2, 0, 0]
    assert seen == [(3, usual), (4, early), (5, usual), (6, [1, 0, 0, 0]), (7, usual), (8, early)]
    assert game.get()["report"]["uncounted"] == 1


def test_a_correction_that_breaks_a_later_action_names_it(laptop):
    game = laptop.create("kids", actions=[hands(p1=1), hands(p2=2)])
    error = game.send("actions/1", "PUT", action={"type": "leave", "player": "p2"}).json["error"]
    assert (error["action"], error["code"]) == (2, "unknown_player")


def test_a_corrected_arrival_gets_its_name_back_on_undo(laptop):
    game = laptop.create("kids", actions=[{"type": "join", "player": {"id": "z", "name": "Zoé"}}])
    game.send("actions/1", "PUT", action={"type": "join", "player": {"id": "z", "name": "Max"}})
    assert laptop.meneur.history.summary(game.id).names == [*NAMES, "Max"]
    game.send("undo")
    laptop.restart()
    assert game.actions[0]["player"]["name"] == "Zoé"
    assert laptop.meneur.history.summary(game.id).names == [*NAMES, "Zoé"]


def test_what_follows_the_end_is_kept_as_it_came(laptop):
    after = [{"type": "dance", "arrival": 1}, 7]
    game = laptop.create("kids", actions=[{"type": "end"}, *after])
    laptop.restart()
    assert game.actions[1:] == after
    assert "does not count" in laptop.web.get(f"{game.page}/journal").text


def test_a_game_cannot_outgrow_its_limit(laptop, monkeypatch):
    monkeypatch.setattr(limits, "ACTIONS", 2)
    game = laptop.create("kids", actions=[hands(), hands()])
    assert "at most 2 actions" in game.send("actions", action=hands()).json["error"]["message"]


def test_the_public_url_is_the_base_of_every_link(laptop, tmp_path):
    proxied = Laptop(tmp_path / "proxied", type(laptop.site)("127.0.0.1", 1, "http://localhost:9"))
    urls = proxied.create("kids").get()["urls"]
    proxied.meneur.close()
    assert set(urls) == {"referee", "table", "watch", "screen", "events"}
    assert all(url.startswith("http://localhost:9/") for url in urls.values())


def test_an_action_is_inserted_and_removed_once_however_often_it_is_asked(laptop):
    game = laptop.create("dico", actions=[ROUND])
    assert game.send("actions/1", action=ROUND).json["error"]["code"] == "no_such_card"
    for _ in range(2):
        answer = game.send("actions/1", key="i", version=2, action=ROUND, later_cards="follow")
    assert [action["card"] for action in answer.json["record"]["actions"]] == [[1, 1], [1, 2]]
    assert game.send("actions/1", key="i", action=ROUND).json["error"]["code"] == "key_reused"
    for _ in range(2):
        answer = game.send("actions/1", "DELETE", key="r", version=3)
    assert [action["card"] for action in answer.json["record"]["actions"]] == [[1, 2]]
    assert game.send("actions/1", "DELETE", later_cards="maybe").status_code == 422
    assert game.send("actions/2", "DELETE").status_code == 422


def test_a_game_at_the_limit_can_still_be_stopped(laptop, monkeypatch):
    monkeypatch.setattr(limits, "ACTIONS", 2)
    game = laptop.create("kids", actions=[hands(), hands()])
    game.act({"type": "end"})
    laptop.restart()
    assert game.get()["report"]["end"] == "stopped"
