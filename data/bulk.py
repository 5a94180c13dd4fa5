"""Changes to all of a guild's members at once: an import, a new season, an erasure.

Each is a few set-based statements, since a loop over 100,000 members would hold up every other guild.
"""

from collections.abc import Sequence

from data.database import Database, Values
from data.draft import Draft
from data.ledger import INSERT, MINT, Kind
from data.rows import Member

_STAGE = "INSERT INTO staged (guild, user_id, chips) VALUES ($1, $2, $3)"
_TALLIES = (
    *(period + tally for period in ("", "week_", "month_") for tally in ("rounds", "wins", "net", "best")),
    *("pushes", "blackjacks", "wagered", "streak", "best_streak", "worst_streak"),
)
# Every table but `guilds`, with a column by which it can be deleted in pieces.
_ERASABLE = {
    "tables": "id",
    "staged": "user_id",
    "reasons": "entry",
    "standings": "season, user_id",
    "history": "member, round",
    "ledger": "id",
    "members": "user_id",
}
_PIECE = 10_000


def stage(draft: Draft, balances: Sequence[tuple[int, int]]) -> None:
    for user, chips in balances:
        draft.append(_STAGE, user, chips)


def unstage(draft: Draft) -> None:
    draft.execute("DELETE FROM staged WHERE guild = $1")


async def staged_against_members(database: Database, guild: int) -> Values:
    """How many of the staged members are known, and the balances that they have now."""
    [row] = await database.read(
        "SELECT count(*), CAST(coalesce(sum(balance), 0) AS BIGINT) "
        "FROM staged s JOIN members m ON m.guild = s.guild AND m.user_id = s.user_id WHERE s.guild = $1",
        guild,
    )
    return row


async def apply_staged(draft: Draft, at: int, actor: int) -> None:
    draft.execute(
        "INSERT INTO members (guild, user_id, id) "
        "SELECT guild, user_id, $2 + row_number() OVER (ORDER BY user_id) FROM staged s WHERE guild = $1 "
        "AND NOT EXISTS (SELECT 1 FROM members m WHERE m.guild = s.guild AND m.user_id = s.user_id)",
        (await draft.counters()).member,
    )
    wanted = "(SELECT chips FROM staged s WHERE s.guild = $1 AND s.user_id = members.user_id)"
    await _enter_differences(draft, at, Kind.IMPORT, actor, wanted)
    draft.execute(f"UPDATE members SET balance = {wanted} WHERE guild = $1 AND balance <> {wanted}")
    unstage(draft)


async def start_season(draft: Draft, at: int, actor: int, ended: int, chips: int) -> None:
    kept = "user_id, name, balance, held, rounds, wins, net, best"
    draft.execute(
        f"INSERT INTO standings (guild, season, {kept}) "
        f"SELECT guild, {ended:d}, {kept} FROM members WHERE guild = $1 AND absent = 0"
    )
    await _enter_differences(draft, at, Kind.RESET, actor, f"CAST({chips:d} AS BIGINT)")
    zeroes = ", ".join(f"{tally} = 0" for tally in _TALLIES)
    draft.execute(f"UPDATE members SET balance = $2, {zeroes} WHERE guild = $1", chips)


async def _enter_differences(draft: Draft, at: int, kind: Kind, actor: int, wanted: str) -> None:
    draft.execute(
        f"{INSERT} WITH changes AS MATERIALIZED "
        f"(SELECT guild, id, {wanted} - balance AS gain FROM members WHERE guild = $1) "
        f"SELECT guild, $2 + row_number() OVER (), {at:d}, {kind:d}, "
        f"CASE WHEN gain > 0 THEN {MINT} ELSE id END, CASE WHEN gain > 0 THEN id ELSE {MINT} END, "
        f"abs(gain), {actor:d} FROM changes WHERE gain <> 0",
        (await draft.counters()).entry,
    )


def erase_traces(draft: Draft, member: Member, seasons: int) -> None:
    """Delete all that names a member, apart from their own row."""
    draft.execute("DELETE FROM history WHERE guild = $1 AND member = $2", member.id)
    draft.execute("DELETE FROM reasons WHERE guild = $1 AND member = $2", member.id)
    draft.execute("DELETE FROM staged WHERE guild = $1 AND user_id = $2", member.user_id)
    for season in range(1, seasons):
        draft.execute(
            "DELETE FROM standings WHERE guild = $1 AND season = $2 AND user_id = $3", season, member.user_id
        )


async def erase_piece(draft: Draft) -> bool:
    """Delete some of a guild's rows. False once nothing is left."""
    for table, key in _ERASABLE.items():
        if await draft.query(f"SELECT 1 FROM {table} WHERE guild = $1 LIMIT 1"):
            piece = f"SELECT {key} FROM {table} WHERE guild = $1 LIMIT {_PIECE}"
            draft.execute(f"DELETE FROM {table} WHERE guild = $1 AND ({key}) IN ({piece})")
            return True
    draft.execute("DELETE FROM guilds WHERE guild = $1")
    return False
