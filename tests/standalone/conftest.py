from contextlib import closing

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from bench.tablet import Host, Tablet, build
from tests.browser.gestures import PATIENT_FINGER

expect.set_options(timeout=15_000)


class PatientTablet(Tablet):
    def start(self):
        super().start()
        self.context.add_init_script(PATIENT_FINGER)


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The standalone edition, built once a run by whichever process asks first."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "standalone"
    with FileLock(folder.with_suffix(".lock")):
        return folder if folder.exists() else build(folder)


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
    with closing(PatientTablet(playwright, tmp_path / "profile", host.url)) as tablet:
        yield tablet
    assert tablet.faults == []


@pytest.fixture(scope="module")
def installed(playwright, site, tmp_path_factory):
    with closing(Host(site)) as host:
        tablet = PatientTablet(playwright, tmp_path_factory.mktemp("profile"), host.url)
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
