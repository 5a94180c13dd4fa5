"""Posting the podium at a season's end."""

from bot.casino.core.visit import Visitor
from bot.casino.economy.podium import SeasonPodium, podium
from bot.casino.effects.runner import Due
from bot.client import BlackjackBot
from bot.ui.effects.announcing import announce, channel_for_post, may_attach
from bot.ui.effects.calls import server_of
from bot.ui.languages import for_server
from bot.ui.views.economy.podium_view import podium_view
from bot.ui.words import speaking
from cogs.base import Cog


class Podiums(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.effects.carry(SeasonPodium, self._post)

    async def _post(self, due: Due[SeasonPodium]) -> None:
        guild = server_of(self.bot, due.guild)
        result = await self.casino.read(Visitor(due.guild), podium, due.effect.season)
        if result.channel and (channel := await channel_for_post(guild, result.channel)):
            with speaking(await for_server(self.casino.languages, guild, result.language)):
                await announce(channel, due.id, podium_view(result, may_attach(channel)))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Podiums(bot))
