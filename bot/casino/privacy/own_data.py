"""All that is stored about one member, for them to download."""

from typing import NamedTuple

from bot.casino.admin import log
from bot.casino.core.history import many_rounds
from bot.casino.core.inquiry import Inquiry
from bot.casino.economy import passing
from bot.casino.practice import stored
from bot.casino.practice.stored import Practice
from bot.casino.privacy import erasure
from bot.casino.skill.skill import Skill
from bot.casino.stakes.limits import limits_of
from data.journal.ledger import NEWEST
from data.journal.rows import Limits, Member, PastMonth, PastWeek
from data.queries import skills, standings
from data.queries.history import Past
from data.queries.shop import Holding, holdings_of
from data.queries.tournaments import Entrant, entries_of

# So that the archive stays within Discord's 10 MB.
MAX_ROUNDS = 20_000
MAX_ENTRIES = 50_000


class OwnData(NamedTuple):
    member: Member
    standings: list[dict[str, object]]
    entries: list[log.Line]
    rounds: list[Past]
    roles: list[Holding]
    received_today: int  # from other members, if the server caps that
    skill: Skill
    practice: Practice
    limits: Limits
    earlier_week: PastWeek | None
    earlier_month: PastMonth | None
    tournament_entries: list[Entrant]


async def gather(inquiry: Inquiry) -> OwnData | None:
    user = inquiry.visitor.user
    if not await erasure.named(inquiry) and not await inquiry.get(Limits, inquiry.alias(user)):
        return None
    member = await inquiry.peek(user)
    database = inquiry.database
    return OwnData(
        member,
        await standings.past_standings(database, member.guild, member.user_id, inquiry.guild.season),
        await log.newest(database, member.guild, member.id, True, log.Bookmark(), MAX_ENTRIES) if member.id else [],
        await many_rounds(database, member, NEWEST, MAX_ROUNDS),
        await holdings_of(database, member.guild, member.user_id),
        (await passing.receipts_today(inquiry, member.user_id)).chips,
        Skill.load(await skills.state_of(database, member.guild, member.id)),
        await stored.load(inquiry, member),
        await limits_of(inquiry, member.user_id),
        await inquiry.get(PastWeek, member.user_id),
        await inquiry.get(PastMonth, member.user_id),
        await entries_of(database, member),
    )
