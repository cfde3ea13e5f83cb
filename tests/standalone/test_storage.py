"""Nothing acknowledged is lost, and nothing is done twice."""

import json
import secrets

from playwright.sync_api import expect

from bench.server import record
from tests.browser.gestures import sees, settled
from tests.browser.play_dico import had_the_card, press_main_button, vote
from tests.laptop import NAMES, ROUND, hands

# Sends actions one after another, and reports each acknowledgement.
WRITER = """async ([url, version]) => {
  for (;;) {
    const action = { type: "adjust", player: "p1", points: 1, note: `${version} `.repeat(100) };
    const body = JSON.stringify({ key: `k${version}`, version, action });
    const response = await fetch(url, { method: "POST", body }).catch(() => null);
    if (!response?.ok) return;
    version = (await response.json()).version;
    console.log(`stored ${version}`);
  }
}"""


def endless(tablet):
    return tablet.api("POST", "", record("kids", NAMES, options={"target": 5000}))


def adjustment(version):
    action = {"type": "adjust", "player": "p1", "points": 1, "note": f"{version} " * 100}
    return {"key": f"k{version}", "version": version, "action": action}


def write_until(tablet, game, count, interrupt):
    """Interrupts a run of writes, and returns the last version that was acknowledged."""
    versions = []
    tablet.page.on(
        "console", lambda line: line.text.startswith("stored") and versions.append(int(line.text[7:]))
    )
    url = f"{tablet.url}api/games/{game['id']}/actions"
    tablet.page.evaluate(f"(values) => void ({WRITER})(values)", [url, game["version"]])
    while len(versions) < count:
        tablet.page.wait_for_timeout(7)
    interrupt()
    return versions[-1]


def test_killing_the_browser_in_mid_write_loses_and_doubles_nothing(tablet, laptop):
    game = endless(tablet)
    for count in (3, 11, 20):
        acknowledged = write_until(tablet, game, count, tablet.kill)
        tablet.start()
        tablet.open()
        game = tablet.api("GET", f"/{game['id']}")
        assert game["version"] >= acknowledged
        # The last request again, as from a caller that never heard back.
        again = tablet.api("POST", f"/{game['id']}/actions", adjustment(game["version"] - 1))
        assert again["record"] == game["record"]
        notes = [int(action["note"].split()[0]) for action in game["record"]["actions"]]
        assert notes == list(range(1, game["version"]))
    # A restore checks every page of the database.
    assert laptop.upload("/data/restore", "backup", backup_of(tablet)).status_code == 303
    assert laptop.game(game["id"]).get()["record"] == game["record"]


def backup_of(tablet):
    with tablet.page.expect_download() as download:
        tablet.page.evaluate("(url) => void (location.href = url)", f"{tablet.url}data/backup.zip")
    return download.value.path().read_bytes()


def test_a_stopped_worker_comes_back_with_the_taps_made_meanwhile(tablet):
    game = tablet.api("POST", "", record("dico", NAMES))
    page = tablet.open(game["urls"]["referee"])
    for number, (voter, target) in enumerate(ROUND["votes"].items()):
        if number % 2:
            tablet.stop_worker()
        vote(page, **{voter: target})
    settled(page)
    tablet.stop_worker()
    tablet.open(game["urls"]["referee"])
    expect(page.locator("#voters .voted")).to_have_count(4)
    had_the_card(page)
    press_main_button(page)
    tablet.stop_worker()
    settled(page)
    [action] = tablet.api("GET", f"/{game['id']}")["record"]["actions"]
    assert action["votes"] == ROUND["votes"]


def test_two_windows_at_once_share_one_history(tablet):
    game, pages = endless(tablet), [tablet.page, tablet.open(page=tablet.context.new_page())]
    race = """([url, name]) => { window.done = (async () => {
      let stored = 0;
      for (let attempt = 0; stored < 15; attempt++) {
        const { version } = await (await fetch(url)).json();
        const action = { type: "adjust", player: name, points: 1 };
        const body = JSON.stringify({ key: name + attempt, version, action });
        const { status } = await fetch(`${url}/actions`, { method: "POST", body });
        if (status === 200) stored++;
        else if (status !== 409) throw new Error(status);
      }
    })(); }"""
    for page, player in zip(pages, ("p1", "p2"), strict=True):
        page.evaluate(race, [f"{tablet.url}api/games/{game['id']}", player])
    for page in pages:
        page.evaluate("done")
    tablet.stop_worker()
    players = tablet.api("GET", f"/{game['id']}")["report"]["players"]
    assert [facts["score"] for facts in players.values()] == [15, 15, 0, 0]


def test_with_the_storage_full_a_change_is_refused_and_the_rest_is_within_reach(newcomer, laptop):
    tablet = newcomer
    tablet.open()
    game = tablet.api("POST", "", record("dico", NAMES))
    # Chromium counts the room left when it opens a database, and trusts that count for a while.
    tablet.close()
    tablet.start()
    tools, origin = tablet.context.new_cdp_session(tablet.page), tablet.url.split("/club")[0]
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page = tablet.open(game["urls"]["referee"])

    body = {"key": secrets.token_hex(), "version": 1, "action": ROUND}
    status, answer = tablet.fetch("POST", f"/{game['id']}/actions", body)
    assert (status, answer["error"]["code"]) == (507, "storage")
    assert tablet.api("GET", f"/{game['id']}")["version"] == 1
    assert laptop.upload("/data/restore", "backup", backup_of(tablet)).status_code == 303
    assert laptop.game(game["id"]).actions == []
    vote(page, p1="p2")
    sees(page, "this device’s storage is full")

    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    settled(page)
    expect(page.locator("#notice")).to_be_hidden()
    tablet.stop_worker()
    tablet.open(game["urls"]["referee"])
    expect(page.locator('.target[value="p2"] .tray > *')).to_have_count(1)
    for _ in range(2):
        assert tablet.api("POST", f"/{game['id']}/actions", body)["version"] == 2


def test_a_laptop_s_backup_restores_on_the_tablet(tablet, laptop):
    game = laptop.create("kids", actions=[hands(p1=2, p2=1)])
    page = tablet.open("data")
    form = page.locator("form", has=page.locator("[name=backup]"))
    backup = laptop.web.get("/data/backup.zip").data
    form.locator("[name=backup]").set_input_files(
        {"name": "b.zip", "mimeType": "application/zip", "buffer": backup}
    )
    form.locator("button").click()
    expect(page.locator("[role=status]")).to_be_visible()
    tablet.stop_worker()
    assert tablet.api("GET", f"/{game.id}")["record"] == game.get()["record"]


def test_a_form_from_another_site_changes_nothing(tablet):
    game = endless(tablet)
    forged = json.dumps({"key": "k", "version": 1, "action": {"type": "end"}, "padding": "="}).split("=")
    for target, field in ((f"api/games/{game['id']}/actions", forged), (f"games/{game['id']}/delete", "ab")):
        other = tablet.context.new_page()
        other.set_content(
            f"<form method=post enctype=text/plain action='{tablet.url}{target}'>"
            f"<input name='{field[0]}' value='{field[1]}'><button>Send</button></form>"
        )
        with other.expect_response(lambda response: response.request.method == "POST") as answer:
            other.click("button")
        assert answer.value.status == 403
    assert tablet.api("GET", f"/{game['id']}")["version"] == 1
