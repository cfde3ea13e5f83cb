"""Four friends, four phones and a tablet that nobody touches."""

from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import PHONE
from tests.browser.set_up import start_game
from tests.laptop import NAMES, ROUND
from tests.web.test_dealt import board


def test_four_phones_play_a_round_with_no_referee(tablet, device):
    start_game(tablet, "dico", NAMES[:3], cards="built-in", phones="1")
    link = "/w/" + tablet.locator(".address").inner_text().split("/w/")[1]
    phones = [device(PHONE, link) for _ in NAMES]
    phones[3].fill("#newcomer input", NAMES[3])
    phones[3].click("#newcomer button")
    tablet.get_by_role("button", name="Let in").click()
    for phone, name in zip(phones[:3], NAMES, strict=False):
        phone.get_by_role("button", name=name).click()

    for number, phone in enumerate(phones):
        expect(phone.locator("#ready .pawn")).to_have_count(number)
        phone.fill("[data-entry=text] textarea", f"bluff {number}")
        phone.click("[data-entry=text] button")
    expect(tablet.locator("#proposals li")).to_have_count(4)
    for phone in phones:
        expect(phone.locator("[data-entry=text]")).to_have_count(0)
        expect(phone.locator("#notice")).to_be_hidden()
    for phone in phones:
        phone.locator("[data-entry=vote]").first.click(timeout=30_000)
    expect(tablet.locator("#pane-moves .question")).to_contain_text("had this card")
    for page in (tablet, phones[0]):
        expect(page.locator("#bar, #now")).to_contain_text("Round 2", timeout=40_000)


def test_too_late_leaves_a_phone_when_the_writing_opens_again(server, device):
    game = server.create("dico", NAMES, cards=board())
    server.do(game, "phones", on=True)
    phone = device(PHONE, path_of(game, "watch"))
    phone.get_by_role("button", name=NAMES[0]).click()
    phone.fill("[data-entry=text] textarea", "un jus")
    server.do(game, "tap", fields={"phase": "read"})
    expect(phone.locator("#notice")).to_contain_text("Too late")
    server.do(game, "tap", fields={"phase": "write"})
    expect(phone.locator("[data-entry=text] textarea")).to_have_value("un jus")
    expect(phone.locator("#notice")).to_be_hidden()


def test_an_undo_keeps_what_a_phone_was_typing_and_does_not_call_it_late(server, device):
    game = server.create("dico", NAMES, cards=board())
    server.do(game, "phones", on=True)
    phone = device(PHONE, path_of(game, "watch"))
    phone.get_by_role("button", name=NAMES[0]).click()
    expect(phone.locator("[data-entry=text]")).to_be_visible()
    server.act(game, ROUND)
    expect(phone.locator("#now")).to_contain_text("Round 2")
    phone.fill("[data-entry=text] textarea", "un jus")
    server.do(game, "undo")
    expect(phone.locator("[data-entry=text]")).to_have_count(0)
    expect(phone.locator("#notice")).to_be_hidden()
    server.do(game, "redo")
    expect(phone.locator("[data-entry=text] textarea")).to_have_value("un jus")
