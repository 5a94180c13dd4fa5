"""What every cog has: the bot, its handlers in the router, and the options that commands share."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Literal, cast

import discord
from discord.app_commands import Choice
from discord.ext import commands

from bot.casino import economy, tables
from bot.casino.step import Visitor
from bot.client import BlackjackBot
from bot.game.amounts import parse_bet
from bot.game.chips import chips
from bot.game.refusal import Refusal
from bot.ui.reply import DEFER_AFTER_S, Reply, Upload
from bot.ui.widgets import button, row, view
from data.database import StorageError
from data.journal import Busy

HousePreset = Literal["classic", "twenty-one", "vegas"]
Preset = Literal["classic", "twenty-one", "vegas", "home"]
# A slow command's placeholder is shown to the same audience as its answer.
PUBLIC: dict[Any, Any] = {"public": True}


class Cog(commands.Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        self.bot = bot
        self.casino = bot.casino
        self.painter = bot.painter
        for name, method in vars(type(self)).items():
            if action := getattr(method, "action", None):
                bot.router.handlers[action] = getattr(self, name)

    @classmethod
    def extension(cls) -> Callable[[BlackjackBot], Awaitable[None]]:
        async def setup(bot: BlackjackBot) -> None:
            await bot.add_cog(cls(bot))

        return setup


def reply_to(interaction: discord.Interaction) -> Reply:
    return cast("Reply", interaction.extras["reply"])


def person(user: discord.User | discord.Member) -> tuple[int, str]:
    """A chosen member's id, and their name if they are in the server."""
    if user.bot:
        raise Refusal("Bots have no chips. Choose a member.")
    return user.id, user.display_name if isinstance(user, discord.Member) else ""


async def send_part(reply: Reply, text: str, upload: Upload, older: str) -> None:
    """One file of a long record. `older` is the id that fetches the part before it, if there is one."""
    more = row(button("Download older", older)) if older else ""
    await reply.send(view(text, discord.ui.File(f"attachment://{upload.name}"), more), upload=upload)


async def suggest_bets(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """What the typed text comes to, or why it is no bet, and then the usual words."""
    casino, choices = cast("BlackjackBot", interaction.client).casino, []
    visitor = Visitor(interaction.guild_id or 0, interaction.user.id, channel=interaction.channel_id or 0)
    at_table = interaction.command and interaction.command.name == "bet"
    betting_range = tables.betting_range if at_table else economy.betting_range
    with suppress(Busy, StorageError, Refusal, TimeoutError):
        async with asyncio.timeout(DEFER_AFTER_S):  # suggestions cannot be deferred
            balance, low, high = await casino.run(visitor, betting_range) if visitor.guild else (0, 0, 0)
        typed = typed.strip()[:100]
        for text in filter(None, dict.fromkeys([typed, "min", chips(5 * low), chips(10 * low), "half", "all"])):
            try:
                amount = chips(parse_bet(text, balance=balance, low=low, high=high))
                choices.append(Choice(name=amount if text == amount else f"{text} ({amount})", value=text))
            except Refusal as refusal:
                if text == typed:
                    choices.append(Choice(name=str(refusal)[:100], value=text))
    return choices
