"""A half-entered round while the game changes around it."""

import re

import pytest

from tests.laptop import NAMES, ROUND, VOTES, hands


def leave(player):
    return {"type": "leave", "player": player}


def test_identical_slips_keep_their_hands_when_their_first_author_leaves(laptop):
    game = laptop.create("kids")
    game.tap({"twin.p3": "p2", "twin.p4": "p2", "hands.of.p2": "3"})
    game.act(leave("p2"))
    game.do("confirm")
    assert game.scores == [0, 0, 3, 3]


def test_identical_proposals_stay_so_when_the_one_that_linked_them_leaves(laptop):
    game = laptop.create("dico")
    game.tap({"twin.p3": "p2", "twin.p4": "p2", "vote.p1": "p3", "vote.p3": "p1", "vote.p4": "p1"})
    game.act(leave("p2"))
    game.tap({"nobody": "1"})
    game.do("confirm")
    assert game.actions[1]["same"] == [["p3", "p4"]]


@pytest.mark.parametrize(("begun", "card"), [(True, [3, 2]), (False, [1, 2])])
def test_a_round_that_has_begun_may_keep_its_card(laptop, begun, card):
    game = laptop.create("dico", actions=[{"type": "place", "player": "p4", "at": [3, 2]}])
    game.tap({"vote.p1": "p2" * begun})
    game.send("actions/1", "PUT", action={"type": "place", "player": "p4", "at": [1, 2]})
    game.tap(VOTES)
    if begun:
        assert game.refusal("confirm") == "Which card are you playing?"
        game.tap({"unsure": ""})
    game.do("confirm")
    assert game.actions[1]["card"] == card


def test_a_turn_that_has_begun_stays_its_givers_and_leaves_with_them(laptop):
    game = laptop.create("maudit", actions=[{"type": "turn"}])
    game.tap({"finder.p4": "1", "required": "2", "found_at": "2"})
    game.do("confirm", game.editor("remove", 1))
    assert "Marc gives the clues" in game.text()
    game.act(leave("p2"))
    assert "Say who found the word" in game.refusal("confirm")


def test_mending_the_last_round_keeps_what_was_entered_for_the_next(laptop):
    game = laptop.create("kids", actions=[hands(p1=1)])
    game.tap({"hands.of.p2": "3"})
    game.do("undo")
    game.tap({"hands.of.p1": "2"})
    game.do("confirm")
    laptop.restart()
    game.do("confirm")
    assert game.scores == [2, 3, 0, 0]


@pytest.mark.parametrize(("kind", "verb"), [("dico", "rotate"), ("dico", "restart")])
def test_a_command_sent_again_is_not_carried_out_again(laptop, kind, verb):
    game = laptop.create(kind, actions=[ROUND] * (kind == "dico"))
    game.do(verb, sender="a", number=1)
    laptop.restart()
    before = laptop.dump()
    game.do(verb, sender="a", number=1)
    assert laptop.dump() == before
    game.do(verb, sender="b", number=1)
    assert laptop.dump() != before


def test_a_correction_follows_its_action_when_another_tablet_corrects_an_earlier_one(laptop):
    game = laptop.create("kids", actions=[hands(p1=1), hands(p2=1), hands(p3=1)])
    mine = game.editor("replace", 3)
    game.tap({"hands.of.p3": "4"}, mine)
    game.do("confirm", game.editor("remove", 1))
    assert mine in laptop.web.get(f"{game.page}/journal").text
    game.do("confirm", mine)
    assert game.scores == [0, 1, 4, 0]


def test_a_correction_whose_action_was_changed_elsewhere_is_closed_with_a_reason(laptop):
    game = laptop.create("kids", actions=[hands(p1=1)])
    mine = game.editor("replace", 1)
    game.tap({"hands.of.p1": "4"}, mine)
    game.send("actions/1", "PUT", action=hands(p2=2))
    assert "changed from another screen" in game.view(mine)["why"]
    assert game.order("confirm", mine).status_code == 409 and game.scores == [0, 2, 0, 0]


def test_a_correction_left_half_way_says_that_it_is_not_what_was_recorded(laptop):
    game = laptop.create("kids", actions=[hands(p1=1)])
    scope = game.editor("replace", 1)
    assert "not recorded" not in game.text(scope)
    game.tap({"hands.of.p1": "4"}, scope)
    assert "Resume the unconfirmed correction" in laptop.web.get(f"{game.page}/journal").text
    assert "changed, not recorded yet" in game.text(scope)
    game.do("restart", scope)
    assert game.state(scope)["fields"]["hands.of.p1"] == "1" and "not recorded" not in game.text(scope)


