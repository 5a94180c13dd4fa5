"""What the rest of the program needs from a database, whichever one it is."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, Protocol

Values = Sequence[Any]
# SQL with parameters written $1, $2 …, and the rows of values to run it with.
Statement = tuple[str, Sequence[Values]]
Fetch = Callable[..., Awaitable[Sequence[Values]]]

MAX_SHARDS = 65_535
RESTORED = "The database was restored from a backup. Its open rounds are called off, and its tables get new secrets."


class StorageError(Exception):
    """A statement failed, and its transaction changed nothing."""


class Unavailable(StorageError):
    """The database is locked, full or unreachable, so every other statement would fail too."""


class Uncertain(Unavailable):
    """A commit was sent, and the database has not been able to say whether it took effect."""


class Unusable(Exception):
    """This process must not use this database. The text tells the operator why, and what to do."""


class Shards(NamedTuple):
    """The servers that this process owns."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def owns(self, column: str) -> str:
        """Discord's sharding formula as an SQL condition."""
        return f"({column} >> 22) % {self.total} IN ({', '.join(map(str, self.ids))})"


class Database(Protocol):
    # How often it has been restored from a backup. Whatever was secret before the last time may have been published.
    restores: int
    on_damage: Callable[[Unusable], None]  # called if it turns out to be damaged after it was opened

    @property
    def is_owned(self) -> bool:
        """False while another process could have taken this one's servers."""

    async def reconnect(self) -> bool:
        """Restore the writing connection if it was lost. True means that cached rows may be out of date."""

    async def fetch(self, sql: str, *args: Any) -> Sequence[Values]:
        """Query on the writing connection. Only the journal calls this, one call at a time."""

    async def commit(self, statements: Sequence[Statement]) -> None:
        """Run the statements as one durable transaction."""

    async def read(self, sql: str, *args: Any) -> Sequence[Values]:
        """Query what is committed, without making the writer wait. Servers take turns: see sharing.py."""

    async def close(self) -> None: ...
