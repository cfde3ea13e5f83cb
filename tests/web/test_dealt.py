"""The dictionary game with no box: the deal, the two cards of each player, and what stays secret."""

import re
from collections import Counter

import pytest

from gm.lists import Card
from tests.laptop import NAMES, ROUND, VOTES, words


def board(back="Une grosse lanterne.", holder="p2", other="p3"):
    return [
        {
            "at": [1, 1],
            "colour": "blue",
            "face": "word",
            "word": "falot",
            "definition": back,
            "holder": holder,
        },
        {
            "at": [3, 1],
            "face": "definition",
            "word": f"{back} bis",
            "definition": "un cordage",
            "holder": other,
        },
        {"at": [4, 4], "face": "word", "word": "troche", "definition": f"{back} ter", "holder": "p4"},
    ]


def on_every_screen(game, notice):
    pages = (game.view(), game.public_view("phone"), game.public_view("screen"))
    [shown] = {notice in words(page["html"]) for page in pages}
    return shown


def put_back(game):
    return on_every_screen(game, "A card was seen, then put back.")


def deal(laptop, cards):
    return laptop.start("dico", name=NAMES, cards=cards).get()["record"].get("cards", [])


def test_set_up_fills_the_board_and_gives_each_player_two_cards(laptop):
    deals = [deal(laptop, "built-in") for _ in range(5)]
    for cards in deals:
        assert len({tuple(card["at"]) for card in cards}) == len({card["word"] for card in cards}) == 16
        assert Counter(card.get("holder") for card in cards) == {None: 8, "p1": 2, "p2": 2, "p3": 2, "p4": 2}
        assert all(card["definition"] and card["colour"] for card in cards)
    assert len({tuple(card.get("holder") for card in cards) for cards in deals}) > 1
    assert {card["face"] for cards in deals for card in cards} == {"word", "definition"}
    assert deal(laptop, "") == []


def test_a_rematch_is_dealt_other_words(laptop):
    game = laptop.start("dico", name=NAMES, cards="built-in")
    game.act({"type": "end"})
    again = laptop.game(laptop.web.post(f"{game.page}/rematch").location.split("/")[2])
    assert len({card["word"] for each in (game, again) for card in each.get()["record"]["cards"]}) == 32


def test_a_list_too_short_is_refused_with_the_number_needed(laptop):
    laptop.meneur.decks.create("short", "Court", [Card(f"mot{n}", "sens", None) for n in range(15)])
    page = laptop.web.post("/new/dico", data={"name": NAMES, "cards": "short"})
    assert "4 players need 16 words, not 15" in words(page) and laptop.game_ids() == []


def test_a_correction_keeps_the_cards_that_meneur_showed_without_asking(laptop):
    game = laptop.create("dico", cards=board(), actions=[ROUND, ROUND])
    scope = game.editor("replace", 1)
    game.tap({"vote.p1": "p3"}, scope)
    assert "Which cards" not in game.text(scope)
    game.do("confirm", scope)
    assert [action["card"] for action in game.actions] == [[1, 1], [1, 2]]


def test_one_tap_turns_the_card_over_and_meneur_fills_in_who_held_it(laptop):
    game = laptop.create("dico", cards=board())
    game.tap(VOTES)
    assert game.order("confirm").status_code == 422 and "voted for the true answer" not in game.text()
    game.onward()
    for screen in (game.text(), words(game.phone().html), words(laptop.visitor().get(game.screen))):
        assert "Une grosse lanterne." in screen and "Marc had this card!" in screen
    assert 'data-field="holder"' not in game.view()["html"]
    game.do("confirm")
    assert game.actions == [{**ROUND, "card": [1, 1]}]
    assert "bis" not in game.view()["html"].replace("aria-b", "") + game.phone().html


def test_the_card_is_not_turned_before_everyone_has_voted(laptop):
    game = laptop.create("dico", cards=board())
    game.tap({**VOTES, "vote.p3": ""})
    assert game.refusal("tap", fields={"turned": "1,1"}) == "Inès has not voted."
    assert "lanterne" not in game.view()["html"]


def referee_bytes(laptop, game):
    paths = ("", "/journal", "/layout", "/rules", "/players", "/hands/2", "/edit/add.place")
    pages = "".join(laptop.web.get(game.page + path).text for path in paths)
    return re.sub(rf'{game.id}|name="once" value="[^"]*"', "", pages)


@pytest.mark.parametrize("phones", [False, True])
def test_until_then_games_that_differ_in_backs_and_holders_give_every_screen_the_same_bytes(laptop, phones):
    seen = []
    for cards in (board(), board("Pâle", None, "p2")):
        game = laptop.create("dico", cards=cards)
        game.do("phones", on=phones)
        phone, token = game.phone("p3" if phones else None), game.watch.split("/")[-1]
        pages = []
        for fields in (
            {"panel": "cards", "look": "3,1", "show.1,1": "1"},
            {"phase": "vote"},
            {**VOTES, "phase": "count"},
        ):
            game.tap(fields)
            mine = re.sub(rf"{token}", "", phone.html)
            pages += [referee_bytes(laptop, game), game.public_bytes(), mine]
        seen.append(pages)
    assert seen[0] == seen[1]


