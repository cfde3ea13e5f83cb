import json
import re

import pytest

from gm.service import clock
from tests.laptop import FULL_MOVES, NAMES, ROUND, VOTES, hands, words


def test_the_preview_explains_each_move_and_the_sentences_stay_after_confirming(laptop):
    game = laptop.create("dico")
    game.tap({**VOTES, "holder": "p2"})
    assert "Inès voted for the true answer, got 2 votes" in game.text()
    sentences = ["Inès spotted the true answer and received 2 votes.", "Marc had the card"]
    why = words(game.tap({"panel": "why"})["html"])
    assert all(sentence in why for sentence in sentences)
    assert game.actions == []
    game.do("confirm")
    assert game.actions == [{**ROUND, "card": [1, 1]}]
    for screen in (words(game.tap({"panel": "last"})["html"]), words(game.phone().html)):
        assert all(sentence in screen for sentence in sentences) and "got 2 votes" not in screen


def test_a_draft_survives_a_restart_and_does_not_raise_the_version(laptop):
    game = laptop.create("dico")
    game.tap(VOTES)
    game.do("start_timer", name="vote")
    laptop.restart()
    assert game.get()["version"] == 1
    game.do("confirm")
    assert game.actions[0]["votes"] == ROUND["votes"]


def test_confirming_with_three_votes_of_four_names_the_missing_voter(laptop):
    game = laptop.create("dico")
    game.tap({**VOTES, "vote.p3": ""})
    response = game.order("confirm")
    assert (response.status_code, response.json["error"]["message"]) == (422, "Inès has not voted.")
    assert sum(name.startswith("vote.") and bool(vote) for name, vote in game.state()["fields"].items()) == 3


def test_a_confirmation_sent_twice_scores_once(laptop):
    game = laptop.create("kids")
    game.tap({"hands.of.p1": "2"})
    scope = game.scope
    for _ in range(2):
        game.do("confirm", scope, sender="a", number=2)
    assert game.scores == [2, 0, 0, 0]


@pytest.mark.parametrize(
    "fields", [{"seed": "0"}, {"phone.vote.p1": "p2"}, {"text.p1": "x" * 1001}, {"x" * 300: "1"}]
)
def test_a_tap_past_the_limits_stores_nothing(laptop, fields):
    game = laptop.create("dico")
    before = laptop.dump()
    assert game.order("tap", fields=fields).status_code == 422
    assert laptop.dump() == before


def test_an_illegal_vote_does_not_count_and_an_abstention_does(laptop):
    game = laptop.create("dico")
    game.tap({"twin.p2": "p1", **VOTES})
    assert game.refusal("confirm") == "Léa has not voted."
    game.tap({"vote.p1": "p1"})
    game.do("confirm")
    assert (game.actions[0]["votes"]["p1"], game.actions[0]["same"]) == (None, [["p1", "p2"]])


def test_a_round_can_be_finished_after_a_player_with_a_vote_leaves(laptop):
    game = laptop.create("dico")
    game.tap({**VOTES, "vote.p1": "p4"})
    game.tap({"player": "p4"}, "add.leave")
    game.do("confirm", "add.leave")
    assert game.refusal("confirm") == "Léa has not voted."
    game.tap({"vote.p1": "p3"})
    game.do("confirm")
    assert game.actions[1]["votes"] == {"p1": "p3", "p2": "p3", "p3": "p2"}


def test_all_identical_proposals_offer_no_votes_or_a_swapped_card(laptop):
    game = laptop.create("dico", cards=[{"at": [1, 1], "face": "word", "word": "Falot"}])
    game.tap({f"twin.p{n}": "p1" for n in (2, 3, 4)})
    assert "Go on with no votes" in game.text() and "Swap the real card" in game.text()
    game.do("swap_card")
    assert "Go on with no votes" not in game.text() and "cards" not in game.get()["record"]


def test_the_swap_button_forgets_the_card_in_play_among_those_described(laptop):
    game = laptop.create("dico", cards=[{"at": [2, 2], "word": "Falot"}, {"at": [1, 1], "word": "Troche"}])
    game.tap({f"twin.p{n}": "p1" for n in (2, 3, 4)})
    game.do("swap_card")
    assert game.get()["record"]["cards"] == [{"at": [2, 2], "word": "Falot"}]


@pytest.mark.parametrize("kind", FULL_MOVES)
def test_undo_reopens_a_move_as_the_draft_with_nothing_lost(laptop, kind):
    game = laptop.create(kind, actions=[FULL_MOVES[kind]])
    game.do("undo")
    game.do("confirm")
    assert game.actions == [FULL_MOVES[kind]]


