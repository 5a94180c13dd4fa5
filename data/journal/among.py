"""Finding many rows by their keys in one query."""

from collections.abc import Sequence


def among(column: str, ids: Sequence[int]) -> str:
    """The SQL condition that a key's last column is one of these.

    PostgreSQL needs the range too, or it reads all of a server that its statistics do not know. SQLite would read the
    whole range in place of looking up each id, so the range is written in a way that only PostgreSQL sees through.
    """
    listed = ", ".join(f"{id:d}" for id in ids)
    return f"{column} IN ({listed}) AND NOT ({column} < {min(ids):d} OR {column} > {max(ids):d})"


def of_each_member(users: Sequence[int], *expressions: str) -> str:
    """A query for each of these users in the guild $1: their id, then each expression over their row `m`, or NULLs.

    Each is a look-up by the whole key, which PostgreSQL gets right whatever its statistics say.
    """
    row = "FROM members m WHERE m.guild = $1 AND m.user_id = column1"
    columns = ", ".join(f"(SELECT {expression} {row})" for expression in expressions)
    listed = ", ".join(f"({user:d})" for user in users)
    return f"SELECT column1, {columns} FROM (VALUES {listed}) AS wanted"
