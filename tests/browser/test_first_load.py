"""What a first visit downloads, headers included."""

import pytest

from bench.server import path_of
from gm.games import GAME_TYPES
from tests.browser.conftest import PHONE, TABLET


def first_load(page, path):
    """Returns the kB of everything, and of what the page needs before it can be used."""
    network, sizes, kinds = page.context.new_cdp_session(page), {}, {}
    network.on("Network.responseReceived", lambda event: kinds.update({event["requestId"]: event["type"]}))
    network.on("Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]}))
    network.send("Network.enable")
    network.send("Network.clearBrowserCache")
    page.goto("about:blank")
    page.goto(path)
    page.locator("body.online").wait_for()
    page.evaluate("document.fonts.ready")
    assert {"Document", "Stylesheet", "Script", "Font"} <= {kinds[request] for request in sizes}
    needed = (size for request, size in sizes.items() if kinds[request] not in ("Font", "Image", "Other"))
    return sum(sizes.values()) / 1000, sum(needed) / 1000


@pytest.mark.parametrize("kind", GAME_TYPES)
def test_first_loads_keep_to_their_budgets_with_the_most_players(server, device, kind):
    game = server.create(kind, [f"Prénom {seat}" for seat in range(GAME_TYPES[kind].rules.most)])
    phone, usable = first_load(device(PHONE, locale="fr"), path_of(game, "watch"))
    referee, _ = first_load(device(TABLET, referee=True, locale="fr"), path_of(game, "referee"))
    print(f"{kind}: a phone {phone:.0f} kB, usable after {usable:.0f}; the referee {referee:.0f}")
    assert phone <= 100 and usable <= 40 and referee <= 140


def test_text_never_waits_for_a_font(device):
    page = device(PHONE, referee=True)
    fonts = page.evaluate("[...document.fonts].map((font) => [font.family, font.display])")
    assert sorted(fonts) == [["Fraunces", "swap"], ["Nunito", "swap"]]