def test_a_correction_gives_away_no_card_that_is_still_on_the_board(laptop):
    seen = []
    for cards in (board(other="p3"), board(other="p1")):
        game = laptop.create("dico", cards=cards, actions=[ROUND])
        for mode in ("replace", "insert"):
            scope = game.editor(mode, 1)
            page = game.tap({**VOTES, "card": "3,1"}, scope) and game.view(scope)["html"]
            assert "lanterne. bis" not in page and "Look at it, and tell everyone" in page
            seen.append(page.replace(game.id, ""))
    assert seen[:2] == seen[2:]
    assert not put_back(game)
    game.tap({"turned": "3,1"}, scope)
    assert "Léa – had the card" in game.text(scope)
    game.tap({"vote.p1": "p3"}, scope)
    game.do("discard", scope)
    assert put_back(game)


def test_a_card_seen_in_a_correction_of_a_stopped_game_is_announced_when_play_resumes(laptop):
    game = laptop.create("dico", cards=board(), actions=[ROUND, {"type": "end"}])
    game.tap({"card": "3,1", "turned": "3,1"}, game.editor("replace", 1))
    game.do("undo")
    assert put_back(game)


def test_correcting_a_played_card_is_no_look(laptop):
    game = laptop.create("dico", cards=board(), actions=[ROUND])
    scope = game.editor("replace", 1)
    assert "Une grosse lanterne." in words(game.tap({"vote.p1": "p3"}, scope)["html"])
    game.do("confirm", scope)
    assert not put_back(game)


@pytest.mark.parametrize(
    ("verb", "details"),
    [
        ("tap", {"fields": {"card": ""}}),
        ("tap", {"fields": {"turned": ""}}),
        ("restart", {}),
        ("undo", {}),
    ],
)
def test_every_way_of_hiding_a_turned_card_again_shows_on_every_screen(laptop, verb, details):
    game = laptop.create("dico", cards=board(), actions=[ROUND])
    game.tap({**VOTES, "card": "4,4"})
    game.onward()
    assert not put_back(game)
    game.do(verb, **details)
    assert put_back(game) and "lanterne. ter" not in game.view()["html"] + game.public_bytes()


@pytest.mark.parametrize("played", [[], [ROUND]])
def test_undo_from_any_screen_puts_a_turned_card_back_and_takes_nothing_else(laptop, played):
    game = laptop.create("dico", cards=board(), actions=played)
    game.tap({**VOTES, "card": "4,4"})
    game.onward()
    assert "nothing-recorded" not in game.view()["html"]
    game.do("undo")
    assert put_back(game) and len(game.actions) == len(played)
    assert VOTES.items() <= game.state()["fields"].items()


def test_a_turned_card_stays_up_through_a_confirm_and_its_undo(laptop):
    game = laptop.create("dico", cards=board())
    game.tap(VOTES)
    game.onward()
    for verb in ("confirm", "undo"):
        game.do(verb)
    assert "Une grosse lanterne." in game.public_bytes() and not put_back(game)


def test_another_card_chosen_after_the_turn_is_face_down(laptop):
    game = laptop.create("dico", cards=board())
    game.tap(VOTES)
    game.onward()
    html = game.tap({"card": "3,1"})["html"]
    assert "lanterne" not in html + game.public_bytes() and "Turn it over" in html


def test_a_holder_may_miscopy_or_have_left(laptop):
    game = laptop.create("dico", cards=board())
    game.tap(VOTES)
    game.onward()
    game.tap({"failed": "1", "found.p3": "1"})
    game.do("confirm")
    assert (game.actions[0]["holder"], game.actions[0]["correct"]) == ("p2", ["p3"])

    game = laptop.create("dico", cards=board(holder="p4"), actions=[{"type": "leave", "player": "p4"}])
    game.tap(VOTES)
    game.onward()
    game.do("confirm")
    assert "holder" not in game.actions[1]


def test_an_undo_and_an_idle_correction_keep_the_rounds_own_holder(laptop):
    game = laptop.create("dico", cards=board(holder="p1"), actions=[ROUND])
    game.do("confirm", game.editor("replace", 1))
    for verb in ("undo", "undo", "confirm"):
        game.do(verb)
    assert game.actions == [{**ROUND, "card": [1, 1]}]


def test_dealt_cards_cannot_be_painted_or_swapped(laptop):
    game = laptop.create("dico", cards=board())
    game.tap({"face.1,1": "definition"})
    assert game.order("swap_card").status_code == 409
    assert game.get()["record"]["cards"] == board()


def test_the_tablet_gives_a_players_cards_only_on_demand_and_says_so_on_every_screen(laptop):
    game, notice = laptop.create("dico", cards=board()), "The tablet showed the cards of Marc."
    assert "Pass the tablet to Marc" in words(laptop.web.get(f"{game.page}/hands/2"))
    assert laptop.web.get(f"{game.page}/hands/2/cards").status_code == 405
    assert not on_every_screen(game, notice)
    assert words(laptop.web.post(f"{game.page}/hands/2/cards")) == "falot masculine noun Une grosse lanterne."
    assert on_every_screen(game, notice)
    assert laptop.web.get(f"{game.page}/hands/5").status_code == 404
    assert laptop.web.get(f"{laptop.create('dico').page}/hands/1").status_code == 404


def test_the_tablet_asks_first_for_a_player_on_a_phone_and_for_everyone_once_play_has_begun(laptop):
    game = laptop.create("dico", cards=board())
    game.do("phones", on=True)
    game.phone("p2")

    def asking():
        return [
            seat for seat in (1, 2, 3) if ": show them" in words(laptop.web.get(f"{game.page}/hands/{seat}"))
        ]

    assert asking() == [2]
    game.act(ROUND)
    assert asking() == [1, 2, 3]
