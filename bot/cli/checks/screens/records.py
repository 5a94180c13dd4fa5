"""The screens of a member's chips, and of what they have played."""

from collections.abc import AsyncIterator

from bot.casino.economy import boards, daily, own_rounds, stats, stopping
from bot.casino.tables.actions import commitments
from bot.cli.checks.screens.screen import NORTH, Screen
from bot.client import BlackjackBot
from bot.ui.views.economy.break_view import stops_view
from bot.ui.views.economy.daily_view import daily_view
from bot.ui.views.economy.leaderboard_view import PAGE, leaderboard_view
from bot.ui.views.economy.privacy_view import privacy_view
from bot.ui.views.economy.stats_view import BalanceChart, stats_view
from bot.ui.views.history.fair_view import fair_view
from bot.ui.views.history.history_view import history_view
from bot.ui.words import language_code
from bot.workers import jobs


async def chips(bot: BlackjackBot) -> AsyncIterator[Screen]:
    yield Screen("daily chips", daily_view(await bot.casino.run(NORTH, daily.claim)))
    board = await bot.casino.read(NORTH, boards.choose, None, "season", None)
    page = await bot.casino.read(NORTH, boards.page, board, NORTH.user, 0, PAGE)
    yield Screen("leaderboard", leaderboard_view(board, page, 0, NORTH.user))
    yield Screen("break", stops_view(await bot.casino.read(NORTH, stopping.stops)))


async def past(bot: BlackjackBot) -> AsyncIterator[Screen]:
    found = await bot.casino.read(NORTH, stats.look_up, NORTH.user, NORTH.name)
    skill = await bot.rater.skill_of(NORTH.user, found.member)
    points = await bot.casino.read(NORTH, stats.balance_points, NORTH.user)
    png = await bot.slow_worker.run(NORTH.user, jobs.balance_chart, points, language_code(), found.time_zone)
    yield Screen("statistics", stats_view(found, skill, BalanceChart(points, png)))

    yield Screen("history", history_view(await bot.casino.read(NORTH, own_rounds.page), bot.deck))
    _, hashes = await bot.casino.run(NORTH, commitments.commitments, None, False)
    yield Screen("fairness", fair_view(hashes, NORTH.user, await bot.casino.read(NORTH, own_rounds.latest)))
    yield Screen("privacy", privacy_view())
