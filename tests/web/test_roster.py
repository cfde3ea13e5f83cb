"""A person is a row of the roster: set-up, imports and restores never mistake one for another."""

import html
import json
import re
from dataclasses import replace

import pytest

from bench.server import record
from gm.lists import make_card
from gm.service.decks import with_card
from tests.laptop import NAMES, hands, words

CLASS = ["Léa", "Marc", "Oscar"]
UPDATED = "Nom;Prénom\nVIDAL;Léa\nDUBOIS;Léa\nPETIT;Marc\nROUX;Oscar"
ROPE, SAIL = make_card("drisse", "Une corde.", ""), make_card("hunier", "Une voile.", "")


def preview(laptop, roster, text, group=None, **answers):
    """The page of a class list imported into a roster, once these answers are given."""
    form = {"name": roster, "text": text, **(group or {})}
    page = laptop.web.post("/decks/class-list", data=form).text
    if answers:
        for tag in re.findall(r"<input[^>]*>", page):
            if "name=" in tag and "value=" in tag and ('type="hidden"' in tag or "checked" in tag):
                name, value = (re.search(f'\\s{part}="([^"]*)"', tag)[1] for part in ("name", "value"))
                form.setdefault(name, []).append(value)
        form |= dict(re.findall(r'(?s)<select[^>]*name="([^"]*)".*?value="([^"]*)"[^>]*selected', page))
        form |= {name.replace("_", "-"): value for name, value in answers.items()}
        page = laptop.web.post("/decks/class-list", data=form).text
    return page


def outcome(page):
    """Each name with its row, and the rows to empty; None while the page still asks."""
    value, disabled = re.search("use-names\" value='([^']*)'( disabled)?", page).groups()
    used = json.loads(html.unescape(value))
    return None if disabled else (dict(zip(used["names"], used["rows"], strict=True)), used["removed"])


def test_a_second_lea_is_asked_about(laptop):
    newcomer = "Nom;Prénom\nDUBOIS;Léa"
    asked = preview(laptop, CLASS, newcomer)
    assert outcome(asked) is None and "Léa is already in the class" in words(asked)
    assert outcome(preview(laptop, CLASS, newcomer, is_0="-1")) == ({"Léa D.": None}, [])
    assert outcome(preview(laptop, CLASS, newcomer, is_0="0")) == ({"Léa": 0}, [])


def test_an_updated_list_gives_four_children_for_four(laptop):
    assert outcome(preview(laptop, CLASS, UPDATED)) is None
    page = preview(laptop, CLASS, UPDATED, is_0="0")
    assert outcome(page) == ({"Léa V.": 0, "Léa D.": None, "Marc": 1, "Oscar": 2}, [])
    assert "New: Léa D." in words(page) and "Already in the class: Marc , Oscar (2)" in words(page)


def test_the_same_list_again_asks_nothing_and_shows_who_is_gone(laptop):
    roster = ["Léa D.", "Léa V.", "", "Marc", "Oscar", "Zoé"]
    page = preview(laptop, roster, UPDATED)
    assert outcome(page) == ({"Léa V.": 1, "Léa D.": 0, "Marc": 3, "Oscar": 4}, [5])
    assert "Not in this list: Zoé" in words(page)
    assert outcome(preview(laptop, roster, UPDATED, gone="keep"))[1] == []


def test_a_new_namesake_with_no_surname_does_not_take_the_place_of_the_known_one(laptop):
    page = preview(laptop, CLASS, "Léa\nMarc\nOscar", is_0="-1")
    assert outcome(page) == ({"Léa": None, "Marc": 1, "Oscar": 2}, [])


def test_one_pupil_is_never_two_rows(laptop):
    assert outcome(preview(laptop, ["Léa D.", "Léa V.", "Marc"], "Léa\nMarc", is_0="0", is_1="0")) is None
    page = preview(laptop, ["Léa D.", "Léa V.", "Marc"], "Léa\nMarc", is_0="-1", is_1="0")
    assert outcome(page) == ({"Léa V.": 1, "Marc": 2}, [0])


