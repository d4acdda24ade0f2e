import pytest

from tests.rigs.browser import chromium
from tests.rigs.web import Served


@pytest.fixture
def web(home, caplog):
    with Served(home) as served:
        yield served
    assert not [record for record in caplog.get_records("call") if record.threadName == "web" and record.exc_info]


@pytest.fixture(scope="module")
def reduced_motion():
    return "no-preference"


@pytest.fixture(scope="module")
def started(reduced_motion):
    with chromium(reduced_motion=reduced_motion) as running:
        yield running


@pytest.fixture
def browser(started):
    yield started
    started.close_pages()
    faults, started.faults = started.faults, []
    assert not faults
