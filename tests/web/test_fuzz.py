"""Whatever a form holds: no server error, and nothing stored by a refusal."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.laptop import FULL_MOVES, Laptop

fuzzed = settings(
    derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)

LIKELY = ["", "1", "2", "-1", "9", "p1", "p2", "p9", "1,1", "9,9", "word", "pink", "²", "9" * 40, "\0", "<b>"]
STEPS = ["quick", "card", "slips", "read", "count", "truth", "authors", "write", "vote"]
values = st.sampled_from(LIKELY + STEPS) | st.text(max_size=50)

PER_PLAYER = ["vote", "twin", "text", "found", "wrote", "in", "aside", "hands.of", "finder", "guessed.1"]
SINGLE = (
    "step phase card holder failed at tv open answer counted deck hands.truth card.face card.colour "
    "card.word nobody required found_at hex cursed giver counter clue.1 player points note name colour"
    " id members"
)
drafts = st.dictionaries(
    st.sampled_from([*SINGLE.split(), *(f"{field}.p{n}" for field in PER_PLAYER for n in (1, 2, 9))]),
    values,
    max_size=12,
)

FORMS = {
    "/new/dico": "name colour first tiebreak once",
    "/new/kids": "names count team members target max_rounds truth_point",
    "/new/maudit": "name first laps curse_cancels_turn",
    "/new/kids/class": "names count team target",
    "/new/kids/class?draw": "names team members team_count",
    "{dico}/players": "version name.1 colour.1 name.9",
    "{dico}/cards/1/2": "version colour face word definition play",
    "{dico}/share": "address",
    "{maudit}/clue": "clue earlier secret",
    "/people/one?name=Tom": "new",
    "/decks": "name text save once",
    "/decks/own": "name version",
    "/decks/own/cards": "version word definition kind delete another",
    "/data/import": "record",
    "/data/restore": "backup",
}


def harmless(laptop: Laptop, send):
    before = laptop.dump()
    status = send().status_code
    assert status < 500
    assert status < 400 or laptop.dump() == before


@pytest.mark.parametrize("path", FORMS)
def test_any_form(laptop, path):
    pages = {kind: laptop.create(kind).page for kind in ("dico", "maudit")}
    laptop.meneur.decks.create("own", "Own", [])

    @fuzzed
    @given(st.dictionaries(st.sampled_from(FORMS[path].split()), st.lists(values, min_size=1, max_size=4)))
    def check(form):
        harmless(laptop, lambda: laptop.web.post(path.format(**pages), data=form))

    check()


@pytest.mark.parametrize("kind", FULL_MOVES)
def test_any_draft_can_be_shown_to_everyone_and_then_confirmed_or_refused(laptop, kind):
    @fuzzed
    @given(drafts, st.sampled_from(["live", "live", "replace", "place", "join", "adjust"]), st.booleans())
    def check(fields, which, phones):
        game = laptop.create(kind, actions=[FULL_MOVES[kind]])
        game.do("phones", on=phones)
        phone = game.phone()
        phone.enter("seat", "p1")
        scope = {"live": game.scope, "replace": game.editor("replace", 1)}.get(which, f"add.{which}")
        assert game.order("tap", scope, fields=fields).status_code < 500
        assert "<html" in phone.html and game.public_bytes()
        harmless(laptop, lambda: game.order("confirm", scope))
        laptop.meneur.history.delete(game.id)

    check()


def test_any_order_query_or_entry(laptop):
    game = laptop.create("kids")
    game.do("phones", on=True)
    phone = game.phone("p1")
    verbs = "tap confirm undo redo restart discard deal timer longer shorter sound turn free dance"
    scopes = st.just(game.scope) | st.from_regex(r"(add|replace|insert|remove)\.(round|end|x)(\.\d){0,3}")

    @fuzzed
    @given(st.sampled_from(verbs.split()), scopes, values, st.sampled_from(["seat", "text", "vote", "x"]))
    def check(verb, scope, value, field):
        harmless(laptop, lambda: game.order(verb, scope, value=value))
        harmless(laptop, lambda: phone.enter(field, value))
        query = dict.fromkeys(["page", "kind", "player", "name", "lang", "games", "changed", "known"], value)
        for page in (
            "/history",
            "/statistics",
            "/people",
            "/data",
            "/decks/built-in",
            f"{game.page}/journal",
        ):
            assert laptop.web.get(page, query_string=query).status_code == 200

    check()
