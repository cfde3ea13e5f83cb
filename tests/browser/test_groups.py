from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import PHONE, TV
from tests.browser.gestures import overflow
from tests.laptop import NAMES, hands

WON = {"actions": [hands(p1=8)], "options": {"target": 8}}


def test_the_filters_agree_with_the_list_after_back_a_reload_and_a_lost_connection(server, tablet):
    server.create("kids", NAMES, group="CM1", **WON)
    server.create("dico", NAMES)

    def shows(group, games):
        expect(tablet.locator("#found .list > li")).to_have_count(games)
        expect(tablet.locator("#group")).to_have_value(group)

    tablet.goto("/history")
    tablet.select_option("#group", "CM1")
    shows("CM1", 1)
    tablet.get_by_role("link", name="Recap").click()
    tablet.go_back()
    shows("CM1", 1)
    tablet.reload()
    shows("CM1", 1)
    tablet.context.set_offline(True)
    tablet.select_option("#group", "")
    expect(tablet.locator("#unreachable")).to_be_visible()
    shows("CM1", 1)
    tablet.context.set_offline(False)
    tablet.select_option("#group", "")
    shows("", 2)
    tablet.go_back()
    tablet.go_forward()
    shows("", 2)


def test_the_clubs_tv_follows_every_table_fits_the_screen_and_tells_when_it_is_cut_off(
    server, tablet, device
):
    played = {"group": "Club", "actions": [{"type": "turn"}, {"type": "end"}]}
    server.create("maudit", NAMES, **played)
    tablet.goto("/statistics?period=tonight")
    tv = device(TV, tablet.get_attribute("a[href^='/c/']", "href"), locale="fr")
    expect(tv.locator("tbody tr")).to_have_count(4)
    for table in range(8):
        server.create("maudit", [f"Joueuse {table}{n}" for n in range(6)], **played)
    expect(tv.locator("tbody tr")).to_have_count(48)
    assert tv.locator("main").bounding_box()["height"] <= TV[1]
    assert Axe().run(tv).response["violations"] == []
    tv.context.set_offline(True)
    expect(tv.locator("#unreachable")).to_be_visible()
    tv.context.set_offline(False)
    expect(tv.locator("#unreachable")).to_be_hidden()
    tablet.goto("/people/group?group=Club")
    tablet.get_by_text("Erase the whole group").click()
    tablet.get_by_role("button", name="Erase for good").dblclick()
    expect(tablet.get_by_text("The group is erased, with 9 games.")).to_be_visible()
    expect(tv.get_by_text("ne fonctionne plus")).to_be_visible()


def test_on_a_phone_the_menu_is_one_line_and_the_pages_fit_and_pass_axe(server, device):
    game = server.create("kids", ["W" * 40, "Léa"], group="M" * 40, **WON)["id"]
    server.create("kids", NAMES, **WON)
    phone, group = device(PHONE, referee=True, locale="fr"), "group=" + "M" * 40
    for path in (
        "/history",
        f"/statistics?{group}",
        f"/results/person?{group}&player={'W' * 40}",
        "/people",
        f"/people/group?{group}",
        f"/games/{game}/move",
        f"/data?games=1&copies=1&copies_id={game}",
    ):
        phone.goto(path)
        assert overflow(phone)[0] == 0 and phone.locator(".bar nav").bounding_box()["height"] == 44, path
        assert Axe().run(phone, options={"resultTypes": ["violations"]}).response["violations"] == [], path
