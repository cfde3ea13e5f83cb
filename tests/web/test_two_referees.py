"""Referees do not merge: a command applies only if its page had shown every other screen's change."""

import pytest

from bench.server import RELEASE, command, state_of
from tests.laptop import FULL_MOVES, hands, words

TURN = {"finder.p2": "1", "required": "2", "found_at": "2"}


class Tablet:
    """It shows what it last looked at, as one that has lost the wifi does."""

    def __init__(self, game, name, aside=None):
        self.game, self.name, self.aside, self.web = game, name, aside, game.laptop.visitor()
        self.web.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {game.laptop.meneur.key}"
        self.web.get(game.page)
        self.look()

    def look(self):
        scope = f"&scope={self.aside}" if self.aside else ""
        self.html = self.web.get(f"{self.game.page}/live?poll&release={RELEASE}{scope}").json["html"]
        return state_of(self.html)["fields"]

    def send(self, verb, **details):
        body = {**command(state_of(self.html), verb), "screen": self.name, "aside": self.aside, **details}
        return self.web.post(f"{self.game.page}/commands?release={RELEASE}", json=body).status_code


def tablets(game, aside=None):
    return Tablet(game, "a", aside), Tablet(game, "b", aside)


def test_a_tablet_needs_no_view_between_its_own_taps(laptop):
    game = laptop.create("maudit")
    a, _ = tablets(game)
    assert [a.send("tap", fields={name: value}) for name, value in TURN.items()] == [200] * 3
    assert a.send("confirm") == 200 and game.actions[0]["finders"] == ["p2"]


def test_a_confirm_cannot_store_a_tap_that_its_tablet_did_not_show(laptop):
    game = laptop.create("maudit")
    a, b = tablets(game)
    assert b.send("tap", fields={"finder.p3": "1"}) == 200
    assert [a.send("tap", fields=TURN), a.send("confirm")] == [409, 409]
    assert game.actions == [] and a.look() == {"finder.p3": "1"}
    assert a.send("tap", fields=TURN) == 200


def test_a_tablets_own_later_tap_does_not_hide_another_screens(laptop):
    game = laptop.create("maudit")
    a, b = tablets(game)
    stale = a.html
    b.send("tap", fields={"finder.p3": "1"})
    a.look()
    a.send("tap", fields=TURN)
    a.html = stale
    assert a.send("confirm") == 409


def test_next_clue_on_both_tablets_counts_once(laptop):
    game = laptop.create("maudit")
    game.tap({"counter": "1"})
    assert [tablet.send("tap", fields={"counter": "2"}) for tablet in tablets(game)] == [200, 409]


@pytest.mark.parametrize("by_script", [False, True])
def test_taps_for_one_turn_never_land_in_the_next(laptop, by_script):
    game = laptop.create("maudit")
    a, b = tablets(game)
    if by_script:
        game.act({"type": "turn"})
    else:
        assert [a.send("tap", fields=TURN), a.send("confirm")] == [200, 200]
    assert b.send("tap", fields={"finder.p3": "1"}) == 409 and b.look() == {}


def test_stop_never_ends_a_timer_that_its_tablet_did_not_show(laptop):
    game = laptop.create("maudit")
    game.do("start_timer", name="think")
    a, b = tablets(game)
    assert [a.send("start_timer", name="think"), b.send("stop_timer")] == [200, 409]
    assert "data-timer" in game.view()["html"]


def test_undo_on_both_tablets_takes_back_one_turn(laptop):
    game = laptop.create("maudit", actions=[{"type": "turn"}] * 3)
    assert [tablet.send("undo") for tablet in tablets(game)] == [200, 409]
    assert len(game.actions) == 2


def test_too_slow_on_both_tablets_gives_one_penalty(laptop):
    game = laptop.create("maudit")
    both = tablets(game, "add.slow")
    assert [tablet.send("tap", fields={"player": "p2"}) for tablet in both] == [200, 200]
    assert [tablet.send("confirm") for tablet in both] == [200, 409]
    assert game.scores == [0, -1, 0, 0]


def test_a_correction_belongs_to_the_device_that_opened_it(laptop):
    game = laptop.create("kids", actions=[hands(p1=1)])
    a, b = tablets(game, game.editor("replace", 1))
    a.send("tap", fields={"hands.of.p1": "4"})
    assert b.look()["hands.of.p1"] == "1"
    assert "unconfirmed" in a.web.get(f"{game.page}/journal").text
    assert "unconfirmed" not in b.web.get(f"{game.page}/journal").text
    assert b.send("discard") == 200 and a.look()["hands.of.p1"] == "4"


