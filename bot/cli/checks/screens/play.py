"""The screens of a solo hand and of the shared tables."""

from collections.abc import AsyncIterator

from bot.casino.coach import decisions, reads
from bot.casino.core.visit import Visitor
from bot.casino.tables.actions import moves, opening, seats, solo, timeouts
from bot.casino.tables.kinds.home import HomeTable
from bot.casino.tables.table import Table
from bot.cli.checks.screens.screen import EAST, NORTH, Screen
from bot.client import BlackjackBot
from bot.ui.views.coach import hint_view, review_view
from bot.ui.views.tables import private_hand_view
from bot.ui.views.tables.list_view import list_view
from bot.ui.views.tables.table_view import table_view
from bot.words.typed.amounts import Limit


async def solo_hand(bot: BlackjackBot) -> AsyncIterator[Screen]:
    table: Table = await bot.casino.run(NORTH, solo.deal, Limit.MIN, None)
    while not table.open_round:  # a blackjack leaves nothing to decide
        table = await bot.casino.run(NORTH, solo.deal, Limit.MIN, None)
    yield Screen("solo hand", table_view(table, bot.deck))

    _, decision = await bot.casino.run(NORTH, decisions.take_hint, table.id, table.number)
    [analysis] = await bot.advisor.advise(NORTH.user, [decision])
    yield Screen("hint", hint_view.hint_view(decision, analysis, bot.deck))

    table = await play_out(bot, table)
    yield Screen("solo result", table_view(table, bot.deck))

    assert table.round
    made = await bot.casino.read(NORTH, reads.own_round, table.round.id)
    yield Screen("review", review_view.review_view(made, await bot.advisor.advise(NORTH.user, made), bot.deck))


async def house_table(bot: BlackjackBot) -> AsyncIterator[Screen]:
    table: Table = await bot.casino.run(NORTH, opening.open_table, opening.TableTerms("classic"))
    yield Screen("table taking bets", table_view(table, bot.deck))
    for member in (NORTH, EAST):
        table = await bot.casino.run(member, seats.bet, 0, 0, Limit.MIN, True)
    table = await _end_countdown(bot, table)
    yield Screen("table in play", table_view(table, bot.deck))
    yield Screen("table's result", table_view(await play_out(bot, table), bot.deck))
    yield Screen("list of tables", list_view(*await bot.casino.read(NORTH, opening.list_tables, 1)))
    await bot.casino.run(NORTH, opening.close)


async def home_game(bot: BlackjackBot) -> AsyncIterator[Screen]:
    table: Table = await bot.casino.run(NORTH, opening.open_table, opening.TableTerms("home"))
    table = await bot.casino.run(EAST, seats.join, table.id, table.number)
    table = await _end_countdown(bot, table)
    assert isinstance(table, HomeTable)
    yield Screen("home game", table_view(table, bot.deck))
    yield Screen("private hand", private_hand_view.draw(table, bot.deck, EAST.user))
    await bot.casino.run(NORTH, opening.close)


async def _end_countdown(bot: BlackjackBot, table: Table) -> Table:
    await time_out(bot, table)
    return await bot.casino.run(NORTH, opening.find)


async def time_out(bot: BlackjackBot, table: Table) -> None:
    """The clock goes to the table's deadline, and stops there."""
    deadline_s = (table.deadline_ms or 0) / 1000
    bot.casino.clock = lambda: deadline_s
    await bot.casino.run(Visitor(table.guild), timeouts.expire, table.id)


async def play_out(bot: BlackjackBot, table: Table) -> Table:
    """Each player in turn makes the move that a time-out would."""
    while round := table.open_round:
        place = round.state.to_act()[0]
        member = NORTH if round.players[place].user == NORTH.user else EAST
        table = await bot.casino.run(member, moves.move, table.id, table.number, 0, round.state.timeout_move(place))
    return table