def test_a_stale_names_form_does_not_undo_another_screens_rename(laptop):
    game = laptop.create("dico")
    shown = {f"{prefix}name.{seat}": name for seat, name in enumerate(NAMES, 1) for prefix in ("", "was.")}
    laptop.web.post(f"{game.page}/players", data={**shown, "name.1": "Zoé"})
    laptop.web.post(f"{game.page}/players", data={**shown, "name.2": "Max"})
    clash = laptop.web.post(f"{game.page}/players", data={**shown, "name.1": "Eva"})
    assert clash.status_code == 409 and 'name="name.2" value="Max"' in clash.text
    assert [player["name"] for player in game.get()["record"]["players"]] == ["Zoé", "Max", "Inès", "Tom"]


def test_after_undo_and_a_fix_the_tablet_says_what_to_move_from_where_pawns_stand(laptop):
    def moves_under(title):
        shifts = game.view()["html"].split(title)[1].split("</ul>")[0]
        return re.findall(r'aria-label="([^"]+)"', shifts)

    game = laptop.create("dico", actions=[ROUND])
    game.do("undo")
    game.tap({"vote.p4": "p1"})
    moves = ["Léa", "1 to the right", "Inès", "1 to the left"]
    assert moves_under("If you had already moved them") == moves
    game.do("confirm")
    assert moves_under("Compared with before the undo") == moves
    game.act({**ROUND, "holder": None})
    assert "before the undo" not in game.text()


@pytest.mark.parametrize("undone", ["correction", "adjustment"])
def test_a_new_round_is_not_compared_with_what_stood_before_another_kind_of_undo(laptop, undone):
    game = laptop.create("kids", actions=[hands(p1=3)])
    game.tap({"hands.of.p1": "2"})
    if undone == "correction":
        scope = game.editor("replace", 1)
        game.tap({"hands.of.p1": "1"}, scope)
        game.do("confirm", scope)
    else:
        game.act({"type": "adjust", "player": "p1", "points": -2})
    game.do("undo")
    assert game.state()["fields"]["hands.of.p1"] == "2" and "5 points instead" not in game.text()
    game.do("confirm")
    assert game.scores[0] == 5 and "before the undo" not in game.text()


def test_the_arrows_beside_a_correction_or_an_undo_are_its_own(laptop):
    def arrows_under(title):
        lines = game.public_view("screen")["html"].split(f"<h2>{title}</h2>")[1].split("</ul>")[0]
        return re.findall(r'class="directions" role="img" aria-label="([^"]+)"', lines)

    game = laptop.create("dico", actions=[ROUND])
    scope = game.editor("replace", 1)
    game.tap({"vote.p4": "p1"}, scope)
    game.do("confirm", scope)
    assert arrows_under("Corrected") == ["1 to the right", "1 to the left"]
    game.do("undo")
    assert arrows_under("Undone") == ["1 to the left", "1 to the right"]
    assert arrows_under("Round 1") == ["1 up", "stays put", "1 up, 2 to the right", "stays put"]


def test_proposals_stay_with_their_card_through_an_undo_and_a_fix(laptop):
    game = laptop.create("dico", actions=[ROUND])
    game.tap({"text.p1": "un oiseau"})
    game.do("undo")
    game.tap({"vote.p4": "p1"})
    game.do("confirm")
    game.tap({**VOTES, "unsure": ""})
    game.do("confirm")
    assert (game.actions[1]["card"], game.actions[1]["proposals"]) == ([1, 2], {"p1": "un oiseau"})


def test_proposals_pass_to_another_card_only_when_the_referee_says_so(laptop):
    game = laptop.create("dico")
    game.tap({**VOTES, "text.p1": "un oiseau"})
    game.tap({"card": "2,2"})
    assert "written for another card" in game.refusal("confirm")
    game.tap({"written_for": "2,2"})
    game.do("confirm")


def test_a_correction_during_a_started_round_names_one_card_in_play(laptop):
    game = laptop.create("dico", actions=[ROUND])
    game.tap({"vote.p1": "p2"})
    scope = game.editor("replace", 1)
    game.tap({"vote.p4": "p1"}, scope)
    assert "Card in play: column" not in game.text(scope).split("What changes on the table")[1]
    game.do("confirm", scope)
    assert "Card in play: column 2" not in game.text() + game.public_bytes()


