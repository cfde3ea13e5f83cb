import random

import pytest

from gm.errors import Refusal
from gm.play.corrections import Edit, differences, edited
from gm.play.record import read_action
from tests.rules.build import (
    END,
    adjust,
    dico,
    exported,
    found,
    hands,
    join,
    kids,
    leave,
    maudit,
    place,
    play,
    sentences,
    slip,
    turn,
    vote,
)

# Every pawn goes one square right, so the nth such round plays the card of column n.
STEP = vote("bcda")


def change(value, mode, number=0, action=None, later_cards="keep"):
    old = play(value)
    return edited(old, Edit(mode, number, action and read_action(old.record.game_type, action), later_cards))


def refused(*edit):
    with pytest.raises(Refusal) as caught:
        change(*edit)
    return caught.value.action, caught.value.code, str(caught.value)


def cards(played):
    return [action.get("card") for action in exported(played)["actions"]]


def told(value, *edit):
    new = change(value, *edit)
    return [sentences(line, new.position.table.names) for line in differences(play(value), new)]


def test_an_added_action_is_spelt_out():
    assert cards(change(dico(STEP, players=4), "add", 0, STEP)) == [[1, 1], [2, 1]]


def test_error_game_over_for_a_new_action():
    assert refused(kids(END), "add", 0, hands())[:2] == (2, "game_over")


def test_a_corrected_action_gets_the_checks_of_a_new_one():
    assert refused(dico(vote("bca"), vote("bca")), "replace", 1, vote("aca")) == (
        1,
        "self_vote",
        "Ana cannot vote for their own proposal.",
    )


def test_a_malformed_correction_is_refused():
    assert refused(kids(hands()), "replace", 1, {"type": "round"})[:2] == (1, "bad_record")


@pytest.mark.parametrize("number", [-1, 0, 2])
@pytest.mark.parametrize(("mode", "action"), [("replace", END), ("insert", END), ("remove", None)])
def test_a_correction_needs_an_existing_action(mode, action, number):
    assert refused(kids(hands()), mode, number, action)[:2] == (None, "bad_record")


def test_replacing_a_round_leaves_later_rounds_their_cards():
    new = change(dico(STEP, STEP, players=4), "replace", 1, vote("bcda", correct=["b"]))
    assert cards(new) == [[1, 1], [2, 1]]
    assert new.report()["warnings"] == [{"action": 2, "code": "out_of_order"}]


def test_inserting_a_round_gives_later_rounds_the_card_now_due():
    new = change(dico(STEP, STEP, players=4), "insert", 1, STEP, "follow")
    assert cards(new) == [[1, 1], [2, 1], [3, 1]]
    assert new.report()["warnings"] == []


def test_removing_a_round_gives_later_rounds_the_card_now_due():
    new = change(dico(STEP, STEP, STEP, players=4), "remove", 1, None, "follow")
    assert cards(new) == [[1, 1], [2, 1]]
    assert new.report()["warnings"] == []


def test_later_rounds_keep_their_cards_unless_told_to_follow():
    value = dico(STEP, vote("bcda", card=[1, 4]), players=4)
    assert cards(change(value, "remove", 1)) == [[1, 4]]
    assert cards(change(value, "remove", 1, None, "follow")) == [[1, 1]]
    assert refused(value, "insert", 1, STEP)[:2] == (1, "no_such_card")


def test_an_uncounted_round_that_follows_takes_its_card_when_the_game_reopens():
    ended = change(dico(STEP, STEP, players=4), "insert", 2, END, "follow")
    assert cards(edited(ended, Edit("replace", 2, read_action(ended.record.game_type, STEP)))) == [
        [1, 1],
        [2, 1],
        [3, 1],
    ]


