import html
import re

import pytest
from werkzeug.datastructures import MultiDict

from bench.server import RELEASE
from gm.games import GAME_TYPES
from gm.service import club
from gm.service.groups import Member
from tests.laptop import NAMES, words

NINE = [*NAMES, "Zoé", "Yann", "Xavier", "Nour", "Paul"]
END, TURN = {"type": "end"}, {"type": "turn"}


def form_of(page):
    """What the browser would send."""
    form = MultiDict(re.findall(r'<input type="hidden" name="([\w.]+)" value="([^"]*)"', page.text))
    for name, options in re.findall(r'(?s)<select name="([\w.]+)"(.*?)</select>', page.text):
        chosen = re.search(r'value="([^"]*)" selected', options) or re.search(r'value="([^"]*)"', options)
        form.add(name, chosen[1])
    return MultiDict((name, html.unescape(value)) for name, value in form.items(multi=True))


def propose(laptop, names=(), newcomers=(), games=("dico", "maudit"), boxes=9):
    query = {"group": "Club", "name": list(names), "newcomers": ", ".join(newcomers)}
    if boxes:
        query |= {f"boxes.{key}": boxes * (key in games) for key in ("dico", "maudit")}
    return laptop.web.get("/evening/tables", query_string=query)


def tables(laptop):
    return club.tonight(laptop.meneur, "Club").tables


def start(laptop, form):
    response = laptop.web.post("/evening/tables", data=form)
    assert response.status_code == 303, words(response)[:400]
    return {number: laptop.game(summary.id) for number, summary in tables(laptop).items()}


def move(form, name, table):
    numbers = form.getlist("table")
    numbers[form.getlist("name").index(name)] = str(table)
    form.setlist("table", numbers)


def ticked(laptop):
    return re.findall(r'name="name" value="([^"]*)" checked', laptop.web.get("/evening/people").text)


@pytest.fixture
def begun(laptop):
    return start(laptop, form_of(propose(laptop, newcomers=NINE)))


def on_phones(laptop, seats, game="dico"):
    """Starts dealt games on phones. `seats` gives each table's names, by its number."""
    form = form_of(propose(laptop, newcomers=[name for names in seats.values() for name in names]))
    for number, names in seats.items():
        form[f"game.{number}"] = game
        for name in names:
            move(form, name, number)
    form["cards"], form["phones"] = "built-in", "1"
    return start(laptop, form)


def test_those_who_came_are_shared_out_and_each_table_has_its_code(laptop, begun):
    assert [(t.game_type, t.names) for t in tables(laptop).values()] == [
        ("dico", NINE[:5]),
        ("maudit", NINE[5:]),
    ]
    page = laptop.web.get("/evening").text
    for game in begun.values():
        assert f"{game.page}/table.svg" in page
        assert laptop.web.get(f"{game.page}/table.svg").mimetype == "image/svg+xml"
    assert "Table 2 · " in begun[2].text()
    assert begun[1].at_table().get(begun[2].page).status_code == 401


def test_home_names_each_table_and_leads_to_the_evening(laptop):
    assert laptop.web.get("/evening").location.startswith("/evening/people")
    begun = start(laptop, form_of(propose(laptop, newcomers=[f"N{n}" for n in range(40)])))
    home = laptop.web.get("/").text
    assert len(begun) == 8 and 'href="/evening?group=Club"' in home
    assert all(f'href="{game.page}">Table {number}<' in home for number, game in begun.items())


def test_nobody_is_marked_absent_or_dropped_and_colours_never_clash(laptop):
    members = [Member(name, "red") for name in NINE]
    laptop.meneur.groups.save_setup("Club", members, "kids", {})
    game = start(laptop, form_of(propose(laptop, NAMES, ["Ada"])))[1]
    group = laptop.meneur.groups.get("Club")
    assert list(group.members[:9]) == members and group.members[9].name == "Ada"
    assert not any(answers.get("absent") for answers in group.answers.values())
    assert [p.get("pawn_colour") for p in game.get()["record"]["players"]].count("red") == 1


