import sys

import pytest

pytest.register_assert_rewrite("tests.process.rig", "tests.process.witness")

from tests.loopback import Discord  # noqa: E402
from tests.process.rig import Rig  # noqa: E402
from tests.process.sizes import Sizes  # noqa: E402

collect_ignore_glob = ["test_*"] if sys.platform == "win32" else []  # they need signals


@pytest.fixture
def sizes(request):
    return getattr(request.config, "sizes", Sizes())


@pytest.fixture
async def discord(sizes):
    async with Discord(seed=sizes.seed) as discord:
        yield discord


@pytest.fixture
def rig(discord, database_url):
    return Rig(discord, database_url)


@pytest.fixture
def sqlite_rig(discord, sqlite_url):
    return Rig(discord, sqlite_url)


@pytest.fixture
def postgres_rig(discord, postgres_url):
    return Rig(discord, postgres_url)
