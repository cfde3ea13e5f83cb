"""What each game's show says, and in what order."""

from gm.i18n.phrases import spell
from gm.rules.beats import paced
from gm.rules.form import Setting
from tests.rules.build import NAMES, dico, found, hands, kids, maudit, play, slip, slow, turn, vote

CARD = {"face": "word", "word": "falot", "definition": "Une lanterne."}
TEXTS = {player: f"le bluff de {player}, un outil de charpentier qui trace des lignes" for player in "abcdef"}


def dealt(*actions, **settings):
    return {**dico(*actions, **settings), "cards": [{**CARD, "at": [1, 1], "holder": "a"}]}


def beats(value, **preferences):
    played = play(value)
    told = played.record.game_type.beats(
        played.steps[-1], Setting(False, False, played.record.cards, preferences)
    )
    return paced(tuple(told), len(played.position.table.present))


def said(beat):
    phrases = (beat.headline, beat.title, beat.detail, *beat.notes)
    return " / ".join(spell(phrase, NAMES) for phrase in phrases if phrase)


def seconds(value):
    return sum(beat.seconds for beat in beats(value))


def test_bluffs_come_fewest_votes_first_then_the_truth_then_the_pawns():
    texts = {"a": "vrai", "b": "deux", "c": "un", "d": "aucun"}
    show = beats(dealt(vote("babc", holder="a", correct=["a"], proposals=texts), players=4))
    assert [(beat.slip, beat.believers, said(beat)) for beat in show[:-1]] == [
        ("un", ("d",), ""),
        ("un", (), "Signed Cléo / Dan believed it"),
        ("deux", ("a", "c"), ""),
        ("deux", (), "Signed Bob / Ana and Cléo believed it"),
        ("", (), "Bob found it / Ana had this card!"),
    ]
    assert show[-2].answer == "Une lanterne." and show[-1].players == ("c", "b")


def test_with_nothing_typed_a_bluff_is_one_beat_of_names():
    bare, typed = (dealt(vote("bab", correct=["a"], **fields)) for fields in ({}, {"proposals": {"b": "un"}}))
    assert said(beats(bare)[0]) == "Signed Bob / Ana and Cléo believed it" and seconds(bare) < seconds(typed)


def test_identical_bluffs_are_one_and_a_true_answer_may_be_missing_or_unaided():
    twins, truth, _ = beats(dealt(vote("b--c", same=[["b", "c"]]), players=4))
    assert said(twins) == "Signed Bob and Cléo / Ana and Dan believed it"
    assert said(truth) == "Nobody had written it! / Nobody had this card."
    assert said(beats(dealt(vote("---", correct=["b"])))[0]) == (
        "Nobody found it! / Bob wrote it without seeing the card!"
    )


def test_arrows_turn_with_the_board():
    bluff, truth, _ = beats(dealt(vote("bab", correct=["a"])), quarter_turns="1")
    assert bluff.arrows == ((2, 2),) and truth.arrows == ((1, 1),)


def test_a_crowd_of_believers_is_counted():
    assert said(beats(dealt(vote("b-bbbb"), players=6))[0]) == "Signed Bob / 5 players believed it"


def test_six_long_bluffs_fit_in_twenty_seconds():
    value = dealt(vote("bcdefa", proposals=TEXTS), players=6)
    assert len(beats(value)) == 14 and 19 < seconds(value) <= 20


def test_a_class_sees_its_three_best_bluffs_and_only_those_who_gain():
    slips = [slip(author, votes) for author, votes in zip("abcde", (2, 5, 1, 4, 0), strict=True)]
    *bluffs, truth, scores = beats(kids(hands(*slips, slip("", 9, true=True), card=CARD), players=30))
    assert [said(beat) for beat in bluffs] == [
        "Signed Ana / 2 votes",
        "Signed Dan / 4 votes",
        "Signed Bob / 5 votes",
    ]
    assert (truth.answer, said(truth)) == ("Une lanterne.", "9 votes for the true answer")
    assert scores.scores == (("b", 0, 5), ("d", 0, 4), ("a", 0, 2), ("c", 0, 1))
    assert spell(scores.own["b"]) == "You score 5 points!"


def test_children_who_found_the_answer_are_named_if_all_were_noted():
    def truth(votes):
        return said(beats(kids(hands(slip("", votes, true=True), found=["a", "b"], card=CARD)))[0])

    assert (truth(2), truth(3)) == ("Ana and Bob found it", "3 votes for the true answer")


def test_each_of_maudit_s_moments_has_its_beat():
    *moments, scores = beats(maudit(found("b", 1, 1, hex="c", cursed=True)))
    assert [said(beat) for beat in moments] == [
        "Right on time! / Ana got it guessed at clue 1 / Bob found the word",
        "A free turn! / Ana keeps the box",
        "Mauvais sort! / Cléo loses 1 point / From Ana",
        "Malédiction! / Ana loses 4 points",
    ]
    assert scores.scores == (("a", 0, -3), ("b", 0, 1), ("c", 0, -1))
    assert said(beats(maudit(slow("b")))[0]) == "Mauvais sort! / Bob loses 1 point / Too slow!"


def test_a_second_curse_takes_everything_and_a_passed_one_frees_its_holder():
    first = found("b", 9, 9, cursed=True)
    again = beats(maudit(first, turn(giver="a", cursed=True)))[0]
    assert said(again) == (
        "Cursed again! / Ana is cursed again and falls from 5 to −4."
        " / Only the penalty remains: Malédiction −4."
    )
    assert said(beats(maudit(first, turn(cursed=True)))[0]).endswith(
        "Ana is rid of the Malédiction and gets 4 points back."
    )


def test_the_scores_open_in_the_order_that_the_scoreboard_had():
    scores = beats(maudit(found("c", 1, 3), found("a", 4, 4)))[-1].scores
    assert scores == (("c", 1, 1), ("a", 0, 4), ("b", 0, 4))


def test_an_ordinary_turn_has_no_show_unless_it_is_the_last():
    assert beats(maudit(found("b", 1, 3))) == ()
    (last,) = beats(maudit(turn(), turn(), found("b", 1, 3), laps=1))
    assert last.scores[1] == ("b", 0, 1) and not last.known