def test_the_organiser_moves_people_and_changes_a_game(laptop):
    form = form_of(propose(laptop, newcomers=NINE))
    move(form, "Léa", 2)
    move(form, "Marc", 0)
    form["game.2"], form["cards"], form["phones"] = "dico", "built-in", "1"
    changed = laptop.web.post("/evening/tables", data=form, headers={"HX-Request": "true"})
    assert "Sitting out Marc" in words(changed) and not laptop.game_ids()
    game = laptop.meneur.games.get(start(laptop, form_of(changed))[2].id)
    assert [t.names for t in tables(laptop).values()] == [NINE[2:5], ["Léa", *NINE[5:]]]
    assert game.play.dealt and game.settings.phones and game.settings.lobby
    assert "Marc" in laptop.meneur.groups.people("Club")


def test_a_table_of_the_wrong_size_starts_nothing_and_keeps_the_plan(laptop):
    form = form_of(propose(laptop, newcomers=NINE))
    move(form, "Paul", 3)
    page = laptop.web.post("/evening/tables", data=form)
    assert page.status_code == 422 and "Table 3 has too few" in page.text and not laptop.game_ids()
    assert form_of(page).getlist("table") == form.getlist("table")
    assert page.text.count("Table 3 has too few") == 1 and "too few" in page.text.partition("hx-post")[2]
    move(form, "Paul", 2)
    assert "too few" not in laptop.web.post("/evening/tables", data=form, headers={"HX-Request": "true"}).text
    form.setlist("table", ["2"] * 9)
    assert "Table 2 has too many" in laptop.web.post("/evening/tables", data=form).text


def test_a_name_that_is_too_long_starts_nothing(laptop):
    form, before = form_of(propose(laptop, newcomers=NINE)), laptop.dump()
    form.setlist("name", [*NINE[:-1], "x" * 500])
    assert laptop.web.post("/evening/tables", data=form).status_code == 422
    assert laptop.dump() == before


def test_the_next_round_mixes_people_and_follows_at_each_table(laptop):
    first = start(laptop, form_of(propose(laptop, newcomers=[*NINE, *"ABCDEFG"], games=["maudit"])))
    browser, before = first[1].at_table(), [table.names for table in tables(laptop).values()]
    for game in first.values():
        game.act(END)
    assert len(ticked(laptop)) == 16
    second = start(laptop, form_of(propose(laptop, ticked(laptop), games=["maudit"])))
    for earlier, later in ((a, t.names) for a in before for t in tables(laptop).values()):
        assert len(set(earlier) & set(later)) <= 2
    assert [browser.get(game.page).status_code for game in second.values()] == [200, 401, 401]
    assert laptop.visitor().get(first[2].screen).location.startswith(second[2].screen)


def test_someone_playing_is_shown_and_seated_twice_only_on_purpose(laptop, begun):
    begun[1].tap({"holder": "p1"})
    begun[2].act(END)
    assert sorted(ticked(laptop)) == sorted(NINE[5:])
    assert "Léa playing at table 1" in words(laptop.web.get("/evening/people"))
    form = form_of(propose(laptop, ["Léa", *NINE[5:]]))
    assert "Léa is still playing" in words(laptop.web.post("/evening/tables", data=form))
    form["twice"] = "Léa"
    assert start(laptop, form)[1].id == begun[1].id and "Léa" in tables(laptop)[2].names


def test_a_table_has_no_rematch_with_someone_who_now_sits_elsewhere(laptop, begun):
    for game in begun.values():
        game.act(END)
    start(laptop, form_of(propose(laptop, ["Léa", "Marc", "Nour"])))
    assert "Nour is still playing" in words(laptop.web.post(f"{begun[2].page}/rematch"))
    laptop.game(tables(laptop)[1].id).act(END)
    assert (
        laptop.web.post(f"{begun[2].page}/rematch").location.split("/")[2]
        == tables(laptop)[2].id
        != begun[2].id
    )


def test_a_tables_code_opens_on_getting_ready_until_play_begins(laptop, begun):
    assert laptop.visitor().get(begun[2].table).location == f"{begun[2].page}/layout"
    begun[2].act({"type": "turn"})
    assert laptop.visitor().get(begun[2].table).location == begun[2].page


def test_someone_who_left_a_game_is_free(laptop, begun):
    begun[2].act(TURN)
    begun[1].act({"type": "leave", "player": "p1"})
    assert ticked(laptop) == ["Léa"]


def test_two_organisers_start_neither_the_same_people_nor_the_same_table(laptop):
    same, again, others = (form_of(propose(laptop, newcomers=names)) for names in (NAMES, NAMES, NINE[4:]))
    start(laptop, same)
    start(laptop, same)[1].act({"type": "leave", "player": "p1"})
    assert laptop.web.post("/evening/tables", data=again).status_code == 422
    assert list(start(laptop, others)) == [1, 2] and len(laptop.game_ids()) == 2


