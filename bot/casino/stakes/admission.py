"""Who may put chips at stake, and where."""

from bot.casino.core.step import Step
from bot.casino.core.visit import Visit
from bot.casino.stakes import limits
from bot.casino.stakes.today import end_of_today, is_today
from bot.words.message import msg
from bot.words.refusal import Refusal
from bot.words.values import ChannelId, Chips, Moment, RoleId, Soon
from data.journal.rows import FOR_GOOD, Member


async def admit(step: Step, member: Member) -> None:
    """Refuse the visitor a place in a new round, if they may not have one."""
    require_player(step, member)
    await refuse_on_break(step, member)
    require_channel(step)


def require_player(visit: Visit, member: Member) -> None:
    """Refuse a visitor who may not bet, claim or give."""
    refuse_banned(visit, member)
    role = visit.settings.player_role
    if role and not visit.visitor.has_role(role):
        raise Refusal(msg("You need the {role} role to play. Ask a server manager for it.", role=RoleId(role)))


def is_player(visit: Visit, member: Member) -> bool:
    try:
        require_player(visit, member)
    except Refusal:
        return False
    return True


def refuse_banned(visit: Visit, member: Member) -> None:
    if member.banned_until == FOR_GOOD:
        raise Refusal(msg("You are banned from this server's casino. A server manager can lift the ban."))
    if visit.is_banned(member):
        raise Refusal(msg("You are banned from this server's casino until {when}.", when=Moment(member.banned_until)))


def require_channel(visit: Visit) -> None:
    allowed = visit.settings.channels
    if allowed and visit.visitor.channel not in allowed and visit.visitor.parent not in allowed:
        raise Refusal(msg("Blackjack is played in {channels}.", channels=[ChannelId(id) for id in allowed]))


async def refuse_on_break(visit: Visit, member: Member) -> None:
    chosen = await limits.limits_of(visit, member.user_id)
    if limits.is_on_break(visit, chosen):
        raise Refusal(msg("You are on a break until {when}.", when=Moment(chosen.break_until)))


async def stakeable(visit: Visit, member: Member) -> int:
    """The most that a member can put in play now: their balance, or less by their own limits."""
    room = limits.room(visit, member, await limits.limits_of(visit, member.user_id))
    return member.balance if room is None else min(member.balance, room)


async def require_room(visit: Visit, member: Member, amount: int) -> None:
    """Refuse to put more chips in play than the member's own limits allow."""
    room = limits.room(visit, member, await limits.limits_of(visit, member.user_id))
    if room is None or amount <= room:
        return
    await refuse_on_break(visit, member)
    day_ends_s = member.day_ends_at if is_today(visit, member.day_ends_at) else end_of_today(visit)
    raise Refusal(
        msg(
            "That could take you past your daily loss limit, which leaves room for {room} more in play.",
            room=Chips(room),
        ),
        msg("The day ends {when}. {/break} shows your limits.", when=Soon(day_ends_s)),
    )


def count_result(step: Step, member: Member, change: int) -> None:
    """Count chips won or lost towards the day's loss limit, which the member may yet set."""
    if not is_today(step, member.day_ends_at):
        member.day_ends_at = end_of_today(step)
        member.day_net = 0
    member.day_net += change
