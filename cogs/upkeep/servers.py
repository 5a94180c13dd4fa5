"""Servers coming and going."""

import logging
from collections.abc import Collection
from contextlib import suppress

import discord
from discord.ext import tasks

from bot.casino.core.visit import Visitor
from bot.casino.privacy import presence
from bot.client import BlackjackBot
from bot.ui.effects.announcing import may_post
from bot.ui.interactions.calls import CALL_ERRORS, describe
from bot.ui.languages import for_server
from bot.ui.live.background import HOURLY_S
from bot.ui.views.coach.welcome_view import welcome_view
from bot.ui.words import speaking
from cogs.base import Cog
from data.drivers.database import StorageError
from data.journal.writer import Busy

log = logging.getLogger(__name__)


class Servers(Cog):
    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        allowed = (await self.casino.run(Visitor(guild.id), presence.note_joined)).channels
        if channel := _welcome_channel(guild, allowed):
            try:
                with speaking(await for_server(self.casino.languages, guild)):
                    await channel.send(view=welcome_view())
            except CALL_ERRORS as error:
                log.info("Could not post the welcome in server %s: %s", guild.id, describe(error))

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.casino.run(Visitor(guild.id), presence.note_removed)

    @Cog.listener()
    async def on_use_from_outside(self, guild: int) -> None:
        with suppress(StorageError, Busy):  # the next interaction tries again
            await presence.note_use(self.casino, guild)

    @tasks.loop(seconds=HOURLY_S)
    async def tidy(self) -> None:
        if self.bot.is_connected:
            await presence.tidy(self.casino, self.bot.config.shards, self.bot.is_in_server)


def _welcome_channel(guild: discord.Guild, allowed: Collection[int]) -> discord.TextChannel | None:
    """Where members can play and the bot may post. A server that adds the bot back may have limited play."""
    channels = [channel for channel in guild.text_channels if not allowed or channel.id in allowed]
    usable = [channel for channel in channels if may_post(channel) and not channel.is_news()]
    if guild.system_channel in usable:
        return guild.system_channel
    # Not the rules or the staff's room, if there is anywhere that everyone talks.
    public = [channel for channel in usable if channel.permissions_for(guild.default_role).send_messages]
    return next(iter(public or usable), None)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Servers(bot))
