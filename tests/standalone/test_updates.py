"""The first visit, and new versions."""

import base64
import gzip
import hashlib
import json
import shutil

import pytest
from playwright.sync_api import expect

from bench.server import record
from tests.browser.gestures import sees
from tests.laptop import NAMES, ROUND

MARK = "Second version"
# Asks for an update, and gives the state in which the new worker ends up.
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker?.state === "installing") await new Promise((later) => setTimeout(later, 20));
  return worker?.state ?? "redundant";
}"""


@pytest.fixture(scope="module")
def second(site, tmp_path_factory):
    """The site as a build would leave it after a change to one template."""
    folder = shutil.copytree(site, tmp_path_factory.mktemp("second") / "site")
    opening, described = (folder / "worker.js").read_text().rstrip(");\n").split("serve(")
    release = json.loads(described)
    part = release["parts"]["meneur"]
    index, content = gzip.decompress((folder / part["file"]).read_bytes()).split(b"\n", 1)
    (folder / part["file"]).unlink()
    files, offset = {}, 0
    for name, size in json.loads(index):
        files[name], offset = content[offset : offset + size], offset + size
    files["templates/shell.html"] = files["templates/shell.html"].replace(
        b"</body>", f"{MARK}</body>".encode()
    )
    index = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    packed = gzip.compress(b"".join([index, b"\n", *files.values()]), 1)
    sha256 = base64.b64encode(hashlib.sha256(packed).digest()).decode()
    part.update(file="parts/meneur-second.bin", size=len(packed), sha256=sha256)
    (folder / part["file"]).write_bytes(packed)
    (folder / "worker.js").write_text(f"{opening}serve({json.dumps(release | {'id': 'second'})});")
    return folder


def restarted(tablet):
    tablet.close()
    tablet.start()
    return tablet.open().inner_text("body")


def test_a_new_version_waits_for_the_end_of_the_game_then_opens_the_old_data(newcomer, host, second):
    tablet = newcomer
    tablet.open()
    game = tablet.api("POST", "", record("dico", NAMES, actions=[ROUND]))
    host.folder, host.cut = second, "meneur-second"
    assert tablet.page.evaluate(UPDATE) == "redundant"
    assert MARK not in restarted(tablet)

    host.cut, host.asked = None, []
    while tablet.page.evaluate(UPDATE) != "installed":
        pass
    assert {path.split("/")[-1] for path in host.asked if path.endswith(".bin")} == {"meneur-second.bin"}
    host.close()
    assert MARK not in tablet.open().inner_text("body")
    sees(tablet.page, "A new version is ready")
    assert MARK not in restarted(tablet)

    ended = tablet.api(
        "POST", f"/{game['id']}/actions", {"key": "k", "version": 2, "action": {"type": "end"}}
    )
    assert MARK in restarted(tablet)
    assert tablet.api("GET", f"/{game['id']}")["record"] == ended["record"]
    tablet.page.wait_for_function("async () => (await caches.keys()).length === 1")


def test_a_first_visit_shows_progress_survives_a_cut_and_ends_ready_to_install(newcomer, host):
    page, host.cut = newcomer.page, "packages"
    page.goto("./")
    sees(page, "The download did not finish")
    assert 0.5 < page.locator("progress").evaluate("(bar) => bar.value") < 1

    host.cut, host.asked = None, []
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("ready to work offline")).to_be_visible(timeout=60_000)
    assert not any("engine" in path for path in host.asked)
    newcomer.api("POST", "", record("dico", NAMES))
    # A browser run by a script is never granted lasting storage.
    sees(newcomer.open(), "has not promised to keep your games")
    host.close()
    tools = newcomer.context.new_cdp_session(page)
    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["name"]) == ([], "Meneur")
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_a_browser_that_is_too_old_gets_one_sentence_and_downloads_nothing(newcomer, host):
    newcomer.page.add_init_script("delete window.DecompressionStream")
    newcomer.page.goto("./")
    expect(newcomer.page.locator("p:visible")).to_have_text(
        ["This browser is too old for Meneur: update it, or use another device."]
    )
    assert not any("parts" in path for path in host.asked)
