import html
import re

import pytest
from werkzeug.datastructures import MultiDict

from bench.server import RELEASE
from gm.lists import make_card
from gm.play import seating
from gm.rules.model import Player
from tests.laptop import NAMES, hands, words

CLASS = [f"Élève {letter}{digit}" for letter in "abcd" for digit in range(6)]


def start(laptop, kind, **form):
    return laptop.start(kind, **form).get()["record"]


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
    assert names(start(laptop, "maudit", name=NAMES, first="Inès", laps="3")) == [
        "Inès",
        "Tom",
        "Léa",
        "Marc",
    ]


def test_the_layout_is_for_this_number_of_players(laptop):
    page = words(laptop.web.get(f"{laptop.create('dico', [*NAMES, 'Zoé']).page}/layout"))
    assert "Shuffle the 20 cards" in page and "5 columns of 4" in page
    assert (
        len(re.findall(r'class="d-card-', laptop.web.get(f"/games/{laptop.game_ids()[0]}/layout").text)) == 20
    )


@pytest.mark.parametrize(
    ("kind", "form", "cause"),
    [
        ("dico", {"name": ["Léa", "léa ", "Tom"]}, "have the same name"),
        ("dico", {"name": ["Léa", "Tom"]}, "3 to 12 players, not 2"),
        ("dico", {"name": ["Léa", "Tom", "x" * 200]}, "at most 40 characters"),
        ("dico", {"name": NAMES, "colour": ["red", "blue", "red"]}, "Léa and Inès have the same colour"),
        ("dico", {"name": ["N'Goné", "N’Goné", "Tom"]}, "have the same name"),
        ("kids", {"name": NAMES, "target": "-1"}, "Numbers start at 1"),
        ("kids", {"name": NAMES, "length": "other"}, "Give a number of cards"),
        ("kids", {"name": NAMES, "teams": "5"}, "A team has nobody"),
        ("kids", {"name": NAMES, "group": " "}, "Give the group a name"),
        ("kids", {"name": ["Léa"]}, "2 to 60 players, not 1"),
    ],
)
def test_a_refused_set_up_names_the_cause_and_keeps_what_was_typed(laptop, kind, form, cause):
    response = laptop.web.post(f"/new/{kind}", data=form)
    assert response.status_code == 422 and cause in words(response)
    assert all(name.strip() in html.unescape(response.text) for name in form["name"])
    assert laptop.game_ids() == []


def test_the_same_form_sent_twice_makes_one_game(laptop):
    start(laptop, "dico", name=NAMES, once="a")
    start(laptop, "dico", name=NAMES, once="a")
    assert len(laptop.game_ids()) == 1
    start(laptop, "dico", name=NAMES, once="b")
    assert len(laptop.game_ids()) == 2


def test_31_children_by_number_get_a_target_of_62_and_are_not_remembered(laptop):
    record = start(laptop, "kids", count="31")
    assert (names(record)[-1], record["options"]["target"]) == ("Child 31", 62)
    assert laptop.meneur.groups.get(None).members == ()


def fields(page):
    """What the form would send, as it is drawn."""
    form = re.sub(r'(?s)<template.*?</template>|<dialog id="import".*?</dialog>', "", page.text)
    sent = MultiDict()
    for tag in re.findall(r"(?s)<input[^>]*>|<select.*?</select>", form):
        name = re.search(r'name="([^"]*)"', tag)
        value = re.search(r'value="([^"]*)"[^>]* selected' if "<select" in tag else r'value="([^"]*)"', tag)
        if name and (" checked" in tag or not re.search('type="(radio|checkbox)"', tag)):
            sent.add(name[1], html.unescape(value[1]) if value else "")
    return sent


def redrawn(laptop, form):
    return fields(laptop.web.post("/new/kids", data=form, headers={"HX-Request": "true"}))


def test_a_class_is_asked_once_and_remembered(laptop):
    answers = {
        "cards": "built-in",
        "level": "young",
        "phones": "1",
        "length": "4",
        "teams": "5",
        "hands": "member",
    }
    laptop.start("kids", group="CM1 B", name=CLASS, absent="3", **answers)
    laptop.start("dico", name=NAMES)
    again = fields(laptop.web.get("/new/kids"))
    assert {name: again[name] for name in answers} == answers
    assert (again["group"], again.getlist("name"), again.getlist("absent")) == ("CM1 B", CLASS, [])
    game = laptop.start("kids", **again.to_dict(flat=False))
    record = game.get()["record"]
    assert record["options"] == {"target": 0, "max_rounds": 4, "truth_point": False, "hands": "member"}
    assert sorted(len(team["team_members"]) for team in record["players"]) == [4, 5, 5, 5, 5]
    assert names(record)[0] == "The Foxes" and "Find your team" in laptop.visitor().get(game.screen).text