def wins(laptop):
    return {row["name"]: row["wins"] for row in laptop.web.get("/api/statistics").json}


@pytest.mark.parametrize(
    "names", [["Léa", "Marc", "Oskar"], ["Oscar", "Marc", "Léa"], ["Léa", "Marc", "OSCAR"]]
)
def test_a_name_corrected_at_set_up_is_the_same_child(laptop, names):
    laptop.start("kids", name=CLASS, group="CE2").act(hands(p3=3), {"type": "end"})
    laptop.start("kids", name=names, member=CLASS, group="CE2")
    assert wins(laptop) == dict(zip(names, (0, 0, 1), strict=True))
    assert laptop.meneur.groups.people("CE2") == sorted(names)


def roster(laptop):
    return [member.name for member in laptop.meneur.groups.get("CE2").members]


def second_game(laptop):
    """A game of the class, after one that Oscar won."""
    laptop.start("kids", name=CLASS, group="CE2").act(hands(p3=2), {"type": "end"})
    return laptop.start("kids", name=CLASS, member=CLASS, group="CE2")


def test_a_name_corrected_in_a_second_game_is_the_same_child(laptop):
    game = second_game(laptop)
    laptop.web.post(f"{game.page}/players", data={"name.3": "Oskar", "name.1": "LÉA"})
    game.act(hands(p3=2), {"type": "end"})
    assert wins(laptop) == {"LÉA": 0, "Marc": 0, "Oskar": 2}
    assert roster(laptop) == laptop.meneur.groups.people("CE2") == ["LÉA", "Marc", "Oskar"]


@pytest.mark.parametrize(
    ("typed", "after"),
    [
        ({"members.1": "Léa, Oskar, Zoé"}, ["Léa", "Oskar", "Zoé", "Marc"]),
        ({"members.1": "Lia, Oskar, Zoé, Tom"}, ["Lia", "Oskar", "Zoé", "Marc", "Tom"]),
        ({"members.1": "Léa, Zoé, Tom"}, ["Léa", "Oscar", "Zoé", "Marc", "Tom"]),
        ({"members.1": "Léa, Tom, Zoé", "members.2": "Marc, Oscar"}, ["Léa", "Oscar", "Zoé", "Marc", "Tom"]),
    ],
)
def test_a_team_member_is_corrected_only_by_a_name_typed_in_their_place(laptop, typed, after):
    names = ["Léa", "Oscar", "Zoé", "Marc"]
    teams = {"teams": "2", "teams_drawn": "2", "teams_seen": "1"}
    teams |= {f"team_of.{row}": team for row, team in enumerate("0001")}
    game = laptop.start("kids", name=names, group="CE2", **teams)
    assert laptop.web.post(f"{game.page}/players", data=typed).status_code == 303
    assert roster(laptop) == after


@pytest.mark.parametrize(
    "typed", [{"name.3": "Tom", "someone_else": "on"}, {"name.3": "Léa", "name.1": "Oscar"}]
)
def test_another_child_in_a_seat_takes_nobodys_results(laptop, typed):
    game = second_game(laptop)
    laptop.web.post(f"{game.page}/players", data=typed)
    assert game.get()["record"]["players"][2]["name"] == typed["name.3"]
    assert wins(laptop) == {"Léa": 0, "Marc": 0, "Oscar": 1} and roster(laptop)[:3] == CLASS


def test_a_correction_to_an_absent_childs_name_asks_before_it_parts_anyone_from_their_games(laptop):
    laptop.start("kids", name=["Oskar", "Tom", "Zoé"], group="CE2")
    game = second_game(laptop)
    before, address = laptop.dump(), f"{game.page}/players"
    assert "“Oskar” is already in this group" in words(laptop.web.post(address, data={"name.3": "Oskar"}))
    assert laptop.dump() == before
    assert laptop.web.post(address, data={"name.3": "Oskar", "someone_else": "on"}).status_code == 303


