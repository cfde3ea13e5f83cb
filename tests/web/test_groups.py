import re
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bench.server import record
from gm.service.groups import Group, Member
from gm.service.history import start_of
from tests.laptop import NAMES, Laptop, hands, words

RELEASED = Path(__file__).parents[1] / "formats" / "1" / "backup.zip"
END = {"type": "end"}


def roster(laptop, group):
    return [member.name for member in laptop.meneur.groups.get(group).members]


def won(laptop, names, **fields):
    """A finished game, ranked in the order of `names`."""
    votes = {f"p{seat}": len(names) - seat for seat in range(1, len(names) + 1)}
    return laptop.create("kids", names, actions=[hands(**votes), END], options={"target": 999}, **fields)


def raced(laptop, scores, *then, **fields):
    """A finished game for adults, with these scores by name. A stand-in who left lets two play it."""
    players = [{"id": name, "name": name} for name in scores] + [{"id": "x", "name": "X", "anonymous": True}]
    points = [{"type": "adjust", "player": name, "points": score} for name, score in scores.items() if score]
    actions = [{"type": "leave", "player": "x"}, {"type": "turn"}, *points, *then, END]
    return laptop.create("maudit", players=players, actions=actions, **fields)


def figures(laptop, query=""):
    rows = laptop.web.get(f"/api/statistics{query}").json
    return {(row["group"], row["name"]): (row["games"], row["wins"]) for row in rows}


def ranking(laptop, query=""):
    page = laptop.web.get(f"/statistics?{query}").text
    return words(re.search(r'(?s)<table class="ranking">.*?<tbody>(.*?)</table>', page)[1])


def tv_link(laptop, query=""):
    return re.search(r'href="(/c/[^"]*)"', laptop.web.get(f"/statistics?{query}").text)[1].replace(
        "&amp;", "&"
    )


def test_a_group_keeps_its_roster_and_each_game_types_answers(laptop):
    groups, members = laptop.meneur.groups, (Member("Zoé", "red"), Member("Ana", None))
    groups.save_setup("L'Étude", [Member("Max")], "kids", {"teams": "6", "absent": "Max"})
    groups.save_setup("l’étude", members, "dico", {"absent": "Ana"})
    laptop.restart()
    answers = {"kids": {"teams": "6", "absent": ""}, "dico": {"absent": "Ana"}}
    assert laptop.meneur.groups.listing() == [Group("L'Étude", members, answers)]
    assert laptop.meneur.groups.get("CM2") == Group("CM2", (), {})


def test_groups_are_listed_by_their_last_game_and_their_players_join_them(laptop):
    game = laptop.create("kids", group="CM1")
    laptop.create("kids", ["Zoé", "Max"])
    laptop.create("kids", ["Ana", "léa"], group="cm 1")
    game.act({"type": "join", "player": {"id": "z", "name": "Hugo"}})
    assert [group.name for group in laptop.meneur.groups.listing()] == ["CM1", None]
    assert roster(laptop, "CM1") == [*NAMES, "Ana", "Hugo"] and roster(laptop, None) == ["Zoé", "Max"]
    game.do("undo")
    laptop.restart()
    assert roster(laptop, "CM1") == [*NAMES, "Ana"] and game.get()["record"]["group"] == "CM1"


@pytest.mark.parametrize("group", ["", " ", "x" * 41, 7])
def test_a_group_is_named_like_a_player(laptop, group):
    response = laptop.web.post("/api/games", json=record("kids", NAMES, group=group))
    assert (response.status_code, response.json["error"]["code"]) == (422, "bad_record")


def test_the_default_group_takes_the_games_of_the_release(laptop, tmp_path):
    zipfile.ZipFile(RELEASED).extractall(tmp_path / "old")
    old = Laptop(tmp_path / "old")
    [group] = old.meneur.groups.listing()
    assert (group.name, roster(old, None)) == (None, [*NAMES, "Zoé"])
    assert group.answers == {"dico": {"absent": "Zoé"}, "kids": {"absent": ""}, "maudit": {"absent": "Zoé"}}
    rows = old.web.get("/api/statistics").json
    assert [(row["game"], row["name"]) for row in rows if row["wins"]] == [
        ("dico", "Inès"),
        ("maudit", "Marc"),
    ]
    old.meneur.close()


def test_a_name_is_one_person_within_a_group_only(laptop):
    won(laptop, ["Léa", "N'Goné"], group="CM1")
    won(laptop, ["N’Goné", "LÉA"], group="cm1")
    won(laptop, ["Léa", "Max"])
    assert figures(laptop, "?group=Cm 1") == {("CM1", "Léa"): (2, 1), ("CM1", "N'Goné"): (2, 1)}
    assert figures(laptop, "?group=") == {(None, "Léa"): (1, 1), (None, "Max"): (1, 0)}
    assert len(figures(laptop)) == 4 and figures(laptop, "?group=CM2") == {}
    row = {"group": None, "name": "Léa", "game": "kids", "games": 1, "wins": 1}
    assert laptop.web.get("/api/statistics").json[0] == row


