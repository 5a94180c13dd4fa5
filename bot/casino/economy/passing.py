"""The limits on passing chips between members, which keep spare accounts from feeding a main one."""

from bot.casino.core.step import Step
from bot.casino.core.visit import DAY_S, Visit
from bot.casino.stakes.today import end_of_today, is_today
from bot.words.message import msg, msg_plural
from bot.words.refusal import Refusal
from bot.words.values import Soon
from data.queries.passed import Receipts

UNLIMITED = 2**62


def require_may_pass(visit: Visit) -> None:
    """Refuse the visitor anything by which their chips could reach another member."""
    settings = visit.settings
    if not settings.transfers:
        raise Refusal(msg("Chips may not pass between members in this server."))
    old_enough_s = visit.visitor.created_s + settings.account_days * DAY_S
    if settings.account_days and visit.now_s < old_enough_s:
        raise Refusal(
            msg_plural(
                "Your chips can pass to other members once your Discord account is {count} day old, {when}.",
                "Your chips can pass to other members once your Discord account is {count} days old, {when}.",
                settings.account_days,
                when=Soon(old_enough_s),
            ),
            msg("You can play against the house with {/blackjack}."),
        )
    settled_in_s = visit.visitor.joined_s + settings.server_days * DAY_S
    if settings.server_days and visit.now_s < settled_in_s:
        raise Refusal(
            msg_plural(
                "Your chips can pass to other members once you have been in this server for {count} day, {when}.",
                "Your chips can pass to other members once you have been in this server for {count} days, {when}.",
                settings.server_days,
                when=Soon(settled_in_s),
            ),
            msg("You can play against the house with {/blackjack}."),
        )


async def room_to_receive(visit: Visit, user: int) -> int:
    """How many more chips other members may pass to this one today."""
    if not visit.settings.receive_cap:
        return UNLIMITED
    receipts = await receipts_today(visit, user)
    return max(visit.settings.receive_cap - receipts.chips - receipts.reserved, 0)


async def reserve(step: Step, user: int, chips: int) -> None:
    """Set room aside for the most that a member could win, since winnings cannot be refused."""
    if step.settings.receive_cap:
        receipts = await receipts_today(step, user)
        receipts.reserved += chips
        step.draft.put(receipts.alias, receipts)


async def note_received(step: Step, user: int, chips: int, reserved: int = 0) -> None:
    """Count chips towards the member's cap, and free the room that was reserved for them."""
    if step.settings.receive_cap:
        receipts = await receipts_today(step, user)
        receipts.chips += chips
        receipts.reserved = max(receipts.reserved - reserved, 0)
        step.draft.put(receipts.alias, receipts)


async def receipts_today(visit: Visit, user: int) -> Receipts:
    alias = visit.alias(user)
    stored = await visit.get(Receipts, alias)
    if stored and is_today(visit, stored.day_ends_at):
        return stored
    return Receipts(visit.guild.guild, alias, 0, 0, end_of_today(visit))