def test_a_forgotten_departure_is_inserted_and_a_wrong_one_removed():
    rounds = vote("bca-", proposals={"d": "x"}, same=[["a", "d"]], correct=["d"], holder="d")
    gone = exported(change(dico(rounds, leave("d"), players=4), "insert", 1, leave("d")))["actions"]
    assert gone == [leave("d"), vote("bca", card=[1, 1], correct=["a"])]
    back = {"type": "return", "player": "d"}
    stayed = exported(change(dico(leave("d"), vote("bca"), back, STEP, players=4), "remove", 1))["actions"]
    assert stayed == [vote("bca-", card=[1, 1]), {**STEP, "card": [2, 1]}]
    absent = change(kids(hands(slip("a", 1), slip("c", 0, text="x"), found=["c"])), "insert", 1, leave("c"))
    assert exported(absent)["actions"][1] == hands(slip("a", 1))


def test_inserting_another_action_leaves_rounds_their_cards():
    assert cards(change(dico(STEP, players=4), "insert", 1, place("a", 2, 2))) == [None, [1, 1]]


def test_turns_keep_their_givers():
    new = change(maudit(turn(), turn(), turn()), "remove", 1)
    assert [action.giver for action in new.record.actions] == ["b", "c"]


def test_removing_a_departure_brings_the_player_back():
    assert change(kids(leave("c"), hands()), "remove", 1).report()["players"]["c"]["rank"] == 1


@pytest.mark.parametrize(
    ("value", "edit", "number", "code", "cause"),
    [
        (
            dico(vote("bca"), vote("bca")),
            ("replace", 1, vote("cca", card=[2, 1])),
            2,
            "no_such_card",
            "There is no card at column 2, row 1.",
        ),
        (
            kids(hands(), hands(slip("c", 1))),
            ("insert", 1, leave("c")),
            2,
            "unknown_player",
            "Cléo has left the game.",
        ),
        (dico(vote("bca")), ("insert", 1, leave("c")), 1, "unknown_player", "Cléo has left the game."),
        (
            kids(join(), hands(), hands(slip("z", 1))),
            ("remove", 1),
            3,
            "unknown_player",
            "Zoé is not in this game.",
        ),
    ],
)
def test_a_later_action_made_impossible_is_named_by_its_old_number(value, edit, number, code, cause):
    assert refused(value, *edit) == (number, code, f"Action {number} would become impossible. {cause}")


def test_a_player_who_has_not_arrived_yet_is_called_by_name():
    assert refused(kids(join()), "insert", 1, adjust("z", 1))[2] == "Zoé is not in this game."


def test_an_earlier_end_leaves_later_actions_uncounted():
    result = change(kids(hands(), hands(slip("b", 2)), leave("a")), "replace", 1, adjust("a", 6)).report()
    assert (result["winners"], result["uncounted"], result["players"]["b"]["score"]) == (["a"], 2, 0)


def test_an_uncounted_round_keeps_the_card_it_was_played_with():
    new = change(dico(STEP, STEP, players=4), "insert", 2, vote("----"))
    assert (cards(new), new.uncounted) == ([[1, 1], [2, 1], [2, 1]], 1)


def test_uncounted_actions_count_again_when_the_game_reopens():
    result = change(kids(END, hands(slip("b", 2))), "remove", 1).report()
    assert (result["over"], result["uncounted"], result["players"]["b"]["score"]) == (False, 0, 2)


def test_uncounted_actions_are_checked_when_the_game_reopens():
    assert refused(kids(END, {"type": "nonsense"}), "remove", 1)[:2] == (2, "bad_record")


def test_an_uncounted_action_can_be_removed_or_replaced():
    value = kids(END, hands(), {"type": "nonsense"})
    assert exported(change(value, "remove", 3))["actions"] == [END, hands()]
    assert exported(change(value, "replace", 3, hands()))["actions"] == [END, hands(), hands()]
    assert refused(value, "replace", 2, {"type": "nonsense"})[:2] == (2, "bad_record")


def test_differences_say_which_pawns_to_move():
    assert told(dico(vote("bca")), "replace", 1, vote("cca"))[:2] == [
        "Bob changes square. Pawn one to the left.",
        "Cléo changes square. Pawn one to the right.",
    ]


def test_differences_say_when_nothing_moves():
    assert told(kids(hands()), "replace", 1, hands(found=["a"])) == ["Nothing changes on the table."]


