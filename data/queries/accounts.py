"""From a user to their accounts, and from accounts to whose they are."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from data.drivers.database import Database, Fetch, Values


class Person(NamedTuple):
    user: int  # negative once they are erased
    name: str


async def accounts_of(fetch: Fetch, user: int) -> Sequence[Values]:
    """Guild and account number of each."""
    sql = "SELECT guild, id FROM members WHERE guild IN (SELECT guild FROM guilds) AND user_id = $1 ORDER BY guild"
    return await fetch(sql, user)


async def people(database: Database, guild: int, accounts: Iterable[int]) -> dict[int, Person]:
    sql = "SELECT user_id, name FROM members WHERE guild = $1 AND id = $2 AND id > 1"
    return {account: Person(*row) for account in accounts for row in await database.read(sql, guild, account)}
