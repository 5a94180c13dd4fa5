import pytest

from data.connect import open_database
from data.database import Shards
from data.journal import Journal


@pytest.fixture
async def journal(database_url):
    journal = Journal(await open_database(database_url, Shards()))
    yield journal
    await journal.close()