def test_the_groups_house_rules_apply(laptop):
    rule = GAME_TYPES["maudit"].rules.options.__struct_fields__[0]
    laptop.meneur.groups.save_setup("Club", [], "maudit", {rule: "3"})
    page = propose(laptop, newcomers=NAMES, games=["maudit"])
    assert "house rule" in page.text
    assert start(laptop, form_of(page))[1].get()["record"]["options"][rule] == 3


@pytest.mark.parametrize(
    ("newcomers", "games", "cause"),
    [
        (NINE[:2], ["dico"], "too few people"),
        (NINE, [], "at least one game"),
        (["Léa", "léa", "Tom"], ["dico"], "Léa"),
    ],
)
def test_a_refused_list_keeps_what_was_typed(laptop, newcomers, games, cause):
    page = propose(laptop, newcomers=newcomers, games=games)
    assert page.status_code == 422 and cause in words(page) and ", ".join(newcomers) in page.text


def test_a_code_is_withdrawn_from_the_evenings_page(laptop, begun):
    browsers = [game.at_table() for game in begun.values()]
    assert "old code" in laptop.web.post(f"/evening/withdraw/{begun[1].id}", follow_redirects=True).text
    assert [b.get(g.page).status_code for b, g in zip(browsers, begun.values(), strict=True)] == [401, 200]


@pytest.mark.parametrize("page", ["/evening", "/results?period=tonight"])
def test_the_ranking_reaches_a_tv_by_six_digits(laptop, begun, page):
    begun[2].act({"type": "turn"}, END)
    tv = laptop.visitor()
    ask = re.search(r'data-url="([^"]*)"', tv.get("/tv").text)[1]
    code = laptop.app.extensions["tvs"][ask.split("=")[1]].code
    address = html.unescape(re.search(r'hx-post="(/ranking/[^"]*)"', laptop.web.get(page).text)[1])
    assert "No TV is showing" in laptop.web.post(address, data={"code": "x"}).text
    assert "now showing" in laptop.web.post(address, data={"code": code}, follow_redirects=True).text
    shown = words(tv.get(tv.get(ask).json["go"]))
    assert "Today" in shown and "Nour" in shown


def test_a_plan_left_open_does_not_store_an_erased_name_again(laptop, begun):
    for game in begun.values():
        game.act(END)
    form = form_of(propose(laptop, NINE))
    laptop.meneur.groups.erase_person("Club", "Zoé", "Anonymous")
    assert laptop.web.post("/evening/tables", data=form).status_code == 409
    assert "Zoé" not in propose(laptop, NINE).text and "Zoé" not in "".join(laptop.dump())


def test_the_ordinary_set_up_says_who_is_playing_at_a_table(laptop, begun):
    def marked():
        return re.findall(r"(\w+) playing at table (\d)", words(laptop.web.get("/new/dico?group=Club")))

    assert marked() == [(name, "1") for name in NINE[:5]] + [(name, "2") for name in NINE[5:]]
    begun[1].act(END)
    assert marked() == [(name, "2") for name in NINE[5:]]


def test_a_lobby_names_its_table(laptop):
    form = form_of(propose(laptop, newcomers=NINE))
    form["phones"] = "1"
    assert "Table 1 · Scan to play" in start(laptop, form)[1].view()["html"]


def test_a_finished_table_waits_and_its_next_game_is_announced(laptop, begun):
    begun[2].act(TURN, END)
    assert "Wait for the organiser" in begun[2].text() and 'class="confirm' not in begun[2].view()["html"]
    following = start(laptop, form_of(propose(laptop, NINE[5:], ["Ada"], ["maudit"])))[2]
    assert begun[2].state()["next"] == f"{following.page}/layout"
    shown = words(begun[2].at_table().get(f"{following.page}/layout"))
    assert "Table 2 · Maudit mot dit" in shown and "Ada Learn in a minute" in shown


@pytest.mark.parametrize(("newcomers", "prompts"), [([], False), (["Ada"], True)])
def test_a_table_has_prompts_if_the_game_is_new_to_anyone_there(laptop, begun, newcomers, prompts):
    begun[2].act(TURN, END)
    following = start(laptop, form_of(propose(laptop, NINE[5:], newcomers, ["maudit"])))[2]
    assert laptop.meneur.games.get(following.id).settings.coach == prompts


def test_an_untouched_rematch_gives_way_and_every_screen_follows(laptop, begun):
    for game in begun.values():
        game.act(END)
    laptop.web.post(f"{begun[1].page}/rematch")
    rematch = laptop.game(tables(laptop)[1].id)
    browsers = [begun[1].at_table(), rematch.at_table()]
    assert len(ticked(laptop)) == 9
    page = propose(laptop, NINE)
    assert "Nothing has been entered at table 1" in page.text and 'name="twice"' not in page.text
    second = start(laptop, form_of(page))
    assert list(second) == [1, 2] and len(laptop.game_ids()) == 4 and rematch.id not in laptop.game_ids()
    assert rematch.id not in laptop.web.get("/results").text + laptop.web.get("/").text
    assert rematch.state()["next"] == f"{second[1].page}/layout"
    assert laptop.visitor().get(rematch.screen).location.startswith(second[1].screen)
    for browser in browsers:
        landed = browser.get(f"{rematch.page}/layout", follow_redirects=True)
        assert (landed.status_code, landed.request.path) == (200, f"{second[1].page}/layout")
    assert laptop.web.post(f"{begun[1].page}/rematch", follow_redirects=True).text.count(second[1].id)


@pytest.mark.parametrize("cards", ["", "built-in"])
def test_a_game_gives_way_only_while_nothing_is_entered(laptop, cards):
    form = form_of(propose(laptop, newcomers=NINE))
    form["cards"] = cards
    begun = start(laptop, form)
    assert len(ticked(laptop)) == 9
    form = form_of(propose(laptop, NINE))
    begun[2].tap({"found_at": "3"})
    before = laptop.dump()
    assert "is still playing" in words(laptop.web.post("/evening/tables", data=form))
    assert laptop.dump() == before and sorted(ticked(laptop)) == sorted(NINE[:5])


def test_a_game_that_gave_way_is_listed_again_after_an_undo(laptop, begun):
    start(laptop, form_of(propose(laptop, NINE)))
    assert begun[1].id not in laptop.game_ids()
    begun[1].do("undo")
    assert begun[1].id in laptop.game_ids() and laptop.web.get(begun[1].page).status_code == 200


@pytest.mark.parametrize("moves", [[], [TURN, END]])
def test_a_table_that_everyone_has_left_is_no_longer_shown(laptop, begun, moves):
    begun[2].act(*moves)
    start(laptop, form_of(propose(laptop, NINE, games=["dico"], boxes=1)))
    assert "Table 2" not in laptop.web.get("/evening").text


def test_the_plan_keeps_to_the_boxes_and_each_box_to_its_table(laptop):
    names = [*NINE, *"ABCDE"]
    for newcomers in (names, []):
        begun = start(laptop, form_of(propose(laptop, ticked(laptop), newcomers, boxes=None)))
        assert [(t.game_type, len(t.names)) for t in tables(laptop).values()] == [("dico", 8), ("maudit", 6)]
        for game in begun.values():
            game.act(END)
    assert "people: 19, seats: 18" in propose(laptop, names, "FGHIJ", boxes=None).text


def test_the_boxes_are_remembered_and_one_in_use_is_not_proposed(laptop):
    begun = start(laptop, form_of(propose(laptop, newcomers=NINE, games=["maudit"], boxes=2)))
    page = laptop.web.get("/evening/people").text
    assert re.findall(r'name="boxes.(\w+)" value="(\d+)"', page) == [("dico", "0"), ("maudit", "2")]
    begun[1].act(TURN)
    assert "people: 7, seats: 6" in propose(laptop, NINE[5:], "ABC", boxes=None).text


def test_a_latecomer_is_led_to_a_table_that_can_take_them(laptop, begun):
    for name in ("Ada", "Bob"):
        page = laptop.web.get("/evening").text
        assert re.findall(r'href="([^"]*)">Add them', page) == [f"{begun[2].page}/edit/add.join"]
        begun[2].tap({"name": name}, "add.join")
        begun[2].do("confirm", "add.join")
    assert "They will join the next games" in laptop.web.get("/evening").text


def test_the_tv_shows_who_sits_where_and_the_page_leads_to_tonights_results(laptop, begun):
    address = f"/c/{laptop.meneur.groups.token('Club')}"
    assert "Table 2 Maudit mot dit Yann" in words(laptop.visitor().get(f"{address}?period=tonight"))
    assert "Table 2" not in laptop.visitor().get(address).text
    assert 'href="/results?group=Club&amp;period=tonight"' in laptop.web.get("/evening").text


