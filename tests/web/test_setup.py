import re

import pytest

from gm.play import seating
from gm.rules.model import Player
from tests.laptop import NAMES, hands, words

CLASS = [f"Élève {letter}{digit}" for letter in "abcd" for digit in range(6)]


def start(laptop, kind, **form):
    response = laptop.web.post(f"/new/{kind}", data=form)
    assert response.status_code == 303, words(response)
    return laptop.game(response.location.split("/")[2]).get()["record"]


def names(record):
    return [player["name"] for player in record["players"]]


def test_set_up_takes_names_colours_and_house_rules_and_skips_blank_rows(laptop):
    record = start(
        laptop,
        "dico",
        name=[" Léa ", "", "Marc", "Inès"],
        colour=["pink", "red", "blue", "teal"],
        tiebreak="votes",
    )
    assert [(p["name"], p["pawn_colour"]) for p in record["players"]] == [
        ("Léa", "pink"),
        ("Marc", "blue"),
        ("Inès", "teal"),
    ]
    assert record["options"] == {"identical_votes": "own", "tiebreak": "votes"}


def test_the_dreamer_is_seated_first_and_the_others_keep_their_order(laptop):
    assert names(start(laptop, "maudit", name=NAMES, first="2", laps="3")) == ["Inès", "Tom", "Léa", "Marc"]


def test_the_layout_is_for_this_number_of_players(laptop):
    page = words(laptop.web.get(f"{laptop.create('dico', [*NAMES, 'Zoé']).page}/layout"))
    assert "Shuffle the 20 cards" in page and "5 columns of 4" in page


@pytest.mark.parametrize(
    ("kind", "form", "cause"),
    [
        ("dico", {"name": ["Léa", "léa ", "Tom"]}, "“Léa” and “léa” are the same name"),
        ("dico", {"name": ["Léa", "Tom"]}, "3 to 12 players, not 2"),
        ("dico", {"name": ["Léa", "Tom", "x" * 200]}, "at most 40 characters"),
        ("kids", {"names": "Léa, Tom", "target": "0"}, "needs a number of cards"),
        ("kids", {"names": "Léa, Tom", "team": ["A", "B"], "members": ["Léa", ""]}, "in no team: Tom"),
        ("kids", {"names": "Léa, Tom", "team": ["A", "B"], "members": ["Léa, Tom", "Léa"]}, "twice"),
        ("kids", {"names": "Léa"}, "2 to 60 players, not 1"),
    ],
)
def test_a_refused_set_up_names_the_cause_and_keeps_what_was_typed(laptop, kind, form, cause):
    response = laptop.web.post(f"/new/{kind}", data=form)
    assert response.status_code == 422 and cause in words(response)
    assert all(name in response.text for name in form.get("name") or [form["names"]])
    assert laptop.game_ids() == []


def test_the_same_form_sent_twice_makes_one_game(laptop):
    start(laptop, "dico", name=NAMES, once="a")
    start(laptop, "dico", name=NAMES, once="a")
    assert len(laptop.game_ids()) == 1
    start(laptop, "dico", name=NAMES, once="b")
    assert len(laptop.game_ids()) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Léa\r\nMarc\r\n\r\nAnne Lise",
        "Léa, Marc,Anne  Lise,",
        "1. Léa\n2) Marc\n- Anne\tLise",
        "Léa; Marc\nAnne Lise",
    ],
)
def test_a_class_list_is_read_as_people_paste_it(laptop, text):
    assert names(start(laptop, "kids", names=text)) == ["Léa", "Marc", "Anne Lise"]


def test_31_children_by_number_get_a_target_of_62_and_are_not_remembered(laptop):
    record = start(laptop, "kids", count="31")
    assert (names(record)[-1], record["options"]["target"]) == ("Child 31", 62)
    assert laptop.meneur.history.names() == []


def test_a_large_group_is_shown_the_target_and_three_ways_to_be_quicker(laptop):
    advice = words(laptop.web.post("/new/kids/class", data={"count": "24"}))
    assert all(part in advice for part in ("target is 48", "in 6 teams", "to 15 points", "5 cards"))
    assert "hours" not in laptop.web.post("/new/kids/class", data={"count": "4"}).text


def test_random_teams_are_even_and_hold_every_child_once(laptop):
    listed = "\n".join(CLASS)
    drawn = laptop.web.post("/new/kids/class?draw", data={"names": listed, "team_count": "5"}).text
    members = re.findall(r">([^<]*)</textarea>", drawn)
    record = start(laptop, "kids", names=listed, team=list("ABCDE"), members=members)
    teams = [player["team_members"] for player in record["players"]]
    assert sorted(map(len, teams)) == [4, 5, 5, 5, 5]
    assert sorted(child for team in teams for child in team) == CLASS
    assert "… (24)" in laptop.web.get("/new/kids").text


def test_set_up_offers_regulars_and_each_recent_group_once(laptop):
    laptop.create("dico")
    laptop.create("maudit", NAMES[::-1])
    laptop.create("kids", CLASS)
    page = laptop.web.get("/new/dico").text
    assert (page.count("data-group"), page.count("data-regular")) == (1, 4)
    assert laptop.web.get("/new/kids").text.count("data-group") == 2


def test_initials_differ_for_everyone():
    given = [
        "Marc",
        "Marie",
        "Ma",
        "🐺",
        "Équipe 2",
        "Jean Paul",
        "A",
        *(f"L{'é' * n}a" for n in range(1, 30)),
    ]
    initials = list(seating.initials([Player(str(n), name) for n, name in enumerate(given)]).values())
    assert initials[:7] == ["Ma", "Mr", "3", "4", "2", "JP", "A"]
    assert len(set(initials)) == len(given)


def test_a_rematch_keeps_players_and_options_and_takes_the_screens_along(laptop):
    game = laptop.create("kids", options={"target": 2}, actions=[{"type": "leave", "player": "p4"}])
    game.do("phones", on=True)
    phone = game.phone("p2")
    assert laptop.web.post(f"{game.page}/rematch").status_code == 422
    game.act(hands(p1=2))
    first, second = (laptop.web.post(f"{game.page}/rematch").location for _ in range(2))
    rematch = laptop.game(first.split("/")[2])
    record = rematch.get()["record"]
    assert first == second
    assert (names(record), record["options"]["target"], record["actions"]) == (NAMES[:3], 2, [])
    assert phone.web.get(game.watch).location == rematch.watch
    assert phone.web.get(f"{game.watch}/live/screen?poll").json["go"] == rematch.screen
    assert "Nothing to do for now" in phone.web.get(rematch.watch).text
    assert phone.web.get(f"{game.watch}/recap").status_code == 200


def test_a_link_does_not_follow_a_rematch_of_another_day_or_a_deleted_one(laptop):
    old, recent = (laptop.create("kids", actions=[hands(p1=8)]) for _ in range(2))
    with laptop.meneur.games.database.writing() as sql:
        sql.execute("UPDATE games SET ended_at = ended_at - 86400 WHERE id = ?", (old.id,))
    laptop.restart()
    laptop.web.post(f"{old.page}/rematch")
    old.do("undo")
    old.do("redo")
    rematch = laptop.web.post(f"{recent.page}/rematch").location.split("/")[2]
    laptop.web.post(f"/games/{rematch}/delete")
    assert [laptop.visitor().get(game.watch).status_code for game in (old, recent)] == [200, 200]
    assert laptop.web.post(f"{recent.page}/rematch").status_code == 303
