"""Whatever is counted by the day is stored with that day's end, which a new time zone does not move."""

from bot.casino.core import days
from bot.casino.core.visit import DAY_S, Visit

# Longer than any day. A day that ends later still was timed by a wrong clock.
FURTHEST_END_S = 2 * DAY_S


def is_today(visit: Visit, ends_at: int) -> bool:
    return visit.now_s < ends_at <= visit.now_s + FURTHEST_END_S


def end_of_today(visit: Visit) -> int:
    return days.next_midnight(visit.now_s, visit.settings.time_zone)
