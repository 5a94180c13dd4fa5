"""The break and the daily loss limit that a member has chosen, as they stand now."""

from bot.casino.core.visit import Visit
from bot.casino.stakes.today import is_today
from data.journal.rows import Limits, Member


async def limits_of(visit: Visit, user: int) -> Limits:
    alias = visit.alias(user)
    return await visit.get(Limits, alias) or Limits(visit.guild.guild, alias)


def is_on_break(visit: Visit, limits: Limits) -> bool:
    return visit.now_s < limits.break_until


def loss_limit(visit: Visit, limits: Limits) -> int:
    """The limit in force, or 0 for none."""
    if limits.looser_from and limits.looser_from <= visit.now_s:
        return limits.looser_limit
    return limits.loss_limit


def net_today(visit: Visit, member: Member) -> int:
    return member.day_net if is_today(visit, member.day_ends_at) else 0


def room(visit: Visit, member: Member, limits: Limits) -> int | None:
    """How much more the member may put in play, or None if they have set no limit.

    Chips in play count as lost until they are settled, so no run of cards can take a member past their limit.
    """
    if is_on_break(visit, limits):
        return 0
    if limit := loss_limit(visit, limits):
        return max(limit + net_today(visit, member) - member.held, 0)
    return None
