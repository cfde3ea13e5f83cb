"""A worker never writes its blocks over data that it did not load."""

from bench.server import record
from tests.laptop import NAMES, hands

# Copies the worker's storage, and gives the page a function that puts the copy back behind the worker's back.
COPY_STORAGE = """async () => {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const [{ name }] = await indexedDB.databases();
  const database = await result(indexedDB.open(name));
  const open = (mode) => database.transaction("folder", mode).objectStore("folder");
  const [keys, values] = await Promise.all([result(open().getAllKeys()), result(open().getAll())]);
  window.putBack = () => new Promise((resolve) => {
    const store = open("readwrite");
    store.clear();
    keys.forEach((key, index) => store.put(values[index], key));
    store.transaction.oncomplete = () => resolve();
  });
}"""


def test_a_change_on_top_of_another_history_is_refused_and_the_stored_one_goes_on(tablet):
    game = tablet.api("POST", "", record("kids", NAMES))

    def add(version, **votes):
        body = {"key": str(votes), "version": version, "action": hands(**votes)}
        return tablet.fetch("POST", f"/{game['id']}/actions", body)[0]

    tablet.page.evaluate(COPY_STORAGE)
    assert add(1, p1=1) == 200
    tablet.page.evaluate("putBack()")

    assert add(2, p2=2) == 507
    assert add(1, p3=3) == 200
    tablet.stop_worker()
    players = tablet.api("GET", f"/{game['id']}")["report"]["players"]
    assert [facts["score"] for facts in players.values()] == [0, 0, 3, 0]
