from bench.server import record
from tests.browser.gestures import follow, press, sees
from tests.browser.play_dico import vote
from tests.laptop import NAMES
from tests.web.test_dealt import board


def test_the_tablet_is_passed_round_and_a_dealt_card_turned_over_with_no_server(tablet):
    game = tablet.api("POST", "", record("dico", NAMES, cards=board()))
    page = tablet.open(f"games/{game['id']}/layout")
    follow(page, "Pass the tablet round")
    follow(page, "Next: Marc")
    page.hover("#hold button")
    page.mouse.down()
    sees(page, "Une grosse lanterne.")
    page.mouse.up()
    follow(page, "Back to the game")
    vote(page, p1="p2", p2="p3", p3="p2", p4="p3")
    assert "lanterne" not in page.content()
    press(page, "Turn it over")
    sees(page, "Marc had this card!")
