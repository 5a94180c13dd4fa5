"""Erasing a member at their request."""

from contextlib import suppress

from bot.casino.core.casino import Casino
from bot.casino.core.inquiry import Inquiry
from bot.casino.core.step import Step
from bot.casino.core.visit import Visitor
from bot.casino.effects.effect import Effect, schedule
from bot.casino.shop.holdings import erase_holdings
from bot.casino.stakes import admission
from bot.casino.tables.actions import upkeep
from bot.casino.tournaments.actions import upkeep as tournaments
from bot.words.message import msg
from bot.words.refusal import Refusal
from data.bulk import traces
from data.drivers.database import StorageError
from data.journal.ledger import MINT, Kind
from data.journal.rows import Member
from data.journal.writer import Busy
from data.queries import events

NOTHING_STORED = msg("Nothing that names you is stored in this server.")


class Erasure(Effect, frozen=True):
    """Sees the erasure of a nameless account's rows through, after a crash."""

    KIND = "erasure"
    GIVEN_UP_AFTER_S = None
    account: int


async def named(inquiry: Inquiry) -> Member | None:
    """The visitor, if anything stored names them. The log may, though they have never played."""
    user = inquiry.visitor.user
    if await inquiry.get(Member, user) or await events.names_user(inquiry.database, inquiry.guild.guild, user):
        return await inquiry.peek(user)
    return None


async def erase(casino: Casino, visitor: Visitor, account: int) -> None:
    if not await casino.run(visitor, begin, account):
        return
    with suppress(Busy, StorageError):  # nothing that is left leads to the member, and the effect will try again
        await finish(casino, visitor.guild, account)


async def finish(casino: Casino, guild: int, account: int) -> None:
    while await casino.run(Visitor(guild), _erase_some, account):
        pass


async def _erase_some(step: Step, account: int) -> bool:
    return await traces.erase_by_account(step.draft, account)


async def begin(step: Step, account: int) -> bool:
    """Erase all that names the visitor. True if they had an account, whose rows are left for `finish`.

    The confirmation names the account, so that an old one cannot erase what a member has built since.
    """
    user = step.visitor.user
    if (await step.peek(user)).id != account:
        raise Refusal(msg("That data is already erased. {/privacy} shows where things stand."))
    member = await step.get(Member, user)
    if member:
        await _close_account(step, member)
    events.forget_user(step.draft, user)
    return member is not None


async def _close_account(step: Step, member: Member) -> None:
    user = member.user_id
    tables = await upkeep.shared_tables(step)
    await tournaments.bar(step, member)
    await upkeep.forget(step, tables, user, -member.id)

    await erase_holdings(step, user)
    await step.transfer(Kind.ERASURE, member, MINT, member.balance)
    traces.erase_by_user(step.draft, user, step.guild.season)
    schedule(step, Erasure(member.id))
    step.draft.delete(Member, user)
    # A hand at a shared table may still be waiting for the others. This nameless account is paid for it.
    step.draft.put(-member.id, Member(member.guild, -member.id, member.id, absent=1, held=member.held))

    # Without these limits, erasure would be a way to claim chips again or to escape a ban.
    kept = await step.new_member(step.alias(user))
    kept.absent = 1
    kept.banned_until = member.banned_until
    kept.daily_due_at = member.daily_due_at
    kept.topped_up_at = member.topped_up_at
    kept.gave_at = member.gave_at
    kept.day_ends_at = member.day_ends_at
    kept.day_net = member.day_net
    admission.count_result(step, kept, -member.held)  # how those hands end will not be known