def test_a_tables_code_renames_nobody_in_another_game(laptop):
    laptop.start("kids", name=CLASS, group="CE2").act(hands(p3=2), {"type": "end"})
    game = laptop.start("kids", name=[*CLASS, "Pual"], group="CE2")
    table = game.at_table()
    form = dict(
        re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', table.get(f"{game.page}/players").text)
    )
    table.post(f"{game.page}/players", data={**form, "name.3": "Tom", "name.4": "Paul"})
    assert wins(laptop)["Oscar"] == 1 and roster(laptop) == [*CLASS, "Paul", "Tom"]


def without(laptop, former):
    """The fields of a class's form, once a child who won a game has been taken out."""
    laptop.start("kids", name=[former, "Marc", "Oscar"], group="CE2").act(hands(p1=2), {"type": "end"})
    laptop.start("kids", name=["", "Marc", "Oscar"], member=[former, "Marc", "Oscar"], group="CE2")
    return {"group": "CE2", "member": ["Marc", "Oscar"]}


@pytest.mark.parametrize(
    ("former", "row", "newcomer"),
    [("Léa", "DUPONT;Léa", "Léa D."), ("Léa", ";Léa", "Léa 2"), ("Léa D.", "DUPONT;Léa", "Léa")],
)
def test_a_namesake_of_a_former_pupil_is_asked_about(laptop, former, row, newcomer):
    group, text = without(laptop, former), f"Nom;Prénom\nPETIT;Marc\nROUX;Oscar\n{row}"
    asked = preview(laptop, CLASS[1:], text, group)
    assert outcome(asked) is None and f"{former} has left the class, and has results" in words(asked)
    other, back = (preview(laptop, CLASS[1:], text, group, is_2=answer) for answer in ("-1", "2"))
    assert outcome(other) == ({"Marc": 0, "Oscar": 1, newcomer: None}, [])
    assert f"New: {newcomer}" in words(other)
    assert outcome(back) == ({"Marc": 0, "Oscar": 1, former: None}, []) and "New: nobody" in words(back)
    again = preview(laptop, ["Marc", "Oscar", newcomer], text, group)
    assert outcome(again) == ({"Marc": 0, "Oscar": 1, newcomer: 2}, [])


def test_an_initial_never_gives_the_name_of_a_former_pupil(laptop):
    group, names = without(laptop, "Léa D."), ["Marc", "Oscar", "Léa"]
    page = preview(laptop, names, UPDATED, group, is_2="0", is_3="-1")
    assert outcome(page) == ({"Léa V.": 2, "Léa Du.": None, "Marc": 0, "Oscar": 1}, [])
    page = preview(laptop, names, UPDATED, group, is_2="1")
    assert outcome(page) == ({"Léa V.": None, "Léa": 2, "Marc": 0, "Oscar": 1}, [])


def test_nobody_is_asked_about_an_erased_pupil_or_one_of_another_group(laptop):
    group = without(laptop, "Léa")
    assert outcome(preview(laptop, [], "Léa", {"group": "CM1"})) == ({"Léa": None}, [])
    laptop.meneur.groups.erase_person("CE2", "Léa", "Anonymous")
    assert outcome(preview(laptop, CLASS[1:], "Léa", group)) == ({"Léa": None}, [])


def test_set_up_gives_nobody_the_name_of_a_child_who_has_results(laptop):
    members = ["Léa", "Léa D.", "Marc"]
    laptop.start("kids", name=members, absent="1", group="CE2").act(hands(p1=2), {"type": "end"})
    before = laptop.dump()
    refused = laptop.web.post(
        "/new/kids", data={"name": ["", "Léa", "Marc"], "member": members, "group": "CE2"}
    )
    assert "“Léa” has already played in this group. Give “Léa D.” another name." in words(refused)
    assert laptop.dump() == before


def test_a_refused_start_renames_nobody(laptop):
    laptop.start("kids", name=CLASS, group="CE2")
    before = laptop.dump()
    form = {"name": ["Lia", "", "Marc"], "member": CLASS, "group": "CE2"}
    assert "“Marc” has already played" in words(laptop.web.post("/new/kids", data=form))
    assert laptop.dump() == before


