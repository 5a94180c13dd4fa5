"""The daily chips, and the bonus for claiming them day after day."""

from typing import NamedTuple

from bot.casino.core import days
from bot.casino.core.step import Step
from bot.casino.core.visit import DAY_S, Visit
from bot.casino.stakes import admission, limits
from bot.casino.stakes.today import FURTHEST_END_S, end_of_today
from bot.words.message import msg
from bot.words.refusal import Refusal
from bot.words.values import Soon
from data.journal.ledger import MINT, Kind
from data.journal.rows import Member

STREAK_GAP_S = 2 * DAY_S


class Daily(NamedTuple):
    balance: int
    amount: int  # with the bonus
    bonus: int
    streak: int
    bonus_grows: bool
    next_s: int


async def claim(step: Step) -> Daily:
    member = await step.me()
    settings = step.settings
    admission.require_player(step, member)
    await admission.refuse_on_break(step, member)
    if not settings.daily:
        raise Refusal(msg("This server gives no daily chips."))
    if (due_s := due_at(step, member)) > step.now_s:
        raise Refusal(msg("You have had today's chips. The next are due {when}.", when=Soon(due_s)))

    if not await streak_is_alive(step, member):
        member.daily_streak = 0
    member.daily_streak += 1
    member.daily_at = step.now_s
    member.daily_due_at = end_of_today(step)
    bonus = settings.daily * (min(member.daily_streak, settings.streak_days) - 1) // 10
    amount = settings.daily + bonus
    await step.transfer(Kind.DAILY, MINT, member, amount)
    bonus_grows = member.daily_streak < settings.streak_days
    return Daily(member.balance, amount, bonus, member.daily_streak, bonus_grows, member.daily_due_at)


def due_at(visit: Visit, member: Member) -> int:
    """When the member's next daily chips are due."""
    if not member.daily_due_at or member.daily_due_at > visit.now_s + FURTHEST_END_S:
        return 0  # never claimed, or claimed by a clock that was far ahead
    # If the time zone has changed since, the day that was paid for runs out first, and then the new zone's.
    return days.next_midnight(member.daily_due_at - 1, visit.settings.time_zone)


async def streak_is_alive(visit: Visit, member: Member) -> bool:
    chosen = await limits.limits_of(visit, member.user_id)
    if chosen.streak_waits and visit.now_s < chosen.break_until + STREAK_GAP_S:
        return True
    # The clocks going back, or a change of time zone, can put the end of the next day more than 48 hours off.
    end_of_next_day = days.next_midnight(due_at(visit, member), visit.settings.time_zone)
    return visit.now_s < max(member.daily_at + STREAK_GAP_S, end_of_next_day)
