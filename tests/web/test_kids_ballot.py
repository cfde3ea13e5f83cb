"""The children's ballot stays still from the opening of the vote to the confirm, and after an undo."""

import json

import pytest

from tests.laptop import words
from tests.web.test_kids import CARD, TEXTS, approve, at_the_vote, button, choices, form

ZOE = {"type": "join", "player": {"id": "z", "name": "Zoé"}}


def leave(player):
    return {"type": "leave", "player": player}


def vote(game, phone, key):
    assert phone.enter("vote", form(game).vote_for(key)).status_code == 200


@pytest.fixture
def game(laptop):
    game = laptop.create("kids", options={"target": 99})
    game.do("phones", on=True)
    game.tap(CARD)
    return game


@pytest.fixture
def voting(game):
    """Léa's text came from her phone, the others were typed, and the vote is open."""
    lea, marc = game.phone("p1"), game.phone("p2")
    lea.enter("text", "une danse")
    game.tap({**approve(game, "p1"), **{field: text for field, text in TEXTS.items() if field != "text.p1"}})
    game.onward()
    assert len(choices(game)) == 5
    return game, lea, marc


def test_an_arrival_in_mid_vote_may_vote_but_has_no_slip(voting):
    game, lea, _ = voting
    shown, ballot = choices(game), lea.ballot
    game.tap({"name": "Zoé"}, "add.join")
    assert "Zoé may vote, but has no slip" in game.text("add.join")
    game.act(ZOE)
    assert (choices(game), lea.ballot) == (shown, ballot) and "add one: Zoé" in game.text()
    vote(game, game.phone("z"), "of.p1")
    game.tap({"hands.of.z": "3"})
    game.do("confirm")
    assert game.scores == [1, 0, 0, 0, 0]


@pytest.mark.parametrize("wrote", ["", "un vieux texte"])
def test_a_return_in_mid_vote_adds_no_slip(game, wrote):
    game.tap({**TEXTS, "text.p4": wrote})
    game.act(leave("p4"))
    game.onward()
    shown = choices(game)
    game.act({"type": "return", "player": "p4"})
    assert len(shown) == 4 and choices(game) == shown


def test_a_late_slip_is_added_on_request_with_the_next_number(voting):
    game, *_ = voting
    shown = choices(game)
    game.act(ZOE)
    game.tap({"step": "card"})
    game.onward()
    assert choices(game) == shown
    game.tap({**button(game, "late.z"), "hands.of.z": "2"})
    assert choices(game) == {**shown, 6: ""}
    game.do("confirm")
    assert game.scores[-1] == 2


def test_with_the_box_the_pile_is_fixed_by_the_first_count(laptop):
    game = laptop.create("kids")
    game.act(ZOE)
    game.tap({"hands.of.z": "1"})
    place = form(game).truth_position
    game.act({"type": "join", "player": {"id": "y", "name": "Yann"}})
    assert f"in position {place} of 6" in game.text() and "add one: Yann" in game.text()


def test_a_slip_goes_and_comes_back_with_its_authors_arrival(game):
    game.act(ZOE)
    game.tap({**TEXTS, "text.z": "une valse", "step": "vote", "hands.of.z": "2"})
    shown = choices(game)
    game.do("undo")
    game.tap({"hands.of.p1": "1"})
    assert choices(game) == {number: text for number, text in shown.items() if text != "une valse"}
    game.do("redo")
    assert choices(game) == shown and form(game).total == 3


def test_a_correction_that_removes_an_arrival_leaves_the_other_slips_in_place(game):
    game.act(ZOE)
    game.tap({**TEXTS, "text.z": "une valse", "step": "vote", "hands.of.z": "2", "hands.of.p1": "1"})
    shown = choices(game)
    assert game.send("actions/1", "DELETE").status_code == 200
    assert choices(game) == {number: text for number, text in shown.items() if text != "une valse"}
    game.do("confirm")
    assert game.scores == [1, 0, 0, 0]


@pytest.mark.parametrize("at_step", ["card", "vote"])
def test_editing_a_phones_text_opens_a_box_and_publishes_nothing_until_it_is_approved(game, at_step):
    game.phone("p1").enter("text", "un gros mot")
    game.tap({**{field: text for field, text in TEXTS.items() if field != "text.p1"}, "step": at_step})
    game.tap(button(game, "editing.p1"))
    assert 'data-field="text.p1"' in game.view()["html"]
    game.tap({"text.p1": "un gros mot poli", "step": "vote"})
    assert "gros mot" not in game.public_bytes() + game.phone("p2").html
    game.tap(approve(game, "p1"))
    assert "un gros mot poli" in choices(game).values()


def test_a_text_cannot_change_while_the_vote_is_open(voting):
    game, lea, _ = voting
    shown = choices(game)
    assert lea.enter("text", "une valse").status_code == 409
    game.tap({"text.p2": "autre chose", "answer": "un oiseau", "number.truth": "9"})
    assert game.order("tap", fields={"fixed.ballot": "{}"}).status_code == 422
    assert choices(game) == shown


