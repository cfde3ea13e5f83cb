"""Whatever a form holds: no server error, and nothing stored by a refusal."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzzing import seeded
from tests.laptop import FULL_MOVES, Laptop

fuzzed = seeded(60)

LIKELY = ["", "1", "2", "-1", "9", "p1", "p2", "p9", "1,1", "9,9", "word", "pink", "²", "9" * 40, "\0", "<b>"]
STEPS = ["between", "card", "read", "count", "write", "vote", "of.p1", "truth", "follow"]
values = st.sampled_from(LIKELY + STEPS) | st.text(max_size=50)

PER_PLAYER = [
    "vote",
    "twin",
    "text",
    "found",
    "wrote",
    "number.of",
    "approved",
    "aside",
    "hands.of",
    "finder",
    "guessed.1",
]
SINGLE = (
    "step phase card holder failed at typing open answer counted later_cards hands.truth card.face "
    "card.colour card.word nobody required found_at hex cursed giver counter clue.1 player points note"
    " name colour id members"
)
drafts = st.dictionaries(
    st.sampled_from([*SINGLE.split(), *(f"{field}.p{n}" for field in PER_PLAYER for n in (1, 2, 9))]),
    values,
    max_size=12,
)

TRIO = {"name": ["Léa", "Marc", "Inès"]}
# For each form: values that it takes, and the fields to spoil.
FORMS = {
    "/new/dico": (TRIO, "name colour absent group member seat tiebreak cards level phones once"),
    "/new/kids": (TRIO, "name count teams teams_seen teams_drawn team.0 team_of.0 hands length target cards"),
    "/new/maudit": (TRIO, "name first laps curse_cancels_turn"),
    "{dico}/players": ({"name.1": "Zoé"}, "name.1 was.name.1 colour.1 members.1 name.9"),
    "{dico}/phones": ({"on": "1"}, "on"),
    "/decks/own": ({"name": "Mer", "version": "1"}, "name version"),
    "/decks/own/cards": (
        {"version": "1", "word": "falot", "definition": "Une lanterne."},
        "version word definition kind delete another",
    ),
    "/people/one?name=Tom": ({"new": "Tim"}, "new"),
}
# These change nothing, or need a file: other tests show that they take a good request.
SPOILT_ONLY = {
    "{dico}/share": "address",
    "{dico}/tv": "code",
    "{maudit}/clue": "clue earlier secret",
    "/decks": "name text save once",
    "/decks/class-list": "text source read keep-0 role-0-0",
    "/data/import": "record",
    "/data/restore": "backup",
}


def harmless(laptop: Laptop, send):
    before = laptop.dump()
    status = send().status_code
    assert status < 500
    assert status < 400 or laptop.dump() == before


@pytest.mark.parametrize("path", [*FORMS, *SPOILT_ONLY])
def test_any_form(laptop, path):
    address = path.format(**{kind: laptop.create(kind).page for kind in ("dico", "maudit")})
    laptop.meneur.decks.create("own", "Own", [])
    good, names = FORMS.get(path) or ({}, SPOILT_ONLY[path])
    if good:
        before = laptop.dump()
        assert laptop.web.post(address, data=good).status_code == 303 and laptop.dump() != before

    @fuzzed
    @given(st.dictionaries(st.sampled_from(names.split()), st.lists(values, min_size=1, max_size=4)))
    def check(spoilt):
        harmless(laptop, lambda: laptop.web.post(address, data={**good, **spoilt}))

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


def test_any_command_query_or_entry(laptop):
    game = laptop.create("kids")
    game.do("phones", on=True)
    phone = game.phone("p1")
    verbs = "tap confirm undo redo restart discard draw suggest start_timer extend_timer free rotate dance"
    scopes = st.just(game.scope) | st.from_regex(r"(add|replace|insert|remove)\.(round|end|x)(\.\d){0,3}")

    @fuzzed
    @given(st.sampled_from(verbs.split()), scopes, values, st.sampled_from(["seat", "text", "vote", "x"]))
    def check(verb, scope, value, field):
        harmless(laptop, lambda: game.order(verb, scope, name=value, player=value, card=value))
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