def test_the_table_is_asked_about_later_cards_only_when_they_would_change(laptop):
    game = laptop.create("dico", actions=[ROUND, {**ROUND, "card": [1, 4]}])
    scope = game.editor("replace", 1)
    game.tap({"text.p1": "un oiseau"}, scope)
    assert "Which cards did you play" not in game.text(scope)
    page = game.tap({"vote.p4": "p1"}, scope) and game.view(scope)["html"]
    assert page.split('class="alternatives"')[1].count('data-field="later_cards"') == 2
    ringed = re.findall(r'class="square (gone|card)[^"]* current"[^>]*"column (\d), row (\d)', page)
    assert ringed == [("gone", "1", "4"), ("card", "2", "2"), ("card", "1", "4"), ("gone", "2", "2")]
    game.tap({"later_cards": "keep"}, scope)
    game.do("confirm", scope)
    assert game.actions[1]["card"] == [1, 4]


def test_opening_a_panel_of_a_correction_changes_nothing(laptop):
    game = laptop.create("dico", actions=[ROUND])
    scope = game.editor("replace", 1)
    game.tap({"panel": "card", "voter": "p2"}, scope)
    assert "not recorded" not in game.text(scope)


def test_typing_a_leavers_name_as_an_arrival_offers_their_return(laptop):
    game = laptop.create("kids", actions=[hands(p2=3), leave("p2")])
    game.tap({"name": "marc"}, "add.join")
    assert "Marc is back, with the same score" in game.text("add.join")
    assert game.order("confirm", "add.join").status_code == 422
    game.tap({"returning": "p2"}, "add.join")
    game.do("confirm", "add.join")
    assert (
        game.actions[-1] == {"type": "return", "player": "p2"}
        and game.get()["report"]["players"]["p2"]["rank"] == 1
    )


def test_the_preview_says_when_an_arrival_or_a_correction_moves_the_box(laptop):
    game = laptop.create("maudit", actions=[{"type": "turn"}] * 4)
    game.tap({"name": "Zoé"}, "add.join")
    assert "Turns still to play for Zoé: 1." in game.text("add.join") and "Zoé has the box." in game.text(
        "add.join"
    )
    removal = game.text(game.editor("remove", 2))
    assert "Turns still to play for Marc: 2." in removal and "Marc has the box." in removal


def test_switching_phones_off_reveals_nothing_that_they_sent(laptop):
    game = laptop.create("dico")
    game.do("phones", on=True)
    game.phone("p1").enter("text", "un oiseau")
    assert "oiseau" not in game.do("phones", on=False)["html"]


def test_overriding_a_phones_vote_is_deliberate_and_can_be_taken_back(laptop):
    game = laptop.create("dico")
    game.do("phones", on=True)
    phone = game.phone("p1")
    game.tap({"phase": "vote"})
    phone.enter("vote", "p4")
    assert 'data-field="vote.p1"' not in game.view()["html"] and "Received" in phone.html
    game.tap({"override.p1": "1", **VOTES})
    assert "Received" not in phone.html
    game.tap({"override.p1": None, "vote.p1": None, "phase": "count"})
    game.do("confirm")
    assert game.actions[0]["votes"]["p1"] == "p4"


@pytest.mark.parametrize(
    ("kind", "field", "value", "fields"),
    [
        ("dico", "vote", "p2", {"twin.p2": "p1"}),
        ("kids", "text", "une danse", {"aside.p1": "1"}),
        ("kids", "text", "une danse", {"text.p1": "une valse"}),
    ],
)
def test_received_shows_only_while_it_is_true(laptop, kind, field, value, fields):
    game = laptop.create(kind)
    game.do("phones", on=True)
    phone = game.phone("p1")
    game.tap({"phase": "vote"})
    phone.enter(field, value)
    assert "Received" in phone.html
    game.tap(fields)
    assert "Received" not in phone.html


def test_a_phone_that_lost_its_cookie_is_told_how_to_get_its_seat_back(laptop):
    game = laptop.create("dico")
    game.do("phones", on=True)
    phone = game.phone("p1")
    this_round = phone.round
    phone.web.delete_cookie("device", path="/w")
    assert "free your seat" in phone.enter("text", "un oiseau", this_round).json["error"]["message"]
    assert "free your seat" in phone.html