def test_a_game_with_both_apostrophes_opens_counts_once_and_survives_a_rename_and_an_erasure(laptop):
    game = raced(laptop, {"Max": 2, "N'Goné": 1, "N’Goné": 0})
    assert ranking(laptop) == "1 Max 1 1 100 2 N'Goné 1 0 50"
    assert laptop.web.post("/people/one?name=N'Goné", data={"new": "Awa"}).status_code == 422
    laptop.web.post("/people/one?name=N'Goné", data={"erase": "1"})
    laptop.restart()
    assert [player["name"] for player in game.get()["record"]["players"]] == [
        "Max",
        "Anonymous 1",
        "Anonymous 2",
        "X",
    ]


def test_team_members_get_their_games_and_an_unplayed_game_counts_for_nobody(laptop):
    teams = [
        {"id": "p1", "name": "Lions", "team_members": ["Léa", "Max"]},
        {"id": "p2", "name": "Hiboux", "team_members": ["Zoé"]},
    ]
    laptop.create("kids", players=teams, actions=[hands(p1=4)])
    laptop.create("kids", ["Léa", "Zoé"], actions=[END])
    assert figures(laptop) == {(None, "Léa"): (1, 1), (None, "Max"): (1, 1), (None, "Zoé"): (1, 0)}
    assert roster(laptop, None) == ["Léa", "Max", "Zoé"]
    assert laptop.web.get("/history").text.count("Won by") == 1
    assert laptop.web.get("/data/results.csv").text.splitlines()[1].endswith(',"Léa, Max"')


def test_points_are_the_share_of_opponents_beaten_at_any_size_of_table(laptop):
    raced(laptop, {"Émile": 1, "Zoé": 0})
    raced(laptop, {"Fanny": 4, "Ana": 3, "Bob": 2, "Cléo": 1, "Dan": 0})
    raced(laptop, {"Gus": 1, "Hugo": 1, "Ida": 0, "Jo": 2}, {"type": "leave", "player": "Jo"})
    assert ranking(laptop) == (
        "1 Émile 1 1 100 1 Fanny 1 1 100 3 Ana 1 0 75 3 Gus 1 1 75 3 Hugo 1 1 75 "
        "6 Bob 1 0 50 7 Cléo 1 0 25 8 Dan 1 0 0 8 Ida 1 0 0 8 Jo 1 0 0 8 Zoé 1 0 0"
    )
    assert ranking(laptop, "player=bob") == "6 Bob 1 0 50"


def test_history_and_statistics_filter_by_group_and_period(laptop):
    long_ago = (datetime.now(UTC) - timedelta(days=40)).isoformat()
    old, other = raced(laptop, {"Max": 1, "Léa": 0}, group="Club", started_at=long_ago), won(laptop, NAMES)
    new = raced(laptop, {"Léa": 1, "Max": 0}, group="Club")

    def listed(query):
        return re.findall(r"/games/(\w+)/delete", laptop.web.get(f"/history?{query}").text)

    assert listed("group=club") == [new.id, old.id] and listed("group=+") == [other.id]
    assert listed("period=month") == [new.id, other.id] and listed("group=Club&period=tonight") == [new.id]
    assert ranking(laptop) == "1 Léa 2 1 100 1 Max 2 1 100"
    assert ranking(laptop, "period=tonight") == "1 Léa 1 1 100 2 Max 1 0 0"


def test_an_evening_runs_past_midnight():
    late = datetime(2026, 3, 1, 0, 30)
    assert start_of("tonight", late) == datetime(2026, 2, 28, 5).timestamp()
    assert start_of("month", late) == datetime(2026, 2, 1).timestamp()


def test_the_filters_show_whatever_the_list_was_drawn_for(laptop):
    won(laptop, NAMES, group="CM1")
    page = laptop.web.get("/history?group=CM2&player=léa&kind=chess&period=never").text
    assert re.findall(r'value="([^"]*)" selected', page) == ["CM2", "", "léa"]
    assert re.findall(r'value="([^"]+)" selected', laptop.web.get("/history?player=léa").text) == ["Léa"]


def test_the_tv_link_needs_no_key_shows_one_ranking_and_can_be_changed(laptop):
    game = raced(laptop, {"Léa": 1, "<Max>": 0}, group="Club")
    raced(laptop, {"Zoé": 1, "Ana": 0}, group="CM1")
    link = tv_link(laptop, "group=Club&period=tonight")
    page = laptop.visitor().get(link).text
    assert "1 Léa 1 1 100 2 <Max> 1 0 0" in words(page) and "Zoé" not in page
    assert game.id not in page and game.watch not in page and "<a " not in page
    laptop.web.post("/people/group?group=Club", data={"renew": "1"})
    assert laptop.visitor().get(link).status_code == 404
    assert laptop.visitor().get(tv_link(laptop, "group=Club")).status_code == 200


