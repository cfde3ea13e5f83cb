"""iOS closes IndexedDB's connections in the background, and stops the worker."""

import pytest
from playwright.sync_api import expect

from bench.server import record
from tests.browser.gestures import sees, settled
from tests.browser.play_dico import vote
from tests.laptop import NAMES, ROUND
from tests.standalone.faults import LOSE_CONNECTIONS, in_worker

CUT_SHORT = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...details) {
    IDBObjectStore.prototype.put = put;
    put.apply(this, details).onsuccess = () => this.transaction.abort();
  };
}"""
ANSWER_LOST = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...details) {
    IDBObjectStore.prototype.put = put;
    this.transaction.oncomplete = this.transaction.onabort;
    put.apply(this, details);
  };
}"""
FORM_SENDER = """async (url) => {
  const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
  const body = new FormData(page.querySelector("form[method=post]"));
  return () => fetch(url, { method: "POST", body, redirect: "manual" }).then(({ status }) => status);
}"""
MOVE = {"key": "k", "version": 1, "action": ROUND}


@pytest.mark.parametrize(
    "loss",
    [f"({LOSE_CONNECTIONS})(); self.losses = 1", CUT_SHORT, ANSWER_LOST],
    ids=["before", "during", "after"],
)
def test_a_save_whose_connection_is_lost_is_made_on_another(tablet, loss):
    game = tablet.api("POST", "", record("dico", NAMES))
    in_worker(tablet, loss)
    assert tablet.api("POST", f"/{game['id']}/actions", MOVE)["version"] == 2


def test_a_storage_that_keeps_failing_is_not_called_full_and_shows_nothing_unstored(tablet):
    game = tablet.api("POST", "", record("dico", NAMES))
    delete = tablet.page.evaluate_handle(FORM_SENDER, game["urls"]["referee"] + "/delete")
    in_worker(tablet, f"({LOSE_CONNECTIONS})(); self.losses = Infinity")
    assert [delete.evaluate("(send) => send()") for _ in range(2)] == [507, 507]
    status, answer = tablet.fetch("GET", f"/{game['id']}")
    assert status == 507 and "the browser’s storage failed" in answer["error"]["message"]
    in_worker(tablet, "self.losses = 0")
    assert tablet.api("POST", f"/{game['id']}/actions", MOVE)["version"] == 2


def test_a_tap_made_while_the_worker_starts_is_shown_as_not_saved(tablet):
    page = tablet.open(tablet.api("POST", "", record("dico", NAMES))["urls"]["referee"])
    page.wait_for_selector("body.online")
    # So that the page cannot learn it by giving up on an answer.
    page.evaluate(
        "() => { const wait = setTimeout; setTimeout = (then, ms) => ms < 5000 && wait(then, ms); }"
    )
    tablet.stop_worker()
    vote(page, p1="p2")
    sees(page, "Your last taps are not saved yet.")
    settled(page)
    expect(page.locator('.target[value="p2"] .tray > *')).to_have_count(1)