def test_a_new_group_cannot_take_a_name_in_use(laptop):
    laptop.start("kids", name=CLASS, group="CE2 b")
    marker = 'name="new_group" value="1"'
    assert marker in laptop.web.get("/new/kids?new=1").text
    refused = laptop.web.post("/new/kids", data={"name": ["Tom", "Zoé"], "group": "ce2B", "new_group": "1"})
    assert "already a group called “CE2 b”" in words(refused)
    assert marker in refused.text and 'value="Zoé"' in refused.text
    assert laptop.meneur.groups.people("CE2 b") == CLASS


@pytest.mark.parametrize("name", ["\u2800", "\u3164", "\uffa0 \u2800", "\ufe0f", "\u115f\u0301"])
def test_an_invisible_name_is_refused(laptop, name):
    assert laptop.web.post("/api/games", json=record("kids", ["Léa", name])).status_code == 422
    assert laptop.web.post("/new/kids", data={"name": [*NAMES, name]}).status_code == 422
    assert laptop.web.post("/new/kids", data={"name": NAMES, "group": name}).status_code == 422


def test_a_game_stored_with_invisible_names_still_opens(laptop):
    game = laptop.create("kids", group="CE2")
    with laptop.meneur.games.database.writing() as sql:
        sql.execute("UPDATE players SET name = ?1, person = ?1 WHERE id = 'p1'", ("\u2800",))
        sql.execute("UPDATE games SET group_name = ?", ("\u3164",))
    laptop.restart()
    assert game.get()["record"]["players"][0]["name"] == "?\u2800"


def test_a_game_exported_with_an_invisible_name_is_still_imported(laptop):
    exported = record("kids", ["Léa", "\u2800"], started_at="2026-05-01T10:00:00Z", group="\u3164")
    assert laptop.upload("/data/import", "record", json.dumps(exported).encode()).status_code == 303
    [game_id] = laptop.game_ids()
    assert laptop.game(game_id).get()["record"]["players"][1]["name"] == "?\u2800"


def backup(laptop):
    return laptop.web.get("/data/backup.zip").data


def restore(laptop, *backups):
    for each in backups:
        assert laptop.upload("/data/restore", "backup", each).status_code == 303


def lists(laptop):
    return {deck.name: deck.size for deck in laptop.meneur.decks.listing()}


def test_restores_add_no_earlier_state_of_a_list_unless_it_has_a_card_that_is_gone(laptop):
    decks = laptop.meneur.decks
    decks.create("sea", "Mer", [ROPE])
    first = backup(laptop)
    decks.update(with_card(decks.get("sea"), None, SAIL))
    second = backup(laptop)
    restore(laptop, first, second)
    assert lists(laptop) == {"Mer": 2}
    decks.update(replace(decks.get("sea"), cards=()))
    restore(laptop, first, second, first, second)
    assert lists(laptop) == {"Mer": 0, "Mer (2)": 1, "Mer (3)": 2}


def test_an_exact_copy_of_a_list_is_not_added_and_its_games_use_ours(laptop, elsewhere):
    laptop.meneur.decks.create("ours", "Mer", [ROPE, SAIL])
    elsewhere.meneur.decks.create("theirs", "Mer", [ROPE, SAIL])
    game = elsewhere.start("kids", name=CLASS, group="CE2", cards="theirs")
    restore(laptop, backup(elsewhere), backup(elsewhere))
    assert lists(laptop) == {"Mer": 2}
    assert laptop.meneur.games.get(game.id).settings.preferences["cards"] == "ours"
    assert laptop.meneur.groups.get("CE2").answers["kids"]["cards"] == "ours"


@pytest.mark.parametrize("group", ["CE2", None])
def test_a_renamed_group_does_not_come_back_as_a_second_one(laptop, group):
    laptop.start("kids", name=CLASS, **({"group": group} if group else {}))
    older = backup(laptop)
    laptop.meneur.groups.rename(group, "CM1")
    laptop.meneur.groups.renew_token("CM1")
    restore(laptop, older)
    assert laptop.meneur.groups.names() == ["CM1"]
