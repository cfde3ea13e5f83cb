"""The sentences that explain a game."""

import pytest

from gm.i18n.phrases import spell
from gm.rules.story import Proposal
from tests.rules.build import (
    END,
    adjust,
    dico,
    found,
    hands,
    join,
    kids,
    leave,
    maudit,
    place,
    play,
    refusal,
    seats,
    sentences,
    slip,
    slow,
    turn,
    vote,
)


def told(value):
    """The last action's lines, as (player, mark, text)."""
    played = play(value)
    names = played.position.table.names
    lines = played.record.game_type.story.lines(played.steps[-1])
    return [(line.player, line.mark, sentences(line, names)) for line in lines]


def about(player, value):
    return [(mark, text) for subject, mark, text in told(value) if subject == player]


def rulings(value):
    played = play(value)
    lines = played.record.game_type.story.lines(played.steps[-1])
    return [spell(phrase, played.position.table.names) for line in lines for phrase in line.rulings]


def test_a_round_says_why_each_pawn_moves_or_not():
    assert told(dico(vote("bab-", correct=["b"]), players=4)) == [
        ("a", "↑1 →1", "Ana spotted the true answer and received 1 vote. Pawn up one, one to the right."),
        ("b", "→2", "Bob received 2 votes. Bob wrote the true answer. Pawn two to the right."),
        ("c", "↑1", "Cléo spotted the true answer. Pawn up one."),
        ("d", "=", "Dan stays put: no vote received."),
    ]


def test_steps_lost_at_the_right_edge():
    assert about("a", dico(place("a", 2, 1), vote("-aa"))) == [
        ("→1", "Ana received 2 votes. 1 step is lost at the edge. Pawn one to the right.")
    ]
    assert about("a", dico(place("a", 3, 1), vote("-aa"))) == [
        ("=", "Ana received 2 votes. 2 steps are lost at the edge.")
    ]


def test_a_step_lost_at_the_top_edge():
    assert about("a", dico(place("a", 1, 4), vote("b--", correct=["b"]))) == [
        ("=", "Ana spotted the true answer. 1 step is lost at the edge.")
    ]


def test_the_longest_move_has_its_number_in_words():
    votes = {seat["id"]: "a" for seat in seats(12)} | {"a": None}
    assert about("a", dico({"type": "round", "votes": votes}, players=12)) == [
        ("→11", "Ana received 11 votes. Pawn eleven to the right.")
    ]


def test_the_holder_stands_still():
    assert about("a", dico(vote("-aa", holder="a", correct=["a"]))) == [
        ("=", "Ana had the card and stays put.")
    ]


def test_a_holder_who_failed_to_copy_stands_still_by_our_ruling():
    value = dico(vote("-aa", holder="a"))
    assert about("a", value) == [("=", "Ana had the card and stays put. Ana copied it wrongly.")]
    assert rulings(value) == ["Whoever had the card stays put, even without giving it."]


def test_identical_proposals_name_the_rule_applied():
    own, pooled = (dico(vote("--a", same=[["a", "b"]]), identical_votes=way) for way in ("own", "pooled"))
    assert about("a", own) == [("→1", "Ana received 1 vote. Pawn one to the right.")]
    assert rulings(own) == ["Identical proposals each keep their own votes."]
    assert "pool their votes (house rule)." in about("b", pooled)[0][1]


def test_the_childrens_gains_come_highest_first():
    slips = (slip("a", 1), slip("bc", 2), slip("d", 3, true=True))
    assert told(kids(hands(*slips), players=6)) == [
        ("d", "+3", "Dan wrote the true answer, which got 3 votes."),
        ("b", "+2", "Bob wrote the same as someone else, and got 2 votes."),
        ("c", "+2", "Cléo wrote the same as someone else, and got 2 votes."),
        ("a", "+1", "The slip of Ana got 1 vote."),
    ]


def test_a_truth_point_is_named_as_a_house_rule():
    assert told(kids(hands(slip("a", 1), found=["a"]), truth_point=True)) == [
        ("a", "+2", "The slip of Ana got 1 vote. Ana found the true answer: 1 point (house rule).")
    ]


def test_a_card_on_which_nobody_scores():
    assert told(kids(hands(slip("a", 0), found=["b"]))) == [(None, "", "Nobody scores.")]


def test_an_exact_find_with_a_hex():
    assert told(maudit(found("b", 3, 3, hex="c"))) == [
        ("b", "+3", "Bob found the word at clue 3."),
        ("a", "+3", "Ana got it guessed right on time, at clue 3."),
        ("c", "−1", "Ana hands a Mauvais sort to Cléo."),
    ]


@pytest.mark.parametrize(
    ("action", "mark", "text"),
    [
        (turn(), "0", "Nobody found the word, so Ana scores nothing."),
        (found("b", 1, 3), "0", "Ana scores nothing: the word was found too soon, at clue 1 of 3."),
        (
            found("b", 1, 1),
            "+1",
            "Ana got it guessed right on time, at clue 1. Ana keeps the box for a free turn.",
        ),
        (
            found("b", 1, 1, cursed=True),
            "+1",
            "Ana got it guessed right on time, at clue 1. Ana keeps the box for a free turn.",
        ),
        (
            found("bc", 2, 2),
            "+2",
            "Ana got it guessed right on time, at clue 2.",
        ),
    ],
)
def test_the_givers_line(action, mark, text):
    assert about("a", maudit(action))[0] == (mark, text)


def test_maudits_rulings_are_kept_apart():
    assert rulings(maudit(turn(cursed=True), found("ac", 1, 1, cursed=True))) == [
        "The giver scores once, however many found it.",
        "A curse does not cancel a free turn.",
        "There is only one tile.",
    ]


