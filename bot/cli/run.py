"""`blackjack run`: the bot itself."""

import argparse
import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack
from functools import partial

import aiohttp
import discord
import yarl

from bot.client import BlackjackBot
from bot.game.refusal import Refusal
from bot.hosts import check_disk
from bot.settings import Settings, load_settings
from data import queries
from data.connect import describe, open_database
from data.database import Unusable

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

WHERE_TOKENS_ARE = (
    "Get one at https://discord.com/developers/applications (your application, Bot, Reset Token), "
    "and put it in .env as DISCORD_TOKEN=your-token."
)
log = logging.getLogger(__name__)


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    if not settings.discord_token.get_secret_value():
        raise Refusal(f"DISCORD_TOKEN is not set. {WHERE_TOKENS_ARE} `blackjack demo` needs no token.")
    check_disk(settings)
    start_logging(settings.log_level)
    if settings.discord_api_url:
        discord.http.Route.BASE = settings.discord_api_url.rstrip("/")
    if settings.discord_gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.discord_gateway_url)
    # Modules never become garbage, and each interaction leaves a few hundred objects that soon do.
    gc.freeze()
    gc.set_threshold(20_000)
    run_loop(serve(settings))
    return 0


def start_logging(level: str) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # At DEBUG these print hidden cards and interaction tokens.
    for name in ("aiosqlite", "discord"):
        logging.getLogger(name).setLevel(max(logging.INFO, logging.getLogger().level))
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # The bot has no use for voice or for message content.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)


async def serve(settings: Settings) -> None:
    loop = asyncio.get_running_loop()
    database = await open_database(settings.database_url, settings.shards)
    log.info("The database is %s", describe(settings.database_url))
    stop: asyncio.Queue[Unusable | None] = asyncio.Queue()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.put_nowait, None))

    async with AsyncExitStack() as exits:
        bot = await exits.enter_async_context(BlackjackBot(settings, database))
        bot.casino.journal.on_unusable = stop.put_nowait
        if settings.metrics_port:
            await _serve_metrics(bot, settings.metrics_port, exits)
        playing, stopping = asyncio.create_task(_play(bot)), asyncio.create_task(stop.get())
        await asyncio.wait([playing, stopping], return_when=asyncio.FIRST_COMPLETED)
        if playing.done():
            stopping.cancel()
            await playing
        elif reason := stopping.result():
            raise reason
        log.info("Stopping.")
        exits.callback(playing.cancel)


async def _play(bot: BlackjackBot) -> None:
    try:
        await bot.start(bot.settings.discord_token.get_secret_value())
    except discord.LoginFailure:
        raise Refusal(f"Discord rejected DISCORD_TOKEN. {WHERE_TOKENS_ARE}") from None
    except (aiohttp.ClientError, discord.DiscordException, TimeoutError) as error:
        raise Refusal(f"Could not connect to Discord: {error}") from None


async def _serve_metrics(bot: BlackjackBot, port: int, exits: AsyncExitStack) -> None:
    from bot import metrics

    journal = bot.casino.journal
    endpoint = metrics.serve(
        bot.settings.metrics_host,
        port,
        queue_depth=lambda: journal.depth,
        open_tables=partial(queries.count_open_tables, journal.database, bot.settings.shards),
        healthy=lambda: bot.is_connected,
    )
    meters = await exits.enter_async_context(endpoint)
    journal.on_commit, bot.router.on_answer, bot.router.on_error = meters.commit, meters.reply, meters.error
