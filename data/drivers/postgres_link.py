"""One PostgreSQL connection, with a time limit on each use and our errors in place of asyncpg's."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, cast

import asyncpg

from data.drivers.database import Fetch, StorageError, Unavailable, Unusable, Values
from data.drivers.urls import describe, for_asyncpg
from data.migrations.upgrade import check_current, check_revision

CONNECT_WAIT_S = 5.0
ANSWER_WAIT_S = 15.0
BULK_WAIT_S = 6 * 3600.0  # a migration, an audit or a copy

if TYPE_CHECKING:
    Connection = asyncpg.Connection[asyncpg.Record]
else:
    Connection = asyncpg.Connection

# With the keepalives, the server frees the locks of a machine that vanished in 25 s, not two hours.
# JIT compiling takes longer than any of our queries.
_SESSION = """
SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
SET tcp_user_timeout = 25000; SET jit = off; SET application_name = 'blackjack-bot'
"""
_TABLES = """
SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
WHERE nspname = current_schema() AND relkind IN ('r', 'p')
AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
"""
# ValueError is how asyncpg rejects a URL.
_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError, ValueError)
# Connection, resources, shutdown, system, a read-only standby, a lock.
_FOR_EVERYONE = ("08", "53", "57", "58", "25006", "55P03")


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):  # its own text names no file
        return "a certificate, key or socket that the URL names is not there"
    # The lines after the first quote whole rows, with members' names and hidden cards.
    return str(error).partition("\n")[0] or "no answer in time"


class Link:
    def __init__(self, url: str) -> None:
        self.url = url
        self._connection: Connection | None = None
        self.place = describe(url)

    @property
    def is_open(self) -> bool:
        return self._connection is not None and not self._connection.is_closed()

    async def connect(self) -> None:
        self.drop()
        try:
            self._connection = await asyncpg.connect(for_asyncpg(self.url), timeout=CONNECT_WAIT_S)
        except _FAILURES as error:
            raise Unavailable(f"Cannot connect to {self.place}: {_cause(error)}") from None
        async with self.use(CONNECT_WAIT_S) as connection:
            await connection.execute(_SESSION)

    @asynccontextmanager
    async def use(self, wait_s: float | None = None) -> AsyncIterator[Connection]:
        if (connection := self._connection) is None:
            raise Unavailable("the connection was lost")
        try:
            async with asyncio.timeout(wait_s or ANSWER_WAIT_S):
                yield connection
        except _FAILURES as error:
            everyone = str(getattr(error, "sqlstate", "")).startswith(_FOR_EVERYONE)
            if everyone or isinstance(error, OSError) or connection.is_closed():
                self.drop()
                raise Unavailable(_cause(error)) from None
            raise StorageError(_cause(error)) from None
        except BaseException:
            # Above all when cancelled: nobody knows what the server is still doing.
            self.drop()
            raise

    async def fetch(self, sql: str, *args: Any, wait_s: float | None = None) -> Sequence[Values]:
        async with self.use(wait_s) as connection:
            # Plain tuples, as from SQLite.
            return [tuple(row) for row in await connection.fetch(sql, *args)]

    async def execute(self, script: str, wait_s: float | None = None) -> None:
        async with self.use(wait_s) as connection:
            await connection.execute(script)

    async def revision(self) -> str | None:
        """The database's format, or None if it is empty. Refuses a foreign or newer one."""
        tables = {name for (name,) in await self.fetch(_TABLES)}
        if not tables:
            return None
        ours = {"alembic_version", "ledger", "guilds"} <= tables
        found = await self.fetch("SELECT version_num FROM alembic_version") if ours else []
        if len(found) != 1:
            raise Unusable(
                f"{self.place} holds tables that are not blackjack-bot's, such as {min(tables)}. "
                "It was not changed. Give the bot a database of its own."
            )
        check_revision(found[0][0])
        return cast("str", found[0][0])

    def drop(self) -> None:
        """Close at once. The server rolls back what is open, and frees the locks."""
        if self._connection is not None:
            self._connection.terminate()
            self._connection = None


@asynccontextmanager
async def snapshot(url: str) -> AsyncIterator[Fetch]:
    link = Link(url)
    try:
        await link.connect()
        await link.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        check_current(await link.revision(), link.place)
        yield lambda sql, *args: link.fetch(sql, *args, wait_s=BULK_WAIT_S)
    finally:
        link.drop()
