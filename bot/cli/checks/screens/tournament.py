"""The screens of a tournament."""

from collections.abc import AsyncIterator

from bot.casino.tables import stored
from bot.casino.tables.actions import solo
from bot.casino.tables.table import Table
from bot.casino.tournaments import reads
from bot.casino.tournaments.actions import entering, managing
from bot.casino.tournaments.format import MIN_BET
from bot.cli.checks.screens.play import play_out, time_out
from bot.cli.checks.screens.screen import EAST, NORTH, Screen
from bot.client import BlackjackBot
from bot.ui.views.tables.table_view import table_view
from bot.ui.views.tournaments import result_view, standings_view
from data.queries.tournaments import lobby_id


async def from_start_to_result(bot: BlackjackBot) -> AsyncIterator[Screen]:
    id = await bot.casino.run(NORTH, managing.create, managing.TournamentTerms())
    for member in (NORTH, EAST):
        table: Table = await bot.casino.run(member, entering.join, id, 0)
        table = await bot.casino.run(member, solo.deal_again, table.id, table.number, 0, MIN_BET, "")
        table = await play_out(bot, table)
    yield Screen("qualifier", table_view(table, bot.deck))
    yield Screen("tournament", standings_view.draw(await bot.casino.read(NORTH, reads.standings, id)))

    await _work_through_lobby(bot, id)
    final = await bot.casino.read(NORTH, reads.final, id)
    assert final
    yield Screen("tournament's final", table_view(final, bot.deck))
    while final:
        await time_out(bot, final)
        final = await bot.casino.read(NORTH, reads.final, id)

    await _work_through_lobby(bot, id)
    standings = await bot.casino.read(NORTH, reads.standings, id)
    yield Screen("tournament's result", result_view.draw(standings, with_picture=True))


async def _work_through_lobby(bot: BlackjackBot, id: int) -> None:
    """Until it waits for the final, or the tournament is over."""
    while (lobby := await bot.casino.read(NORTH, stored.load, lobby_id(id))) and lobby.deadline_ms:
        await time_out(bot, lobby)