def test_a_cancelled_turn_is_named_as_a_house_rule():
    assert about("a", maudit(found("b", 2, 2, cursed=True), curse_cancels_turn=True)) == [
        ("0", "Ana got it guessed right on time, but the curse cancels those points (house rule)."),
        ("−4", "Ana takes the Malédiction tile."),
    ]


def test_the_tile_changing_hands():
    assert told(maudit(turn(cursed=True), turn(cursed=True)))[1:] == [
        ("b", "−4", "Bob takes the Malédiction tile."),
        ("a", "+4", "Ana is rid of the Malédiction and gets 4 points back."),
    ]


def test_points_wiped_by_a_second_curse():
    twice = maudit(found("b", 1, 1, cursed=True), found("b", 3, 3, cursed=True))
    assert about("a", twice) == [
        ("0", "Ana got it guessed right on time, but a second curse cancels those points."),
        ("−1", "Ana is cursed again and falls from −3 to −4. Only the penalty remains: Malédiction −4."),
    ]


def test_a_second_curse_with_nothing_to_wipe():
    twice = maudit(turn(cursed=True), turn(giver="a", cursed=True))
    assert about("a", twice)[-1] == ("0", "Ana is cursed again, but has no points to lose.")


@pytest.mark.parametrize(
    ("value", "line"),
    [
        (kids(leave("b")), ("b", "", "Bob leaves the game.")),
        (kids(join()), ("z", "", "Zoé joins the game with no points.")),
        (kids(END), (None, "", "The table stopped the game.")),
        (kids(adjust("a", 1)), ("a", "+1", "Ana gains 1 point by the table’s decision.")),
        (
            kids(adjust("a", -2, note="100%(s)")),
            ("a", "−2", "Ana loses 2 points by the table’s decision. Note: 100%(s)"),
        ),
        (maudit(slow("c")), ("c", "−1", "Cléo takes a Mauvais sort for slow play.")),
        (dico(place("a", 2, 3)), ("a", "", "The table places the pawn of Ana at column 2, row 3.")),
    ],
)
def test_other_actions(value, line):
    assert told(value) == [line]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (dico(), "The card in play is under the pawn of Ana."),
        (dico(place("c", 3, 2)), "The card in play is under the pawn of Cléo."),
        (dico(place("a", 3, 1)), "The card in play is under the pawn of Bob."),
        (maudit(turn()), "Bob has the box."),
        (dico(END), None),
        (maudit(END), None),
        (kids(), None),
    ],
)
def test_what_comes_next(value, text):
    played = play(value)
    phrase = played.record.game_type.story.upcoming(played.position)
    assert (phrase and spell(phrase, played.position.table.names)) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (dico(place("a", 3, 4)), "A pawn has reached the finish."),
        (dico(vote("---")), "No pawn is on a card any more."),
        (kids(adjust("a", 6)), "We have reached the target!"),
        (kids(hands(), max_rounds=1), "That was the last card!"),
        (maudit(turn(), turn(), turn(), laps=1), "Everyone has had all their turns."),
    ],
)
def test_why_the_game_ended(value, text):
    played = play(value)
    assert spell(played.record.game_type.story.ending(played.position.end)) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (dico(place("a", 3, 4)), "What a race!"),
        (dico(place("a", 3, 3), END), "The nearest to the finish wins."),
        (dico(vote("---")), "The nearest to the finish wins, and a tie is shared."),
        (
            dico(vote("-a-"), place("b", 2, 1), END, tiebreak="votes"),
            "At equal distance from the finish, the most votes received wins (house rule).",
        ),
        (kids(adjust("a", 6)), "The highest score wins."),
        (
            kids(hands(slip("a", 1), slip("b", 2)), target=1),
            "Several players got there together, so the best score wins.",
        ),
        (kids(hands(slip("ab", 1)), target=1), "The highest score wins, and a tie is shared."),
        (maudit(END), "The highest score wins, and a tie is shared."),
    ],
)
def test_why_the_winners_won(value, text):
    played = play(value)
    assert spell(played.record.game_type.story.verdict(played.position)) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (dico(vote("bca", card=[2, 2])), "Played out of order: the rules gave the card at column 1, row 1."),
        (kids(hands(slip("a", 4))), "4 votes for 3 voters: too many."),
        (maudit(turn(giver="c")), "Played out of order: the box was due to Ana."),
    ],
)
def test_a_warning_says_what_was_expected(value, text):
    step = play(value).steps[-1]
    assert [spell(caution.phrase, step.after.table.names) for caution in step.cautions] == [text]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (dico(vote("b")), "Bob and Cléo have not voted."),
        (dico(vote("b--", same=[["a", "b"]])), "Ana cannot vote for Bob: their proposals are identical."),
        (kids(leave("c"), adjust("c", 1)), "Cléo has left the game."),
        (maudit(found("a", 1, 1)), "Ana gave the clues, so cannot find the word."),
    ],
)
def test_a_refusal_calls_players_by_name(value, text):
    assert str(refusal(value)) == text


@pytest.mark.parametrize(
    "value",
    [
        dico(vote("cca", same=[["a", "b"]], correct=["c"], proposals={"a": "Un filet", "c": "Vrai"})),
        kids(hands(slip("ab", 1, text="Un filet"), slip("c", 2, true=True, text="Vrai"))),
    ],
)
def test_the_true_answer_is_no_bluff_and_fools_nobody(value):
    played = play(value)
    story, step = played.record.game_type.story, played.steps[0]
    bluff, answer = story.proposals(step)
    assert (bluff, answer) == (Proposal(("a", "b"), "Un filet", 1), Proposal(("c",), "Vrai", 2, true=True))
    fooled = {player: count for player, feat, count in story.counts(step) if feat == "fooled"}
    assert (fooled["a"], fooled.get("c", 0)) == (1, 0)