@pytest.mark.parametrize("kind", FULL_MOVES)
def test_a_correction_that_touches_nothing_loses_nothing(laptop, kind):
    game = laptop.create(kind, actions=[FULL_MOVES[kind]])
    assert "Nothing changes on the table." in game.text(game.editor("replace", 1))
    game.do("confirm", game.editor("replace", 1))
    assert game.actions == [FULL_MOVES[kind]]


def test_undo_then_redo_brings_back_the_half_entered_round(laptop):
    game = laptop.create("kids", actions=[hands(p1=1)])
    game.tap({"hands.of.p2": "3"})
    game.do("undo")
    assert "1 of 4" in game.text()
    game.do("redo")
    assert "3 of 4" in game.text()


def test_a_correction_shows_what_changes_and_leaves_the_current_round_alone(laptop):
    game = laptop.create("kids", actions=[hands(p1=1), hands(p2=2)])
    game.tap({"hands.of.p4": "3"})
    scope = game.editor("replace", 1)
    game.tap({"hands.of.p1": "8"}, scope)
    preview = game.text(scope)
    assert "Léa: 8 points instead of 1 point." in preview
    assert "the win goes to Léa" in preview and "Action 2 follows the end" in preview
    game.do("confirm", scope)
    assert game.view(scope)["go"] == game.page
    game.do("undo")
    assert "3 of 4" in game.text() and game.scores == [1, 2, 0, 0]


def test_a_past_vote_cannot_be_corrected_into_a_vote_for_oneself(laptop):
    game = laptop.create("dico", actions=[ROUND])
    selfish = {**ROUND, "votes": {**ROUND["votes"], "p1": "p1"}}
    assert game.send("actions/1", "PUT", action=selfish).json["error"]["code"] == "self_vote"


def test_a_forgotten_round_is_inserted_and_the_next_takes_the_card_now_due(laptop):
    game = laptop.create("dico", actions=[ROUND])
    scope = game.editor("insert", 1)
    game.tap(VOTES, scope)
    assert "Say which cards" in game.refusal("confirm", scope)
    game.tap({"later_cards": "follow"}, scope)
    assert "Round 2 now plays the card that was under the pawn of" in game.text(scope)
    game.do("confirm", scope)
    assert [action["card"] for action in game.actions] == [[1, 1], [3, 1]]
    game.tap({"later_cards": "follow"}, game.editor("remove", 1))
    game.do("confirm", game.editor("remove", 1))
    assert game.actions == [{**ROUND, "card": [1, 1]}]


def test_removing_an_arrival_that_later_scored_is_refused_by_name(laptop):
    game = laptop.create("kids", actions=[{"type": "join", "player": {"id": "z", "name": "Zoé"}}, hands(z=1)])
    message = game.refusal("confirm", game.editor("remove", 1))
    assert message == "Action 2 would become impossible. Zoé is not in this game."


@pytest.mark.parametrize(
    ("kind", "tag", "fields", "sentence"),
    [
        ("dico", "place", {"player": "p1", "at": "2,3", "note": "bumped"}, "column 2, row 3. Note: bumped"),
        ("kids", "adjust", {"player": "p1", "points": "-2"}, "Léa loses 2 points"),
        ("kids", "join", {"name": "Zoé", "colour": "pink"}, "Zoé joins the game"),
        ("maudit", "slow", {"player": "p2"}, "Marc takes a Mauvais sort"),
        ("maudit", "leave", {"player": "p1"}, "Léa leaves the game."),
    ],
)
def test_each_mending_action_is_previewed_confirmed_and_journalled(laptop, kind, tag, fields, sentence):
    game = laptop.create(kind)
    game.tap(fields, f"add.{tag}")
    assert sentence in game.text(f"add.{tag}")
    game.do("confirm", f"add.{tag}")
    assert sentence in words(laptop.web.get(f"{game.page}/journal"))
    assert sentence in game.text(game.editor("replace", 1))


def test_the_journal_lists_what_was_entered(laptop):
    game = laptop.create("dico", cards=[{"at": [2, 2], "word": "Falot"}], actions=[FULL_MOVES["dico"]])
    journal = words(laptop.web.get(f"{game.page}/journal"))
    parts = ["Falot", "Léa voted for Marc.", "un oiseau", "Identical proposals: Léa and Tom"]
    assert all(part in journal for part in [*parts, "Played out of order"])


def test_a_rename_reaches_the_pawn_the_votes_and_the_journal(laptop):
    game = laptop.create("dico", ["Pual", *NAMES[1:]], actions=[ROUND, ROUND])
    game.tap({"vote.p2": "p1"})
    laptop.web.post(f"{game.page}/players", data={"version": 3, "name.1": "Paul", "colour.1": "teal"})
    pages = game.view()["html"] + laptop.web.get(f"{game.page}/journal").text + game.phone().html
    assert (
        "Pual" not in pages
        and "Paul voted for Marc" in pages
        and 'c-teal" role="img" aria-label="Paul"' in pages
    )
    assert game.state()["fields"]["vote.p2"] == "p1"
    assert game.get()["version"] == 4