def test_a_lobby_says_where_a_newcomer_is_playing_and_the_referee_decides(laptop):
    first, second = on_phones(laptop, {1: NINE[:5], 2: NINE[5:]}).values()
    for name in ("marc", "Ada"):
        second.phone().enter("name", name)
    assert "marc is already playing at table 1. Let in anyway" in second.text()
    assert "Ada would like to play. Let in Not now" in second.text()
    second.do("newcomer", name="marc", accepted=True)
    assert "marc" in tables(laptop)[2].names
    second.phone().enter("name", "Léa")
    assert "Léa is already playing" in second.text()
    first.act(END)
    assert "Léa would like to play. Let in Not now" in second.text()


def test_an_arrival_or_a_return_says_where_that_person_is_playing(laptop, begun):
    begun[2].tap({"name": "Ada"}, "add.join")
    assert "already playing" not in begun[2].text("add.join")
    begun[2].tap({"name": "lea"}, "add.join")
    assert "lea is already playing at table 1." in begun[2].text("add.join")
    begun[2].tap({"name": "Léa"}, "add.join")
    assert "Léa is already playing at table 1." in begun[2].text("add.join")
    begun[2].do("confirm", "add.join")
    begun[1].act({"type": "leave", "player": "p1"})
    assert "Léa is already playing at table 2." in begun[1].text("add.return")


def goes_to(phone, game):
    """Where the page that a phone has open on this game is sent."""
    return phone.web.get(f"{game.watch}/live/phone?poll&release={RELEASE}").json.get("go")


def test_a_phone_goes_with_its_player_and_the_tv_stays_with_the_table(laptop):
    first = on_phones(laptop, {1: NINE[:5], 2: NINE[5:]})
    lea, marc, yann, watcher = (
        first[1].phone("p1"),
        first[1].phone("p2"),
        first[2].phone("p1"),
        first[1].phone(),
    )
    watcher.web.get(f"{first[1].watch}?me=2")
    for game in first.values():
        game.act(END)
    second = on_phones(laptop, {1: ["Léa", "Yann", "Inès"], 2: ["Marc", "Nour", "Paul"]})
    for phone, name, table in ((lea, "Léa", 1), (marc, "Marc", 2), (yann, "Yann", 1)):
        assert goes_to(phone, phone.game) == second[table].watch
        shown = words(phone.web.get(phone.game.watch, follow_redirects=True))
        assert f"Table {table} · " in shown and f"You are in, {name}!" in shown
    assert goes_to(watcher, first[1]) == second[2].watch
    assert marc.web.get(first[1].screen).location == second[1].screen
    assert first[1].public_view("phone")["go"] == second[1].watch
    assert marc.web.get(second[1].watch).status_code == 200


def test_a_phone_waits_while_its_player_sits_out_and_keeps_its_seat(laptop):
    first = on_phones(laptop, {1: NINE[:4]})[1]
    lea = first.phone("p1")
    first.act(END)
    on_phones(laptop, {1: NINE[1:4]})
    assert goes_to(lea, first) is None and "Recap" in lea.html
    later = on_phones(laptop, {2: ["Léa", "Nour", "Paul"]})[2]
    assert goes_to(lea, first) == later.watch and "You are in, Léa!" in lea.web.get(later.watch).text


@pytest.mark.parametrize("actions", [[], [{"type": "leave", "player": "p1"}]])
def test_a_phone_leaves_a_game_that_gave_way_or_that_its_player_left(laptop, actions):
    first = on_phones(laptop, {1: NINE[:4]})[1]
    lea = first.phone("p1")
    first.act(*actions)
    later = on_phones(laptop, {2: ["Léa", "Nour", "Paul"]})[2]
    assert goes_to(lea, first) == later.watch and "You are in, Léa!" in lea.web.get(later.watch).text


def test_a_phone_keeps_its_seat_through_a_game_that_its_player_joined_late(laptop):
    first = on_phones(laptop, {1: NINE[:4]})[1]
    first.phone("p1")
    first.act(END)
    joined = on_phones(laptop, {2: NINE[5:]}, "maudit")[2]
    joined.act({"type": "join", "player": {"id": "late", "name": "Léa"}}, END)
    later = on_phones(laptop, {1: NINE[:4]})[1]
    assert list(laptop.meneur.games.get(later.id).seats) == ["p1"]


