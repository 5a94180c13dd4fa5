"""The screens of what managers do, and of the shop that they stock."""

from collections.abc import AsyncIterator

from bot.casino.admin import bans, log
from bot.casino.admin.imports import pending, plan
from bot.casino.admin.sheets.reading import read_balances
from bot.casino.coach import reads
from bot.casino.economy import podium, seasons
from bot.casino.shop import offers, purchases
from bot.cli.checks.screens.screen import EAST, NORTH, ROLE, Screen
from bot.client import BlackjackBot
from bot.ui.views.admin import bans_view, import_view, log_view, settings_view
from bot.ui.views.economy.podium_view import podium_view
from bot.ui.views.shop.offers_view import offer_view, offers_view
from bot.ui.views.shop.shop_view import shop_view, ware_view
from bot.words.chips import CHIP
from data.journal.ledger import NEWEST

# An import takes only ids of a real length.
_BALANCES = b"user_id,balance\n123456789012345678,500\n"


async def shop(bot: BlackjackBot) -> AsyncIterator[Screen]:
    await bot.casino.run(NORTH, offers.sell, ROLE, 100 * CHIP, 7)
    [offer] = await bot.casino.read(NORTH, offers.all_offers)
    yield Screen("list of offers", offers_view([offer], {ROLE: None}))
    yield Screen("offer", offer_view(ROLE, offer, None, may_offer=True))
    shelf = await bot.casino.read(EAST, purchases.shelf)
    yield Screen("shop", shop_view(shelf, {ROLE: "High roller"}))
    yield Screen("role for sale", ware_view(shelf, shelf.wares[ROLE]))


async def office(bot: BlackjackBot) -> AsyncIterator[Screen]:
    yield Screen("settings", settings_view.settings_view(await bot.casino.read(NORTH, reads.settings), "access"))

    sheet = read_balances(_BALANCES)
    id = await pending.stage(bot.casino, NORTH, sheet.balances)
    preview = await bot.casino.read(NORTH, plan.preview, id, plan.Choices())
    yield Screen("import's preview", import_view.preview_view(preview, import_view.file_text(sheet)))

    await bot.casino.run(NORTH, bans.ban, EAST.user)
    yield Screen("bans", bans_view.bans_view(await bot.casino.read(NORTH, bans.page, NEWEST), NEWEST))
    lines = await bot.casino.read(NORTH, log.read, 0, True, log.Bookmark(), log_view.PAGE + 1)
    yield Screen("log", log_view.log_view(lines, 0, True, log.Bookmark()))


async def end_of_season(bot: BlackjackBot) -> AsyncIterator[Screen]:
    season = await bot.casino.read(NORTH, seasons.season)
    await seasons.reset(bot.casino, NORTH, season)
    result = await bot.casino.read(NORTH, podium.podium, season)
    yield Screen("podium", podium_view(result, may_attach=True))