def test_differences_name_the_cards_that_later_rounds_now_play():
    assert told(dico(STEP, STEP, players=4), "insert", 1, vote("bcda", correct=["b"]), "follow")[-2:] == [
        "Round 2 now plays the card that was under the pawn of Ana.",
        "Round 3 now plays the card that was under the pawn of Ana.",
    ]


def test_differences_show_the_tile_and_the_box():
    assert told(maudit(turn()), "replace", 1, found("b", 1, 1, cursed=True)) == [
        "Ana: −3 points instead of 0 points. Ana takes the Malédiction tile.",
        "Bob: 1 point instead of 0 points.",
        "Turns still to play for Ana: 2.",
        "Ana has the box.",
    ]


def test_differences_give_the_scoreboards_figure_then_the_cards_to_move():
    slow = {"type": "slow", "player": "a"}
    assert told(maudit(slow, turn()), "replace", 2, turn(cursed=True)) == [
        "Ana: −5 points instead of −1 point. Ana takes the Malédiction tile.",
    ]
    assert told(maudit(slow), "replace", 1, {**slow, "player": "b"}) == [
        "Ana: 0 points instead of −1 point. Ana hands back 1 Mauvais sort.",
        "Bob: −1 point instead of 0 points. Bob takes 1 Mauvais sort.",
    ]


def test_differences_say_who_comes_and_goes():
    assert told(kids(join()), "remove", 1) == ["Zoé is no longer in the game."]
    assert told(kids(leave("a")), "remove", 1) == ["Ana is in the game: 0 points."]


@pytest.mark.parametrize(
    ("before", "after", "text"),
    [
        (adjust("a", 6), adjust("a", 5), "The game is no longer over."),
        (adjust("a", 6), adjust("a", 7), "The winner does not change."),
        (adjust("a", 6), adjust("b", 6), "The win now goes to Bob."),
        (adjust("a", 5), adjust("a", 6), "The game ends, and the win goes to Ana."),
    ],
)
def test_differences_say_what_becomes_of_the_win(before, after, text):
    assert told(kids(before), "replace", 1, after)[-1] == text


@pytest.mark.parametrize(
    ("rounds", "text"),
    [
        (2, "Action 2 follows the end and no longer counts."),
        (4, "Actions 2 to 4 follow the end and no longer count."),
    ],
)
def test_differences_name_the_uncounted_actions(rounds, text):
    assert told(kids(*[hands()] * rounds), "replace", 1, END)[-1] == text


@pytest.mark.parametrize("seed", range(100))
def test_any_order_of_corrections_that_follow_gives_the_game_that_right_entry_would_have(seed):
    chance, players = random.Random(seed), "abcde"

    def a_round():
        holder = chance.choice([None, *players])
        votes = "".join(chance.choice(players.replace(voter, "")) for voter in players)
        return vote(votes, **({"holder": holder, "correct": [holder]} if holder else {}))

    right = play(dico(*(a_round() for _ in range(7)), players=5))
    rounds = [{**action, "card": None} for action in exported(right)["actions"]]
    wrong, forgotten, surplus = chance.sample(range(len(rounds)), 3)
    # What was entered, each round labelled with its place in the right game.
    entered = [
        (index, a_round() if index == wrong else action)
        for index, action in enumerate(rounds)
        if index != forgotten
    ]
    entered.insert(min(surplus, len(entered)), (surplus - 0.5, a_round()))
    entered = [*sorted(entered, key=lambda pair: pair[0]), (len(rounds), END)]
    labels, game = [label for label, _ in entered], play(dico(*(action for _, action in entered), players=5))
    for mode in chance.sample(["replace", "insert", "remove"], 3):
        label = {"replace": wrong, "insert": forgotten, "remove": surplus - 0.5}[mode]
        labels = sorted({*labels, label})
        action = None if mode == "remove" else read_action(game.record.game_type, rounds[label])
        game = edited(game, Edit(mode, labels.index(label) + 1, action, "follow"))
        labels = [other for other in labels if mode != "remove" or other != label]
    game = edited(game, Edit("remove", len(labels), None, "follow"))
    assert (exported(game), game.report()) == (exported(right), right.report())
