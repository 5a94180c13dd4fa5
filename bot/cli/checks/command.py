"""Runs every check and prints the report. It changes nothing, and can run beside the bot."""

import asyncio
import textwrap
from argparse import Namespace
from collections.abc import AsyncIterator
from tempfile import TemporaryDirectory

from bot.cli.checks.application import check_application
from bot.cli.checks.finding import Finding, Verdict, mend, note, ok
from bot.cli.checks.posting import check_channel
from bot.cli.checks.storage import check_storage
from bot.cli.run import start_logging
from bot.cli.start.login import NO_TOKEN, explained, log_in
from bot.client import BlackjackBot
from bot.config import Config, load_config
from bot.version import version
from bot.words.refusal import Refusal
from data.drivers.connect import open_database
from data.drivers.database import Shards

WIDTH = 100
MARGIN = 6


class StandIn(BlackjackBot):
    """The bot on a throwaway database. It registers and uploads nothing, and never joins the gateway."""

    async def setup_hook(self) -> None:
        await self.load_cogs()


def run(args: Namespace) -> int:
    config = load_config()
    start_logging("ERROR")
    print(f"blackjack-bot {version()}")
    return asyncio.run(_report(config, args.channel))


async def _report(config: Config, channel: int | None) -> int:
    to_mend = 0
    for findings in (_check_discord(config, channel), check_storage(config)):
        async for finding in findings:
            _print(finding)
            if finding.verdict is Verdict.MEND:
                to_mend += 1
    print(f"To mend: {to_mend}." if to_mend else "Nothing to mend.")
    return 1 if to_mend else 0


def _print(finding: Finding) -> None:
    # Links and paths stay whole, so that they can be clicked and copied.
    lines = textwrap.wrap(finding.text, WIDTH - MARGIN, break_long_words=False, break_on_hyphens=False)
    print(finding.verdict.ljust(MARGIN) + f"\n{' ' * MARGIN}".join(lines), flush=True)


async def _check_discord(config: Config, channel: int | None) -> AsyncIterator[Finding]:
    if not config.discord_token.get_secret_value():
        yield mend(NO_TOKEN)
        return
    with TemporaryDirectory() as folder:
        database = await open_database(f"sqlite:///{folder}/check.db", Shards())
        async with StandIn(config, database) as bot:
            try:
                await log_in(bot, config, bot.clock)
                yield ok(f"Discord accepts the token, which is {bot.user}'s.")
                with explained():
                    async for finding in check_application(bot):
                        yield finding
                    if channel:
                        for finding in await check_channel(bot, channel):
                            yield finding
            except Refusal as refusal:
                yield mend(str(refusal))
                yield note("The other checks of Discord must wait for that.")