def test_a_replaced_text_keeps_its_number_and_loses_its_votes(voting):
    game, lea, marc = voting
    number = form(game).papers[0].number
    old = form(game).vote_for("of.p1")
    vote(game, marc, "of.p1")
    vote(game, lea, "of.p3")
    game.tap({"hands.of.p1": "2", "hands.of.p3": "1", "step": "card"})
    lea.enter("text", "une valse")
    game.tap({**approve(game, "p1"), "text.p3": "Un gateau."})
    game.onward()
    assert choices(game)[number] == "une valse"
    assert f"no. {number} has changed" in game.text() and "To vote again: Marc" in game.text()
    assert "Vote again" in marc.html and marc.enter("vote", old).status_code == 422
    game.do("confirm")
    assert game.scores == [0, 0, 2, 0]


def test_mending_the_note_of_a_paper_slip_keeps_its_hands(laptop):
    game = laptop.create("kids")
    game.tap({"hands.of.p1": "2", "text.p1": "une dnase"})
    game.tap({"step": "card", "text.p1": "une danse"})
    game.onward()
    game.do("confirm")
    assert game.actions[0]["slips"] == [{"authors": ["p1"], "votes": 2, "text": "une danse"}]


def test_a_leavers_vote_is_announced_before_and_after_and_counts_again_if_they_return(voting):
    game, _, marc = voting
    vote(game, marc, "of.p1")
    game.tap({"player": "p2"}, "add.leave")
    assert "The vote of Marc no longer counts" in game.text("add.leave")
    game.do("confirm", "add.leave")
    assert "Marc has left, so their vote no longer counts" in game.text() and form(game).total == 0
    game.act({"type": "return", "player": "p2"})
    assert "no longer counts" not in game.text() and form(game).total == 1


def test_typed_slips_are_numbered_with_no_side_chosen_and_shown_once_one_is(laptop):
    game = at_the_vote(laptop, **{"card.face": ""})
    number = form(game).truth.number
    assert f"The true answer is no. {number}." in game.text() and "say which side you read" in game.text()
    assert "hirondelle" not in game.public_bytes()
    game.tap({"card.face": "word"})
    assert choices(game)[number] == "ancien nom de l’hirondelle"


def test_confirming_closes_the_vote(voting):
    game, lea, marc = voting
    revision, this_round, late = game.state()["revision"], marc.round, marc.ballot[0]
    for key in ("of.p2", "of.p3", "of.p4"):
        vote(game, lea, key)
    game.do("confirm", revision=revision)
    assert "Too late" in marc.enter("vote", late, this_round).text
    assert game.scores == [0, 0, 0, 1]


def test_undo_gives_the_same_ballot_back_with_its_votes(voting):
    game, lea, marc = voting
    vote(game, marc, "of.p1")
    game.act(ZOE)
    before = choices(game), lea.ballot, form(game).fields
    game.do("confirm")
    game.do("undo")
    assert (choices(game), lea.ballot, form(game).fields) == before and "Received" in marc.html
    vote(game, marc, "of.p3")
    game.do("confirm")
    assert game.scores == [0, 0, 1, 0, 0]


@pytest.mark.parametrize("arrival", [False, True])
def test_a_vote_begun_before_ballots_were_stored_keeps_its_numbers_texts_and_votes(laptop, game, arrival):
    written = {
        "seed": "013f291891d48ed7060faf9cf3011197",
        "step": "vote",
        **CARD,
        **{"phone.text.p1": "une danse", "approved.p1": "5f17184cb8eeda19"},
        **{"text.p2": "un outil", "text.p3": "Un outil !", "twin.p3": "p2", "text.p4": "un pli"},
        **{"number.of.p4": "1", "number.truth": "2", "number.of.p1": "3", "number.of.p2": "4"},
        **{"phone.vote.p2": "3ccf86d6ade8065e", "phone.count": "2", "hands.of.p2": "2"},
    }
    with laptop.meneur.games.database.writing() as sql:
        sql.execute("UPDATE drafts SET fields = ?", (json.dumps(written),))
    laptop.restart()
    if arrival:
        game.act(ZOE)
    for _ in range(2):
        assert choices(game) == {1: "un pli", 2: "ancien nom de l’hirondelle", 3: "une danse", 4: "un outil"}
        game.tap({"hands.of.p4": "1"})
    game.do("confirm")
    assert game.scores[:4] == [1, 2, 2, 1]


def test_the_show_names_those_who_believed_a_slip_unless_hands_were_counted_too(voting):
    game, lea, marc = voting
    game.do("staging", on=True)
    vote(game, marc, "of.p1")
    vote(game, lea, "of.p3")
    game.tap({"hands.of.p3": "1"})
    game.do("confirm")
    shown = words(game.public_view("screen")["html"])
    assert "Signed Léa Marc believed it" in shown and "Signed Inès 2 votes" in shown
    assert "Marc believed you! You score 1 point!" in words(lea.html)
