"""Cutting a change to very many rows into pieces. Each piece is an action, so other servers get their turn between."""

from typing import NamedTuple

from data.drivers.database import Values
from data.journal.draft import Draft

PIECE_ROWS = 500


class Piece(NamedTuple):
    where: str  # an SQL condition for its rows, in which $1 is the server
    last: Values  # its last row's key, after which the next piece starts


async def next_piece(draft: Draft, table: str, key: str, after: Values = (), where: str = "1 = 1") -> Piece | None:
    """The first rows whose key comes after `after`, or None if there are none.

    `key` lists integer columns in the order of an index, leaving out those that `guild` and `where` fix.
    """
    rows = f"guild = $1 AND {where}"
    if after:
        rows += f" AND ({key}) > ({_literals(after)})"
    keys = await draft.query(f"SELECT {key} FROM {table} WHERE {rows} ORDER BY {key} LIMIT {PIECE_ROWS}")
    if not keys:
        return None
    return Piece(f"{rows} AND ({key}) <= ({_literals(keys[-1])})", keys[-1])


async def delete_piece(draft: Draft, table: str, key: str, where: str = "1 = 1") -> bool:
    """Delete some of the rows. False if there were none left."""
    piece = await next_piece(draft, table, key, where=where)
    if piece:
        draft.execute(f"DELETE FROM {table} WHERE {piece.where}")
    return piece is not None


def _literals(key: Values) -> str:
    # Not parameters, so that PostgreSQL plans for this server's size and not for an average one's.
    return ", ".join(f"{part:d}" for part in key)
