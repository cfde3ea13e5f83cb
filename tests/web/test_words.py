"""Words typed for a round of the dictionary game stay with that round, through any correction."""

import pytest

from tests.laptop import ROUND, VOTES, words

ABSTAIN = {"type": "round", "votes": dict.fromkeys(("p1", "p2", "p3", "p4"))}


def step(voter, target, **fields):
    """A round with one vote, which moves its target one square to the right."""
    return {**ABSTAIN, "votes": {**ABSTAIN["votes"], voter: target}, **fields}


def card(column, word, **fields):
    return {"at": [column, 1], "face": "word", "word": word, "definition": f"dos de {word}", **fields}


RIGHT = step("p2", "p1")
CARDS = [card(1, "aronde"), card(2, "bief")]


def noted(game):
    return {tuple(each["at"]): each.get("word") for each in game.get()["record"].get("cards", [])}


def test_words_follow_their_rounds_through_an_insertion_its_undo_a_restart_and_a_redo(laptop):
    game = laptop.create("dico", cards=CARDS, actions=[RIGHT, step("p1", "p2", correct=["p2"])])
    game.send("actions/2", action=RIGHT, later_cards="follow")
    mended = {(1, 1): "aronde", tuple(game.actions[2]["card"]): "bief"}
    assert noted(game) == mended and game.actions[2]["card"] == [3, 1]
    laptop.restart()
    game.do("undo")
    assert game.get()["record"]["cards"] == CARDS
    laptop.restart()
    game.do("redo")
    assert noted(game) == mended and "noted" not in str(game.actions)


def test_a_removed_round_takes_its_words_off_the_board_until_the_undo(laptop):
    game = laptop.create("dico", cards=CARDS, actions=[RIGHT, RIGHT])
    game.send("actions/1", "DELETE", later_cards="follow")
    assert noted(game) == {(1, 1): "bief"} and "aronde" not in game.public_bytes()
    game.do("undo")
    assert game.get()["record"]["cards"] == CARDS


def test_the_colours_of_a_painted_board_stay_on_their_squares(laptop):
    cards = [
        card(1, "aronde", colour="pink"),
        card(2, "bief", colour="blue"),
        {"at": [3, 1], "colour": "green"},
    ]
    game = laptop.create("dico", cards=cards, actions=[RIGHT, step("p1", "p2", correct=["p2"])])
    game.send("actions/2", action=RIGHT, later_cards="follow")
    assert game.get()["record"]["cards"][1:] == [
        {"at": [2, 1], "colour": "blue"},
        card(3, "bief", colour="green"),
    ]


def test_a_round_left_uncounted_keeps_its_words_until_it_counts_again(laptop):
    game = laptop.create("dico", cards=CARDS, actions=[RIGHT, RIGHT])
    game.send("actions/1", "PUT", action=ABSTAIN, later_cards="follow")
    assert game.get()["report"]["uncounted"] == 1 and noted(game) == {(1, 1): "aronde"}
    copy = laptop.game(laptop.web.post("/api/games", json=game.get()["record"]).json["id"])
    for each in (game, copy):
        each.send("actions/1", "PUT", action=RIGHT, later_cards="follow")
        assert each.get()["record"]["cards"] == CARDS


def test_a_correction_edits_the_word_and_its_back_after_the_end(laptop):
    game = laptop.create("dico", cards=CARDS, actions=[RIGHT, RIGHT, {"type": "end"}])
    scope = game.editor("replace", 2)
    assert "dos de bief" in game.view(scope)["html"]
    game.tap({"front.round": "biais"}, scope)
    assert noted(game)[2, 1] == "bief"
    game.do("confirm", scope)
    assert game.get()["record"]["cards"][1] == {**CARDS[1], "word": "biais"}
    assert "biais" in words(laptop.visitor().get(f"{game.watch}/recap"))
    game.do("undo")
    assert game.get()["record"]["cards"] == CARDS


def test_a_round_corrected_to_another_card_takes_its_words_along(laptop):
    game = laptop.create("dico", cards=CARDS[:1], actions=[RIGHT])
    scope = game.editor("replace", 1)
    game.tap({"card": "4,4"}, scope)
    game.do("confirm", scope)
    assert noted(game) == {(4, 4): "aronde"}


def test_a_begun_round_moves_on_with_its_word_when_an_inserted_round_takes_its_card(laptop):
    game = laptop.create("dico", actions=[RIGHT])
    game.tap({"front.2,1": "bief", "text.p1": "un canal", **VOTES, "holder": "p2"})
    game.send("actions/1", action=RIGHT, later_cards="follow")
    assert noted(game) == {(3, 1): "bief"}
    game.do("confirm")
    assert game.actions[2] == {**ROUND, "card": [3, 1], "proposals": {"p1": "un canal"}}


def test_a_begun_round_asks_when_the_rules_now_give_another_card(laptop):
    for answer, square in (("follow_rules", (3, 1)), ("keep", (2, 1))):
        game = laptop.create("dico", actions=[RIGHT])
        game.tap({"front.2,1": "bief"})
        game.send("actions/1", "PUT", action={**RIGHT, "votes": {**RIGHT["votes"], "p3": "p1"}})
        game.tap({**VOTES, "holder": "p2"})
        assert "Which card are you playing?" in game.refusal("confirm")
        game.do(answer) if answer == "follow_rules" else game.tap({"unsure": ""})
        game.do("confirm")
        assert noted(game) == {square: "bief"} and tuple(game.actions[1]["card"]) == square


def test_an_export_from_before_a_correction_brings_no_word_back(laptop):
    game = laptop.create("dico", cards=CARDS, actions=[RIGHT, RIGHT])
    before = laptop.web.get(f"{game.page}/record.json").data
    game.send("actions/1", "DELETE", later_cards="follow")
    laptop.upload("/data/import", "record", before)
    assert laptop.game_ids() == [game.id] and noted(game) == {(1, 1): "bief"}


@pytest.mark.parametrize("first", ["export", "backup"])
def test_a_backup_brings_the_words_that_a_correction_moved_elsewhere(laptop, elsewhere, first):
    game = laptop.create("dico", cards=CARDS, actions=[RIGHT])
    game.act(step("p4", "p1"))
    game.do("undo")
    game.do("redo")

    def restore():
        elsewhere.upload("/data/restore", "backup", laptop.web.get("/data/backup.zip").data)

    if first == "export":
        elsewhere.upload("/data/import", "record", laptop.web.get(f"{game.page}/record.json").data)
    else:
        restore()
    game.send("actions/1", action=step("p3", "p1"), later_cards="follow")
    restore()
    [copy] = elsewhere.game_ids()
    assert noted(elsewhere.game(copy)) == noted(game) == {(2, 1): "aronde", (3, 1): "bief"}


def test_the_boards_that_a_correction_offers_show_no_played_word(laptop):
    game = laptop.create("dico", cards=CARDS, actions=[RIGHT, RIGHT])
    scope = game.editor("replace", 1)
    boards = (
        game.tap({"vote.p3": "p1"}, scope)["html"].split('class="alternatives"')[1].split("</section>")[0]
    )
    assert "Those that the rules give" in boards and "bief" not in boards
