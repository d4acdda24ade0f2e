import pytest

from tests.rigs.web import Served


@pytest.fixture
def web(home, caplog):
    with Served(home) as served:
        yield served
    assert not [record for record in caplog.get_records("call") if record.threadName == "web" and record.exc_info]
