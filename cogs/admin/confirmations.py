"""The confirmations of `/casino import` and `/casino reset`."""

from bot.casino.admin.imports import applying, pending, plan
from bot.casino.admin.imports.plan import Choices
from bot.casino.economy import seasons
from bot.casino.effects.runner import Due
from bot.client import BlackjackBot
from bot.ui.interactions.ids import action
from bot.ui.interactions.reply import Reply
from bot.ui.views.admin import import_view
from bot.ui.widgets import view
from bot.ui.words import say
from bot.words.values import Code
from cogs.base import Cog


class Confirmations(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.effects.carry(applying.ImportGoesOn, self._finish_import)

    @action("import-as")
    async def change_import(self, reply: Reply, id: int, adds: bool, every_row: bool) -> None:
        preview = await self.casino.read(reply.visitor, plan.preview, id, Choices(adds, every_row))
        await reply.update(import_view.preview_view(preview, import_view.file_text_of(reply.pressed_components)))

    @action("import")
    async def apply_import(self, reply: Reply, id: int, adds: bool = False, every_row: bool = False) -> None:
        await applying.apply(self.casino, reply.visitor, id, Choices(adds, every_row))
        await reply.update(import_view.imported_view())

    async def _finish_import(self, due: Due[applying.ImportGoesOn]) -> None:
        await applying.finish(self.casino, due.guild)

    @action("no-import")
    async def cancel_import(self, reply: Reply, id: int) -> None:
        await self.casino.run(reply.visitor, pending.discard, id)
        await reply.update(import_view.cancelled_view())

    @action("reset")
    async def reset(self, reply: Reply, season: int) -> None:
        await seasons.reset(self.casino, reply.visitor, season)
        command = Code(f"/leaderboard season:{season}")
        text = say(
            "Season {season} has begun. {command} shows the final standings.", season=season + 1, command=command
        )
        await reply.update(view(text))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Confirmations(bot))
