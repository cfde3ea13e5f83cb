import pytest

from bench.server import KEY, Server
from tests.table import Table


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setenv("GM_REFEREE_KEY", KEY)
    opened = Table(tmp_path / "data")
    yield opened
    opened.meneur.close()


@pytest.fixture
def elsewhere(table, tmp_path):
    """Another machine."""
    opened = Table(tmp_path / "elsewhere")
    yield opened
    opened.meneur.close()


@pytest.fixture
def server(tmp_path):
    started = Server(tmp_path / "served")
    yield started
    started.stop()