def test_a_moved_game_counts_in_its_new_group_with_its_players(laptop):
    game, _ = won(laptop, ["Léa", "Max"]), won(laptop, ["Léa", "Zoé"])
    laptop.web.post(f"{game.page}/move", data={"group": " CM1 "})
    assert figures(laptop, "?group=CM1") == {("CM1", "Léa"): (1, 1), ("CM1", "Max"): (1, 0)}
    assert (roster(laptop, "CM1"), roster(laptop, None)) == (["Léa", "Max"], ["Léa", "Zoé"])
    assert game.get()["record"]["group"] == "CM1"
    assert laptop.web.post(f"{game.page}/move", data={"group": "x" * 41}).status_code == 422
    laptop.web.post(f"{game.page}/move", data={"group": ""})
    assert laptop.meneur.groups.names() == [None] and figures(laptop)[None, "Léa"] == (2, 2)


def test_rename_and_erase_stay_within_the_group_and_cover_its_roster_and_absences(laptop):
    groups = laptop.meneur.groups
    for group in ("CM1", "CM1", "CM2"):
        won(laptop, ["Léa", "Max"], group=group)
    groups.save_setup(
        "CM1", [Member("Léa", "red"), Member("Max"), Member("Ana")], "kids", {"absent": "Léa\nAna"}
    )
    assert "This changes 2 games" in laptop.web.get("/people/one?group=CM1&name=Léa").text
    laptop.web.post("/people/one?group=CM1&name=Léa", data={"new": "Léna"})
    laptop.web.post("/people/one?group=CM1&name=Ana", data={"erase": "1"})
    assert groups.get("CM1") == Group(
        "CM1", (Member("Léna", "red"), Member("Max")), {"kids": {"absent": "Léna"}}
    )
    laptop.web.post("/people/one?group=CM2&name=Max", data={"erase": "1"})
    assert figures(laptop) == {("CM1", "Léna"): (2, 2), ("CM1", "Max"): (2, 0), ("CM2", "Léa"): (1, 1)}


def test_a_name_or_a_colour_corrected_at_the_table_is_corrected_on_the_roster(laptop):
    laptop.meneur.groups.save_setup(None, [Member("Pual"), Member("Max")], "kids", {})
    game = laptop.create("kids", ["Pual", "Max"])
    laptop.web.post(f"{game.page}/players", data={"name.1": "Paul", "colour.2": "teal"})
    assert laptop.meneur.groups.get(None).members == (Member("Paul"), Member("Max", "teal"))


def test_deleting_a_trial_game_keeps_the_class_entered_at_set_up(laptop):
    laptop.meneur.groups.save_setup("CM1", [Member("Léa"), Member("Max")], "kids", {})
    laptop.web.post(laptop.create("kids", ["Léa", "Max", "Visiteur"], group="CM1").page + "/delete")
    assert roster(laptop, "CM1") == ["Léa", "Max"]


def test_a_group_is_renamed_with_its_games_roster_and_link_but_never_into_another(laptop):
    game, _ = raced(laptop, {"Léa": 1, "Max": 0}), won(laptop, NAMES, group="CM1")
    link = tv_link(laptop, "group=+")
    assert laptop.web.post("/people/group", data={"new": "cm1"}).status_code == 422
    laptop.web.post("/people/group", data={"new": "Famille"})
    assert game.get()["record"]["group"] == "Famille" and roster(laptop, "Famille") == ["Léa", "Max"]
    assert "Famille All time Player Games Wins Total 1 Léa" in words(laptop.visitor().get(link))


def test_an_erased_group_leaves_no_byte_and_spares_the_others(laptop):
    for _ in range(30):
        gone, kept = won(laptop, ["Philomène", "Max"], group="Cormorans"), won(laptop, NAMES, group="CM2")
    assert "its 30 games are deleted" in laptop.web.get("/people/group?group=Cormorans").text
    laptop.web.post("/people/group?group=Cormorans", data={"erase": "1"})
    assert laptop.web.get(gone.api).status_code == 404 and kept.get()["report"]["over"]
    assert laptop.meneur.groups.names() == ["CM2"] and len(laptop.game_ids()) == 30
    assert not any(re.search(b"hilom|ormorans", file) for file in laptop.files())


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/people/one?name=Léa", {"new": "Léna"}),
        ("/people/one?name=Léa", {"erase": "1"}),
        ("/people/group", {"new": "Famille"}),
        ("/people/group", {"erase": "1"}),
        ("/people/group", {"renew": "1"}),
        ("{game}/move", {"group": "CM1"}),
        ("{game}/delete", {}),
    ],
)
def test_a_form_sent_twice_gets_the_same_answer_and_acts_once(laptop, path, form):
    path = path.format(game=won(laptop, NAMES).page)
    once = re.search(r'name="once" value="(\w+)"', laptop.web.get(path).text)[1]
    first, after = laptop.web.post(path, data={**form, "once": once}), laptop.dump()
    second = laptop.web.post(path, data={**form, "once": once})
    assert (second.status_code, second.location, laptop.dump()) == (303, first.location, after)
    assert laptop.web.get(first.location).status_code == 200
