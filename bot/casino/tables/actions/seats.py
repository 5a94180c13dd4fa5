"""What members do at a shared table, other than play a hand."""

from bot.casino.core.inquiry import Inquiry
from bot.casino.core.step import Step
from bot.casino.tables import stored
from bot.casino.tables.actions.opening import find
from bot.casino.tables.kinds.home import HomeTable
from bot.casino.tables.kinds.shared import SharedTable
from bot.casino.tables.table import Stale
from bot.words.message import msg
from bot.words.refusal import Refusal
from bot.words.typed.amounts import Amount


async def betting_range(inquiry: Inquiry) -> tuple[int, int, int]:
    """What the visitor has to bet with at the channel's table, and its limits."""
    user = inquiry.visitor.user
    return (await find(inquiry)).betting_range(user, await inquiry.balance_of(user))


async def bet(step: Step, id: int, number: int, amount: Amount | None, typed: bool) -> SharedTable:
    """No amount repeats the last bet."""
    table = await find(step, id, number)
    member = await step.me()
    player = table.player_of(member.user_id)
    # An old button may be a double-click, or have shown an earlier round's card. A blind bet that was typed is neither.
    if id and player and number < player.since and not (typed and table.BETS_BLIND):
        raise Stale(table)
    if amount is None and not member.last_bet:
        raise Refusal(msg("You have no bet to repeat yet. Choose an amount."))
    await table.bet(step, member.last_bet if amount is None else amount)
    return await stored.move_on_and_save(step, table)


async def deal_early(step: Step, id: int, number: int) -> SharedTable:
    table = await _between_rounds(step, id, number)
    table.check_early_deal(step)
    if step.settings.offers(table.preset):
        await table.deal(step)
    return await stored.move_on_and_save(step, table)


async def _between_rounds(step: Step, id: int, number: int) -> SharedTable:
    table = await find(step, id, number)
    if number != table.number or table.open_round:
        raise Stale(table)
    return table


async def leave(step: Step, id: int, number: int) -> SharedTable:
    table = await find(step, id, number)
    if not await table.remove(step, step.visitor.user):
        raise Refusal(msg("You are not at this table, or are already leaving after this round."))
    return await stored.move_on_and_save(step, table)


async def join(step: Step, id: int, number: int) -> HomeTable:
    table = await stored.pressed(step, HomeTable, id, number)
    await table.join(step)
    return await stored.move_on_and_save(step, table)


async def set_maximum(step: Step, id: int, number: int, amount: Amount) -> HomeTable:
    table = await stored.pressed(step, HomeTable, id, number)
    table.set_maximum(step, amount)
    return await stored.move_on_and_save(step, table)


async def pass_the_deal(step: Step, id: int, number: int) -> HomeTable:
    table = await stored.pressed(step, HomeTable, id, number)
    await table.pass_the_deal(step)
    return await stored.move_on_and_save(step, table)
