from contextlib import closing
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from bench.tablet import Host, Tablet, build

expect.set_options(timeout=15_000)


@cache
def built_in(folder):
    """Once a session, whichever package asks first."""
    return build(folder / "standalone")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return built_in(tmp_path_factory.getbasetemp())


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture
def host(site):
    with closing(Host(site)) as started:
        yield started


@pytest.fixture
def newcomer(playwright, host, tmp_path):
    """A tablet that has never seen Meneur."""
    with closing(Tablet(playwright, tmp_path / "profile", host.url)) as tablet:
        yield tablet
    assert tablet.faults == []


@pytest.fixture(scope="module")
def installed(playwright, site, tmp_path_factory):
    with closing(Host(site)) as host:
        tablet = Tablet(playwright, tmp_path_factory.mktemp("profile"), host.url)
        tablet.open()
    yield tablet
    tablet.close()


@pytest.fixture
def tablet(installed):
    """On the home page, with the host stopped. A module's tests share its data."""
    installed.open()
    yield installed
    for page in installed.context.pages[1:]:
        page.close()
    faults, installed.faults[:] = installed.faults[:], []
    assert faults == []