def test_taps_in_the_round_do_not_hold_up_another_tablets_correction(laptop):
    game = laptop.create("kids", actions=[hands(p1=1)])
    a, b = Tablet(game, "a"), Tablet(game, "b", game.editor("replace", 1))
    a.send("tap", fields={"hands.of.p2": "2"})
    assert [b.send("tap", fields={"hands.of.p1": "3"}), b.send("confirm")] == [200, 200]
    assert game.scores == [3, 0, 0, 0] and a.look()["hands.of.p2"] == "2"


def test_a_side_form_stored_by_an_earlier_release_is_taken_up(laptop):
    game = laptop.create("kids")
    with laptop.meneur.games.database.writing() as sql:
        sql.execute("INSERT INTO drafts VALUES (?, 'add.join', '{\"name\": \"Zoé\"}')", (game.id,))
    laptop.restart()
    tablet = Tablet(game, "a", "add.join")
    assert tablet.look() == {"name": "Zoé"} and tablet.send("confirm") == 200
    assert tablet.look() == {} and game.actions[0]["player"]["name"] == "Zoé"


def screens(game, phones):
    """What every screen shows of the round, without the news of the last change."""
    return game.state()["fields"], [(phone.round, phone.ballot, "Received" in phone.html) for phone in phones]


@pytest.mark.parametrize("kind", ["dico", "kids"])
def test_undo_gives_back_the_vote_as_it_was_and_no_phone_counts_twice(laptop, kind):
    game = laptop.create(kind)
    game.do("phones", on=True)
    phones = [game.phone(f"p{seat}") for seat in (1, 2, 3, 4)]
    game.tap({"phase": "vote", "step": "vote"})
    for phone in phones:
        assert phone.enter("vote", phone.ballot[0]).status_code == 200
    game.tap({"phase": "count", "nobody": "1"})
    before = screens(game, phones)
    game.do("confirm")
    [recorded] = game.actions
    game.do("undo")
    laptop.restart()
    for phone in phones:
        cookie = phone.web.get_cookie("device", path="/w").value
        phone.web = laptop.visitor()
        phone.web.set_cookie("device", cookie, path="/w")
    assert screens(game, phones) == before
    for phone in (phone for phone in phones if phone.ballot):
        phone.enter("vote", phone.ballot[0])
    game.do("confirm")
    assert game.actions == [recorded]


def test_a_begun_turn_survives_its_givers_departure_being_undone(laptop):
    game = laptop.create("maudit")
    game.tap(TURN)
    game.act({"type": "leave", "player": "p1"})
    assert game.state()["fields"] == {}
    game.do("undo")
    assert game.state()["fields"] == TURN


def test_undoing_an_arrival_keeps_what_was_entered_since(laptop):
    game = laptop.create("maudit")
    game.tap({"finder.p2": "1"})
    game.act({"type": "join", "player": {"id": "z", "name": "Zoé"}})
    game.tap(TURN)
    game.do("undo")
    assert game.state()["fields"] == TURN


def test_confirming_closes_the_vote_however_often_a_child_taps(laptop):
    game = laptop.create("kids")
    game.do("phones", on=True)
    early, late = game.phone("p1"), game.phone("p2")
    game.tap({"step": "vote"})
    tablet, this_round, choices, wanted = Tablet(game, "a"), early.round, early.ballot, late.ballot[0]
    for choice in choices * 2:
        early.enter("vote", choice)
    assert tablet.send("confirm") == 200
    assert sum(slip["votes"] for slip in game.actions[0]["slips"]) == 1
    assert "Too late" in words(late.enter("vote", wanted, this_round).json["error"]["message"])
    # Its answer was lost, and the phone sends again.
    assert early.enter("vote", choices[-1], this_round).status_code == 200


@pytest.mark.parametrize("kind", FULL_MOVES)
def test_an_incomplete_round_is_not_confirmed_and_its_page_knows_it_offline(laptop, kind):
    game = laptop.create(kind)
    state = game.state()
    assert state["problem"] and state["needs"]
    assert game.order("confirm").status_code == 422 and game.actions == []
