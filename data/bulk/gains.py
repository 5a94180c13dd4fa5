"""Entering many members' gains and losses in the ledger with one statement."""

from data.journal.draft import Draft
from data.journal.ledger import INSERT, MINT, Kind


def enter_gains(draft: Draft, at: int, kind: Kind, actor: int, gain: str, where: str) -> None:
    draft.execute(
        f"{INSERT} WITH changes AS MATERIALIZED "
        f"(SELECT guild, id, {gain} AS gain FROM members WHERE guild = $1 AND {where}) "
        "SELECT guild, (SELECT coalesce(max(id), 1) FROM ledger WHERE guild = $1) + row_number() OVER (), "
        f"{at:d}, {kind:d}, "
        f"CASE WHEN gain > 0 THEN {MINT} ELSE id END, CASE WHEN gain > 0 THEN id ELSE {MINT} END, "
        f"abs(gain), {actor:d} FROM changes WHERE gain <> 0"
    )