@pytest.mark.parametrize(
    ("form", "status"), [({"name.1": "marc"}, 422), ({"name.1": "Zoé", "was.name.1": "Lea"}, 409)]
)
def test_a_refused_rename_keeps_what_was_typed(laptop, form, status):
    game = laptop.create("dico")
    response = laptop.web.post(f"{game.page}/players", data={"version": 1, **form})
    assert response.status_code == status and f'value="{form["name.1"]}"' in response.text
    assert game.get()["version"] == 1


def test_a_late_child_joins_a_team(laptop):
    teams = [
        {"id": "a", "name": "A", "team_members": ["Léa"]},
        {"id": "b", "name": "B", "team_members": ["Max"]},
    ]
    game = laptop.create("kids", players=teams)
    laptop.web.post(f"{game.page}/players", data={"version": 1, "members.1": "Léa, Zoé", "members.2": "Max"})
    assert [team["team_members"] for team in game.get()["record"]["players"]] == [["Léa", "Zoé"], ["Max"]]
    assert game.id in laptop.web.get("/history?player=Zoé").text


def test_turning_the_board_turns_its_squares_and_the_arrows(laptop):
    game = laptop.create("dico", actions=[ROUND])
    html = game.do("rotate")["html"]
    assert re.findall(r'aria-label="column (\d), row (\d)', html)[:2] == [("1", "1"), ("1", "2")]
    journal = laptop.web.get(f"{game.page}/journal").text
    assert 'aria-label="1 to the right, 2 down"' in html and "→1 ↓2" in journal
    for screen in (game.tap({"panel": "last"})["html"], game.phone().html, journal):
        assert "Pawn one to the right, down two." in screen


def test_a_timer_pauses_resumes_and_never_scores(laptop, monkeypatch):
    game, now = laptop.create("dico"), [1000.0]
    monkeypatch.setattr(clock, "now", lambda: now[0])

    def after(seconds, verb, **details):
        now[0] += seconds
        game.do(verb, **details)
        timer = json.loads(re.search("data-timer='([^']*)'", game.phone().html)[1])
        return timer["ends"], timer["left"]

    game.do("lengthen_timer", name="write", longer=False)
    assert after(0, "start_timer", name="write") == (1150, 0)
    assert after(80, "run_timer", running=False, at=1_050_000) == (None, 100)
    assert after(470, "run_timer", running=True) == (1650, 0)
    assert after(900, "extend_timer") == (2480, 0)
    assert game.get()["version"] == 1
    game.act(ROUND)
    assert "data-timer" not in game.phone().html


def test_the_clues_and_guesses_noted_with_the_counter_are_recorded(laptop):
    game = laptop.create("maudit", [*NAMES, "Zoé"])
    game.tap({"counter": "2", "guessed.2.p2": "1", "guessed.2.p3": "1", "clue.1": "poil", "guess.1": "chien"})
    game.tap({"finder.p4": "1", "required": "3"})
    game.do("confirm")
    turn = game.actions[0]
    assert (turn["found_at"], turn["clues"], turn["guesses_by_clue"]) == (2, ["poil"], ["chien"])


@pytest.mark.parametrize(
    ("form", "verdict"),
    [
        ({"clue": "chevaux", "earlier": "crin, cheval"}, "same family as “ cheval ”"),
        ({"clue": "jardinier", "secret": "jardin"}, "same family as the secret word."),
        ({"clue": "chevaux", "earlier": "chevalier"}, "shared stem: cheval )"),
        ({"clue": "petit chat"}, "more than one word"),
        ({"clue": "souris", "secret": "chat", "earlier": "poil"}, "Nothing to report"),
    ],
)
def test_a_clue_check_gives_a_hint_and_stores_nothing(laptop, form, verdict):
    game = laptop.create("maudit")
    before = laptop.dump()
    response = laptop.web.post(f"{game.page}/clue", data=form)
    assert verdict in words(response)
    assert "Translations and near-synonyms" in laptop.web.get(f"{game.page}/clue").text
    assert laptop.dump() == before and response.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("kind", "options", "count"),
    [
        ("dico", {"identical_votes": "pooled", "tiebreak": "votes"}, 2),
        ("kids", {"target": 3, "max_rounds": 4, "truth_point": True}, 3),
        ("maudit", {"laps": 1, "curse_cancels_turn": True}, 2),
    ],
)
def test_the_rules_page_marks_our_rulings_and_the_house_rules_in_force(laptop, kind, options, count):
    usual, changed = (
        laptop.visitor().get(f"{laptop.create(kind, options=o).watch}/rules").text for o in ({}, options)
    )
    assert ">our ruling<" in usual
    assert (usual.count(">house rule<"), changed.count(">house rule<")) == (0, count)
