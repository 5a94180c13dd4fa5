"""Chips that passed from one member to another, as a gift or in the home game."""

from typing import NamedTuple

from data.drivers.database import Database
from data.journal.rows import Row

# The condition is that of an index, word for word.
_PAGE = (
    "SELECT id, at, abs(source), abs(target), amount FROM ledger WHERE guild = $1 AND id < $2 "
    "AND kind IN (3, 4, 13) AND abs(source) > 1 AND abs(target) > 1 ORDER BY id DESC LIMIT $3"
)


class Receipts(Row):
    """What a member has received in one day. It is kept only in a server that caps this."""

    TABLE = "receipts"
    guild: int
    alias: int  # not their id, so that it can outlast their erasure
    chips: int
    reserved: int  # the most that they could yet win in open rounds
    day_ends_at: int


class Passed(NamedTuple):
    entry: int
    at: int
    giver: int  # this and the next are accounts
    receiver: int
    amount: int


async def passed(database: Database, guild: int, before: int, limit: int) -> list[Passed]:
    """Newest first."""
    return [Passed(*row) for row in await database.read(_PAGE, guild, before, limit)]
