import gc
import os
import sys

import pytest

from bench.server import KEY, Server
from tests import quick_start
from tests.laptop import Laptop

# Each run, and each test's server, would otherwise compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_collection_finish():
    """Keeps the collector from walking every module and test again and again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def compiled_templates(tmp_path_factory):
    """The folder of the cache, new at each run: Jinja notices a changed source, but not changed settings."""
    folder = tmp_path_factory.mktemp("templates")
    quick_start.install(folder)
    return folder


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
def server(tmp_path, compiled_templates):
    command = [sys.executable, "-m", "tests.quick_start", str(compiled_templates), "serve"]
    started = Server(tmp_path / "served", command=command)
    yield started
    started.stop()
