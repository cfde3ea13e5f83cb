"""The podium and the awards."""

import re

from hypothesis import given
from hypothesis import strategies as st

from gm.i18n.phrases import spell
from gm.play.finish import finish_of
from gm.play.seating import seats_of
from tests.fuzzing import seeded
from tests.rules.build import END, dico, found, hands, kids, leave, maudit, play, seats, slip, turn, vote

SEVEN = [seat["id"] for seat in seats(7)]


def finish(record):
    played = play(record)
    return finish_of(played, played.report(), seats_of(played.position.table.players))


def awards(record):
    return {award.player: spell(award.phrase) for award in finish(record).awards}


def votes(*counts):
    return hands(*(slip([player], count) for player, count in zip(SEVEN, counts, strict=False)))


def place(cards, child):
    scores = [sum(card[other] for card in cards) for other in range(7)]
    return sum(score > scores[child] for score in scores)


def is_true(text, child, cards, truths):
    """Checks an award against the votes on each card, and against who wrote its true answer."""
    bluffs = [
        [0 if author == n else card[n] for card, author in zip(cards, truths, strict=True)] for n in range(7)
    ]
    figure = int(match[0]) if (match := re.search(r"\d+", text)) else None
    if text.startswith("Card"):
        drawn = [own[figure - 1] for own in bluffs]
        alone_ahead = drawn[child] > sorted(drawn)[-2]
        return alone_ahead if text.endswith("the best bluff") else drawn[child] > 0
    opening = next((card for card in cards if any(card)), [0] * 7)
    climbs = [max(place(cards[: n + 1], c) - place(cards, c) for n in range(len(cards))) for c in range(7)]
    claims = {
        "The biggest bluff": figure == max(bluffs[child]) == max(map(max, bluffs)),
        "Best bluffer": figure == sum(bluffs[child]) == max(map(sum, bluffs)),
        "Wrote the true answer": child in truths,
        "The best comeback": 0 < climbs[child] == max(climbs),
        "Scored every time": all(card[child] for card in cards),
        "First to score": opening[child] == sum(opening) > 0,
    }
    return figure != 0 and next(holds for start, holds in claims.items() if text.startswith(start))


CARD = st.tuples(st.lists(st.integers(0, 3), min_size=7, max_size=7), st.none() | st.integers(0, 6))


@seeded(200)
@given(st.lists(CARD, min_size=1, max_size=6))
def test_in_a_party_of_seven_every_child_who_drew_a_vote_has_one_true_award(played):
    cards, truths = zip(*played, strict=True)
    rounds = [
        hands(*(slip([p], card[n], true=n == author) for n, p in enumerate(SEVEN))) for card, author in played
    ]
    ended = finish(kids(*rounds, END, players=7, target=999))
    winners = [award.player for award in ended.awards]
    assert len(set(winners)) == len(winners)
    assert {p for n, p in enumerate(SEVEN) if any(card[n] for card in cards)} <= set(winners)
    for award in ended.awards:
        assert is_true(spell(award.phrase), SEVEN.index(award.player), cards, truths), award
    on_podium = [player in {s.id for step in ended.podium.values() for s in step} for player in winners]
    assert on_podium == sorted(on_podium)


def test_a_shared_title_goes_to_whoever_is_off_the_podium():
    record = kids(votes(4, 3, 2, 4), votes(4, 4, 3), END, players=5, target=99)
    assert [seat.id for seat in finish(record).podium[3]] == ["c"]
    assert awards(record)["d"] == "The biggest bluff: 4 votes (tied)"
    assert awards(record)["a"] == "Best bluffer: 8 votes" and "e" not in awards(record)


def test_nobody_is_the_best_when_all_are_tied():
    assert set(awards(kids(votes(1, 1, 1), END)).values()) == {"Card 1: a bluff that worked"}


def test_a_title_is_not_passed_on_when_its_holder_leaves_and_leaving_is_no_comeback():
    record = kids(votes(5, 1, 0), leave("a"), hands(), END, target=99)
    assert awards(record) == {"b": "Card 1: a bluff that worked"}


def test_the_dictionary_game_rewards_bluffs_and_finds_but_not_having_the_card():
    record = dico(vote("bcbc", holder="b", correct=["b"]), END, players=4)
    assert awards(record) == {"c": "The biggest bluff: 2 votes", "a": "Sharpest eye: 1 true answer (tied)"}


def test_maudit_has_its_own_awards():
    record = maudit(found("b", 2, 2), found("c", 1, 3), turn(), turn(cursed=True), END, players=4)
    assert awards(record) == {
        "d": "Braved the Malédiction",
        "a": "Best clue-giver: 1 word right on time",
        "b": "Best guesser: 1 word (tied)",
        "c": "Found a word from a single clue",
    }


def test_a_game_stopped_before_any_round_has_no_winner_but_keeps_its_report():
    for record in (dico(END), kids(END), maudit(END)):
        ended = finish(record)
        assert not (ended.winners or ended.podium or ended.others or ended.awards)
        assert play(record).report()["winners"] == ["a", "b", "c"]
