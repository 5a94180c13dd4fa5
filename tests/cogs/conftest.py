import pytest

from tests.sim import simulated


@pytest.fixture
async def server(sqlite_url, monkeypatch, caplog):
    async with simulated(sqlite_url, monkeypatch) as server:
        yield server
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []
