import pytest

from bench.server import KEY, Server
from tests.laptop import Laptop


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    monkeypatch.setenv("GM_REFEREE_KEY", KEY)
    opened = Laptop(tmp_path / "data")
    yield opened
    opened.meneur.close()


@pytest.fixture
def elsewhere(laptop, tmp_path):
    """Another machine."""
    opened = Laptop(tmp_path / "elsewhere")
    yield opened
    opened.meneur.close()


@pytest.fixture
def server(tmp_path):
    started = Server(tmp_path / "served")
    yield started
    started.stop()