def test_friends_come_back_with_their_colours_and_the_absent_stay_on_the_roster(laptop):
    laptop.start("dico", name=NAMES, colour=["pink", "teal", "red", "blue"], absent="1")
    again = fields(laptop.web.get("/new/dico"))
    assert again.getlist("name") == NAMES and again.getlist("absent") == ["0", "1", "2", "3"]
    assert again.getlist("colour") == ["pink", "teal", "red", "blue"]


def last_seats(page):
    return re.findall(r'(?s)data-last-seat="(\d+)">.*?<bdi>(.*?)</bdi>', page.text)


def test_players_sit_in_the_order_tapped_which_is_offered_again_for_any_game_that_they_fit(laptop):
    record = start(laptop, "dico", name=NAMES, seat=["3", "0", "1", "2"], absent="1")
    assert names(record) == ["Inès", "Tom", "Léa"]
    laptop.start("kids", name=NAMES, absent=["0", "1"])
    assert last_seats(laptop.web.get("/new/maudit")) == [("3", "Léa"), ("1", "Inès"), ("2", "Tom")]
    assert last_seats(laptop.web.get("/new/maudit?new")) == []


@pytest.mark.parametrize(("children", "players"), [(10, 10), (11, 3), (24, 5), (27, 6), (60, 8)])
def test_teams_are_proposed_for_a_class(laptop, children, players):
    form = fields(laptop.web.get("/new/kids"))
    form.setlist("name", [f"Élève {number}" for number in range(children)])
    assert len(start(laptop, "kids", **form.to_dict(flat=False))["players"]) == players


def test_the_duration_counts_the_slips_to_read(laptop):
    def six_cards(**form):
        page = laptop.web.post("/new/kids", data=form, headers={"HX-Request": "true"})
        return int(re.search(r"6 cards ≈ (\d+) min", words(page))[1])

    assert (six_cards(name=NAMES), six_cards(name=CLASS), six_cards(count="24")) == (35, 75, 75)
    assert (six_cards(name=CLASS, teams="6"), six_cards(name=CLASS, phones="1")) == (40, 50)


@pytest.mark.parametrize(
    ("length", "played"),
    [("10", (10, 0)), ("target", (None, 8)), ("other", (3, 5))],
)
def test_the_selected_length_is_played_whatever_numbers_were_saved(laptop, length, played):
    laptop.start("kids", name=NAMES, length="other", max_rounds="3", target="5")
    form = fields(laptop.web.get("/new/kids"))
    form["length"] = length
    options = start(laptop, "kids", **form.to_dict(flat=False))["options"]
    assert (options["max_rounds"], options["target"]) == played


def test_a_saved_house_rule_is_in_plain_view(laptop):
    assert 'id="house-rules" class="panel fold">' in laptop.web.get("/new/maudit").text
    laptop.start("maudit", name=NAMES, laps="3")
    assert 'id="house-rules" class="panel fold" open>' in laptop.web.get("/new/maudit").text


def test_set_up_says_that_finding_the_true_answer_scores_nothing_unless_ticked(laptop):
    assert "Finding the true answer scores nothing" in words(laptop.web.get("/new/kids"))
    assert not start(laptop, "kids", name=NAMES)["options"]["truth_point"]
    assert start(laptop, "kids", name=NAMES, truth_point="true")["options"]["truth_point"]


@pytest.mark.parametrize("kind", ["dico", "kids"])
@pytest.mark.parametrize("cards", ["", "built-in"])
@pytest.mark.parametrize("phones", ["", "1"])
def test_advice_follows_the_answers(laptop, kind, cards, phones):
    form = {"name": NAMES, "cards": cards, "level": "adult", "phones": phones}
    asked = laptop.web.post(f"/new/{kind}", data=form, headers={"HX-Request": "true"})
    needs = re.search(r"You will [^.]*", words(asked))[0]
    assert ("pencil" in needs, "phone" in needs, "box" in needs) == (not phones, bool(phones), not cards)
    ready = words(laptop.web.get(f"{laptop.start(kind, **form).page}/layout"))
    assert ("pencil" in ready, "scans the code" in ready) == (not phones, bool(phones))


def test_only_the_childrens_game_imports_a_class(laptop):
    offered = ["class list" in words(laptop.web.get(f"/new/{kind}")) for kind in ("dico", "kids", "maudit")]
    assert offered == [False, True, False]


def test_a_groups_first_game_of_a_kind_is_coached_and_its_rematch_is_not(laptop):
    def coached(game):
        return laptop.meneur.games.get(game.id).settings.coach

    abandoned, first = (laptop.start("kids", name=NAMES, group="CM1") for _ in range(2))
    assert coached(abandoned) and coached(first)
    first.act(hands(p1=8))
    assert not coached(laptop.game(laptop.web.post(f"{first.page}/rematch").location.split("/")[2]))
    assert not coached(laptop.start("kids", name=NAMES, group="cm1"))
    assert coached(laptop.start("dico", name=NAMES, group="CM1"))
    assert coached(laptop.start("kids", name=NAMES))


