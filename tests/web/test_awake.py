import sys
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from gm.web.http import awake


@pytest.fixture
def system(laptop, monkeypatch):
    """Stands in for wakepy, and tells whether the computer is being kept awake."""
    state = SimpleNamespace(held=False, refuses=False)

    @contextmanager
    def presenting(on_fail):
        if state.refuses:
            raise OSError("refused")
        state.held = True
        yield
        state.held = False

    monkeypatch.setitem(sys.modules, "wakepy", SimpleNamespace(keep=SimpleNamespace(presenting=presenting)))
    monkeypatch.setattr(awake, "CHECK_SECONDS", 0.005)
    monkeypatch.setattr(awake, "LINGER_SECONDS", 0.3)
    state.stop = threading.Event()
    state.thread = threading.Thread(target=awake.Awake(laptop.app).run, args=(state.stop,))
    state.thread.start()
    yield state
    state.stop.set()
    state.thread.join()
    assert not state.held


def until(condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_the_computer_stays_awake_while_a_game_is_followed_and_a_little_after(laptop, system):
    game = laptop.create("dico")
    time.sleep(0.05)
    assert not system.held
    with laptop.visitor().get(f"{game.watch}/events"):
        until(lambda: system.held)
        time.sleep(0.4)
        assert system.held
        closed = time.monotonic()
    until(lambda: not system.held)
    assert time.monotonic() - closed >= 0.3


def test_a_refusal_is_silent_and_play_goes_on(laptop, system, capfd):
    system.refuses, game = True, laptop.create("dico")
    with laptop.visitor().get(f"{game.watch}/events"):
        until(lambda: not system.thread.is_alive())
    assert laptop.web.get(game.page).status_code == 200
    assert capfd.readouterr() == ("", "")
