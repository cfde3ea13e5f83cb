"""A dictionary game that is mended equals the one entered rightly, texts included."""

from hypothesis import assume, given
from hypothesis import strategies as st

from gm.play.corrections import Edit, edited, with_card_changes, with_cards_after
from gm.play.record import read_action
from gm.play.timeline import Change
from tests.rules.build import dico, exported, play
from tests.rules.test_properties import rounds, seeded

WORDS = st.fixed_dictionaries(
    {"face": st.sampled_from(["word", "definition"]), "word": st.text("abc", min_size=1, max_size=3)},
    optional={"definition": st.just("un dos"), "colour": st.sampled_from(["pink", "blue"])},
)
# A round, and what the referee typed of its card.
ENTRY = st.tuples(rounds("abcde"), st.none() | WORDS)


def entered(entries):
    """Returns the game in which each round's words were typed on the card that Meneur then showed."""
    bare = play(dico(*(action for action, _ in entries), players=5))
    assume(not bare.uncounted)
    squares = [step.action.card for step in bare.steps]
    cards = [{"at": at, **words} for at, (_, words) in zip(squares, entries, strict=True) if words]
    return play({**exported(bare), "cards": sorted(cards, key=lambda card: card["at"])})


@seeded(60)
@given(
    st.lists(ENTRY, min_size=1, max_size=4),
    ENTRY,
    st.sampled_from(["insert", "replace", "remove"]),
    st.data(),
)
def test_a_mended_game_equals_the_one_entered_rightly_and_an_undo_gives_the_other_back(
    right, slip, mode, data
):
    index = data.draw(st.integers(0, len(right) - 1))
    assume(mode != "insert" or index < len(right) - 1)
    before, (action, words), after = right[:index], right[index], right[index + 1 :]
    mistake = {"insert": [], "replace": [(slip[0], words)], "remove": [slip, right[index]]}[mode]
    wrong = entered([*before, *mistake, *after])

    retyped = {"noted": words} if mode == "insert" and words else {}
    new = None if mode == "remove" else read_action(wrong.record.game_type, {**action, **retyped})
    mended = edited(wrong, Edit(mode, index + 1, new, "follow"))
    assert exported(mended) == exported(entered(right))

    change = with_card_changes(Change(2, "correct"), wrong, mended)
    undone = with_cards_after(mended, mended.with_actions(wrong.record.actions), change, undone=True)
    assert exported(undone) == exported(wrong)