def test_home_offers_the_game_in_progress_and_the_last_one_to_play_again(laptop):
    played = laptop.create("kids", group="CM1", actions=[hands(p1=8)])
    begun = laptop.create("dico")
    home = laptop.web.get("/").text
    assert f'"{begun.page}"' in home and f'"{played.page}/rematch"' in home
    laptop.web.post(f"{played.page}/rematch")
    assert f"{played.page}/rematch" not in laptop.web.get("/").text


def test_teams_are_those_that_the_form_shows_and_follow_the_list(laptop):
    form = redrawn(laptop, {"name": CLASS, "teams": "6", "teams_seen": "1"})
    form.setlist("name", ["", *CLASS[1:], "Zoé"])
    form["absent"], form["team_of.2"] = "1", "5"
    shown = redrawn(laptop, form)
    teams = [team["team_members"] for team in start(laptop, "kids", **shown.to_dict(flat=False))["players"]]
    assert sorted(child for team in teams for child in team) == ["Zoé", *CLASS[2:]]
    assert all(CLASS[row] in teams[int(form[f"team_of.{row}"])] for row in range(2, 24))
    assert "Zoé" in teams[int(shown["team_of.24"])]


def test_teams_that_nobody_has_looked_at_stay_even_whoever_is_away(laptop):
    form = redrawn(laptop, {"name": CLASS, "teams": "6"})
    form.setlist("absent", [str(row) for row in range(24) if form[f"team_of.{row}"] == "0"])
    teams = start(laptop, "kids", **form.to_dict(flat=False))["players"]
    assert sorted(len(team["team_members"]) for team in teams) == [3, 3, 3, 3, 4, 4]


def test_namesakes_are_all_marked_at_once_and_the_teams_survive_the_fix(laptop):
    form = {"name": ["Léa", "Tom", "léa", "Max", "Tom", "Zoé"], "teams": "2"}
    refused = laptop.web.post("/new/kids", data=form)
    assert re.findall(r'value="(\w+)"[^>]*aria-invalid', refused.text) == ["Léa", "Tom", "léa", "Tom"]
    fixed = fields(refused)
    fixed.setlist("name", ["Léa A.", "Tom A.", "Léa B.", "Max", "Tom B.", "Zoé"])
    assert len(start(laptop, "kids", **fixed.to_dict(flat=False))["players"]) == 2


def test_the_rulebooks_target_counts_every_child_of_a_team(laptop):
    form = {"name": CLASS, "teams": "6", "length": "target"}
    assert start(laptop, "kids", **form, hands="member")["options"]["target"] == 48
    assert start(laptop, "kids", **form, hands="player")["options"]["target"] == 12


def test_play_with_this_list_opens_set_up_on_that_list(laptop):
    laptop.meneur.decks.create("sea", "Mer", [make_card("drisse", "Une corde.", "")])
    link = re.search(r'href="(/new/kids[^"]*)"', laptop.web.get("/decks/sea").text)[1]
    assert fields(laptop.web.get(html.unescape(link)))["cards"] == "sea"


def test_a_member_added_since_the_page_was_drawn_stays_and_one_deleted_on_it_goes(laptop):
    laptop.start("dico", name=NAMES)
    form = fields(laptop.web.get("/new/dico"))
    laptop.create("kids", ["Zoé", "Léa"])
    form.setlist("name", [*NAMES[:3], ""])
    del form["absent"]
    laptop.start("dico", **form.to_dict(flat=False))
    assert [member.name for member in laptop.meneur.groups.get(None).members] == [*NAMES[:3], "Zoé"]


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
    assert initials[:7] == ["Ma", "Mr", "3", "4", "2", "J", "A"]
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
    assert phone.web.get(f"{game.watch}/live/screen?poll&release={RELEASE}").json["go"] == rematch.screen
    assert "data-round" in phone.web.get(rematch.watch).text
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


def test_seats_do_not_follow_a_rematch_of_another_day(laptop):
    game = laptop.create("dico")
    game.do("phones", on=True)
    phone = game.phone("p2")
    game.act({"type": "end"})
    with laptop.meneur.games.database.writing() as sql:
        sql.execute("UPDATE games SET ended_at = ended_at - 86400")
        laptop.meneur.games.reload([game.id])
    rematch = laptop.game(laptop.web.post(f"{game.page}/rematch").location.split("/")[2])
    assert "data-round" not in phone.web.get(rematch.watch).text
    assert rematch.phone().enter("seat", "p2").status_code == 200


def test_a_rematch_that_is_over_or_has_too_few_players_leads_to_set_up(laptop):
    end = {"type": "end"}
    played = laptop.create("kids", group="CM1", actions=[end])
    laptop.game(laptop.web.post(f"{played.page}/rematch").location.split("/")[2]).act(end)
    assert (
        laptop.web.post(f"{played.page}/rematch").location
        == f"/new/kids?group=CM1&after={played.id}&again={played.id}"
    )
    deserted = laptop.create("dico", NAMES[:3], actions=[{"type": "leave", "player": "p1"}, end])
    assert laptop.web.post(f"{deserted.page}/rematch").location == f"/new/dico?group=&after={deserted.id}"
