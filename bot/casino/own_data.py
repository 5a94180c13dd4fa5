"""All that is stored about one member, as an archive for them to download."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import json

from bot.casino import jobs, privacy, records
from bot.casino.casino import Casino
from bot.casino.seasons import season
from bot.casino.step import Visitor
from data import queries
from data.database import Values
from data.history import Past
from data.ledger import NEWEST, Entry
from data.rows import Member

# So that the archive stays within Discord's 10 MB.
MAX_ROUNDS = 20_000
MAX_ENTRIES = 50_000
_STANDING = ("season", "name", "balance", "rounds", "wins", "net", "best")


class OwnData(NamedTuple):
    member: Member
    standings: Sequence[Values]
    entries: list[Entry]
    rounds: list[Past]


async def gather(casino: Casino, visitor: Visitor) -> OwnData | None:
    if not (member := await casino.run(visitor, privacy.stored, visitor.user)):
        return None
    database, seasons = casino.database, await casino.run(visitor, season)
    return OwnData(
        member,
        await queries.past_standings(database, member.guild, member.user_id, seasons),
        await records.many_entries(database, member.guild, NEWEST, MAX_ENTRIES, member.id, True),
        await records.many_rounds(database, member, NEWEST, MAX_ROUNDS),
    )


def archive(data: OwnData) -> bytes:
    about = {
        "note": f"Amounts in this file are hundredths of a chip. The other files hold your newest {MAX_ENTRIES:,} "
        f"ledger entries and {MAX_ROUNDS:,} rounds at most.",
        "member": data.member,
        "final_standings": [dict(zip(_STANDING, row, strict=True)) for row in data.standings],
    }
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr("member.json", json.format(json.encode(about)))
        zipped.writestr("ledger.csv", jobs.log_file(data.entries))
        zipped.writestr("rounds.jsonl", jobs.round_file(data.rounds))
    return file.getvalue()