def test_a_phone_that_changed_hands_keeps_only_its_last_seat(laptop):
    first = on_phones(laptop, {1: NINE[:3]})[1]
    phone = first.phone("p1")
    first.act(END)
    phone.game = second = on_phones(laptop, {1: NINE[1:4]})[1]
    phone.enter("seat", "p1")
    second.act(END)
    third = on_phones(laptop, {1: NINE[:4]})[1]
    assert list(laptop.meneur.games.get(third.id).seats) == ["p2"]


def test_a_link_kept_from_another_evening_does_not_lead_to_tonights_table(laptop):
    first = on_phones(laptop, {1: NINE[:3]})[1]
    lea = first.phone("p1")
    first.act(END)
    with laptop.meneur.games.database.writing() as sql:
        sql.execute("UPDATE games SET started_at = started_at - 604800, ended_at = ended_at - 604800")
    laptop.restart()
    later = on_phones(laptop, {1: NINE[:3]})[1]
    browser = laptop.visitor()
    browser.set_cookie("device", lea.web.get_cookie("device", path="/w").value, path="/w")
    assert browser.get(first.watch).status_code == 200 and not laptop.meneur.games.get(later.id).seats


def new_group(laptop, name):
    form = form_of(laptop.web.get("/evening/people?new=1"))
    typed = {"group": name, "newcomers": "Léa, Gérard, Odile", "boxes.dico": "3"}
    return laptop.web.get("/evening/tables", query_string={**form, **typed})


@pytest.mark.parametrize(
    ("taken", "typed", "cause"),
    [("CM1", "cm1", "already a group called “CM1”"), (None, "", "Give the group a name")],
)
def test_a_new_group_takes_no_name_in_use_and_nothing_typed_is_lost(laptop, taken, typed, cause):
    laptop.start("dico", name=NAMES, group="CM2")
    laptop.meneur.groups.save_setup(taken, [Member("Léa")], "kids", {})
    page = new_group(laptop, typed)
    assert page.status_code == 422 and cause in words(page)
    assert f'<input name="group" value="{typed}"' in page.text and "new" in form_of(page)
    link = re.search(rf'href="(/evening/people\?group={taken or ""}&[^"]*)"', page.text)[1]
    chosen = laptop.web.get(html.unescape(link))
    assert form_of(chosen).to_dict() == {"group": taken or ""}
    for shown in (page.text, chosen.text):
        assert "Léa, Gérard, Odile</textarea>" in shown and 'name="boxes.dico" value="3"' in shown


def test_a_new_group_is_refused_if_another_screen_makes_it_first(laptop):
    form = form_of(new_group(laptop, "club"))
    start(laptop, form_of(new_group(laptop, "Club")))
    before = laptop.dump()
    page = laptop.web.post("/evening/tables", data=form, follow_redirects=True)
    assert "already a group called “Club”" in words(page) and laptop.dump() == before
    assert "Léa, Gérard, Odile</textarea>" in page.text


def address_after(laptop, form):
    """What the browser's address bar holds once the plan has been changed."""
    return laptop.web.post("/evening/tables", data=form, headers={"HX-Request": "true"}).headers[
        "HX-Replace-Url"
    ]


def test_a_reload_keeps_the_organisers_changes(laptop, begun):
    begun[1].tap({"holder": "p1"})
    form = form_of(propose(laptop, ["Léa", *NINE[5:]], ["Ada", "Bob", "A & B"]))
    move(form, "Ada", 7)
    move(form, "Paul", 0)
    form["game.7"], form["cards"], form["phones"], form["twice"] = "dico", "built-in", "1", "Léa"
    shown = laptop.web.post("/evening/tables", data=form, headers={"HX-Request": "true"})
    reloaded = laptop.web.get(address_after(laptop, form))
    assert shown.text.strip() in reloaded.text and 'value="Léa" checked' in reloaded.text


def test_a_reloaded_plan_leaves_out_someone_erased(laptop, begun):
    form = form_of(propose(laptop, NINE, ["Ada"]))
    laptop.meneur.groups.erase_person("Club", "Zoé", "Anonymous")
    reloaded = laptop.web.get(address_after(laptop, form))
    assert sorted(form_of(reloaded).getlist("name")) == sorted({*NINE, "Ada"} - {"Zoé"})
