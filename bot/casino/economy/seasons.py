"""Ending a season: every round is played out, the standings are kept, and everyone starts again.

It is done in many small actions, so that other servers' presses get in between. From the first to the last the server
takes no member's action, and an effect that is stored with the first sees it through after a crash.
"""

from collections.abc import Mapping

from bot.casino.admin.imports.pending import refuse_while_importing
from bot.casino.core import days
from bot.casino.core.casino import Casino
from bot.casino.core.inquiry import Inquiry
from bot.casino.core.step import Step
from bot.casino.core.visit import Visit, Visitor
from bot.casino.economy import boards
from bot.casino.effects.effect import Effect, schedule
from bot.casino.tables.actions import upkeep
from bot.casino.tournaments.actions import upkeep as tournaments
from bot.words.message import msg
from bot.words.refusal import Refusal
from data.bulk import seasons
from data.drivers.database import StorageError
from data.journal.writer import Busy
from data.queries import lookups

ROLL_PLACES = 10
_TABLES_A_PIECE = 10
_EARLIEST_ZONE = "UTC+14:00"


class MonthEnds(Effect, frozen=True):
    KIND = "month-ends"
    GIVEN_UP_AFTER_S = None
    season: int
    month: int


class SeasonEnds(Effect, frozen=True):
    KIND = "season-ends"
    GIVEN_UP_AFTER_S = None


class RollCall(Effect, frozen=True):
    """Asking Discord whether a season's leaders are still members, before they are announced."""

    KIND = "roll-call"
    season: int


async def season(visit: Visit) -> int:
    return visit.guild.season


async def reset(casino: Casino, visitor: Visitor, season: int) -> None:
    """End a season at a manager's word."""
    await casino.run(visitor, _begin_by_hand, season)
    try:
        await carry_on(casino, visitor.guild)
    except (Busy, StorageError):
        raise Refusal(msg("The season is ending, but my database is having trouble. I will keep trying.")) from None


async def _begin_by_hand(step: Step, season: int) -> None:
    step.require_manager()
    if step.guild.season != season:
        raise Refusal(msg("Season {season} has already ended, so nothing was changed.", season=season))
    await refuse_while_importing(step)
    _begin(step, actor=(await step.me()).id)


def await_end_of_month(step: Step) -> None:
    """For a season that is to end with this month."""
    month = days.month_of(step.now_s, step.settings.time_zone)
    # The time zone can change meanwhile, so it is not looked at until the month has ended somewhere.
    schedule(step, MonthEnds(step.guild.season, month), days.end_of_month(month, _EARLIEST_ZONE))


async def end_with_month(step: Step, due: MonthEnds) -> None:
    """Does nothing if the owners have since stopped monthly seasons, or ended this one."""
    if not step.settings.monthly_seasons or step.guild.season != due.season or step.guild.ending:
        return
    ends_s = days.end_of_month(due.month, step.settings.time_zone)
    if step.now_s < ends_s:
        schedule(step, due, ends_s)
    else:
        await refuse_while_importing(step)
        _begin(step, actor=0)


def _begin(step: Step, actor: int) -> None:
    step.guild.ending = 1
    step.guild.ending_by = actor
    step.guild.ending_after = seasons.BEFORE_ALL
    schedule(step, SeasonEnds())


async def carry_on(casino: Casino, guild: int) -> None:
    """Returns when no season is ending in the server. Any number of callers may be at it at once."""
    while await casino.run(Visitor(guild), _end_some):
        pass


async def _end_some(step: Step) -> bool:
    guild = step.guild
    if not guild.ending:
        return False
    if guild.ending_after == seasons.BEFORE_ALL and await tournaments.cancel_some_for_season(step):
        return True
    if guild.ending_after == seasons.BEFORE_ALL and (tables := await lookups.open_tables(step.draft, _TABLES_A_PIECE)):
        for table in tables:
            await upkeep.end_for_season(step, table.id)
        return True

    zone = step.settings.time_zone
    week = days.week_of(step.now_s, zone)
    month = days.month_of(step.now_s, zone)
    turn = seasons.Turn(guild.season, step.now_s, guild.ending_by, step.settings.starting_chips, week, month)
    last = await seasons.restart_members(step.draft, turn, guild.ending_after)
    if last is not None:
        guild.ending_after = last
        return True

    schedule(step, RollCall(guild.season))
    guild.season += 1
    guild.ending = 0
    guild.ending_by = 0
    guild.ending_after = 0
    if step.settings.monthly_seasons:
        await_end_of_month(step)
    return False


async def leaders(inquiry: Inquiry, season: int) -> set[int]:
    """Whoever is on the first page of any of a past season's boards."""
    found: set[int] = set()
    for by, measure in boards.MEASURES.items():
        if measure.in_final_standings:
            page = await boards.page(inquiry, boards.final_board(by, season), 0, 0, ROLL_PLACES)
            found.update(row.user_id for row in page.rows)
    return found


async def keep_roll(step: Step, season: int, names: Mapping[int, str | None]) -> None:
    """A name for each member who is in the server, and None for each who has left."""
    await boards.note_members(step, names.items())
    seasons.keep_roll(step.draft, season, [(user, name is not None) for user, name in names.items()])
