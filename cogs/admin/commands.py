"""The `/casino` commands. Their buttons are handled by the other cogs in this folder."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.app_commands import locale_str as _

from bot.casino.admin import bans, configure, exports, log, manage, rounds
from bot.casino.admin.imports import pending, plan
from bot.casino.admin.sheets.grid import check_size
from bot.casino.admin.sheets.reading import read_balances
from bot.client import BlackjackBot
from bot.ui.interactions.reply import Reply, Upload
from bot.ui.views.admin import bans_view, chips_view, files_view, import_view, log_view, rules_view
from bot.ui.views.admin.settings_view import settings_view
from bot.ui.views.history.history_view import managers_view
from bot.ui.words import typed_amount
from bot.words.typed.durations import HOUR_S
from bot.workers import files
from cogs.base import Cog, Preset, person
from data.journal.ledger import NEWEST, Kind

Reason = Range[str, 1, 200]
_REASON = _("Kept in the log")
_ADJUSTING = {"member": _("Whose chips"), "amount": _("Like 500, 2.5k or 12.5"), "reason": _REASON}
_BAN_HOURS = [
    Choice(name=_("1 hour"), value=1),
    Choice(name=_("1 day"), value=24),
    Choice(name=_("3 days"), value=3 * 24),
    Choice(name=_("1 week"), value=7 * 24),
    Choice(name=_("30 days"), value=30 * 24),
    Choice(name=_("90 days"), value=90 * 24),
]


async def suggest_options(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return rules_view.option_choices(interaction.namespace.rules, typed)


async def suggest_values(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return rules_view.value_choices(rules_view.typed_option(interaction.namespace.option or ""), typed)


class Admin(Cog):
    # The permission only hides the commands, and a server can override it. Each action checks for itself.
    group = app_commands.Group(
        name="casino",
        description=_("Run this server's casino"),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @group.command(description=_("Chips, limits, channels, roles and games"))
    async def settings(self, interaction: discord.Interaction) -> None:
        reply = Reply.of(interaction)
        await reply.send(settings_view(await self.casino.read(reply.visitor, configure.settings)))

    @group.command(description=_("See or change a game's rules, with the house edge that they give"))
    @app_commands.describe(rules=_("Which game"), option=_("The rule to change"), value=_("Its new value, or default"))
    @app_commands.autocomplete(option=suggest_options, value=suggest_values)
    async def rules(
        self, interaction: discord.Interaction, rules: Preset, option: str | None = None, value: str | None = None
    ) -> None:
        reply = Reply.of(interaction)
        if option is None and value is None:
            settings = await self.casino.read(reply.visitor, configure.settings)
        else:
            option = rules_view.typed_option(option or "")
            value = rules_view.typed_value(value or "")
            settings = await self.casino.run(reply.visitor, configure.change_rule, rules, option, value)
        edge = await self.bot.advisor.edge(reply.user_id, settings.rules(rules))
        await reply.send(rules_view.options_view(rules, settings, edge))

    @group.command(description=_("Give a member new chips"))
    @app_commands.describe(**_ADJUSTING)
    async def grant(
        self, interaction: discord.Interaction, member: discord.User, amount: str, reason: Reason = ""
    ) -> None:
        reply = Reply.of(interaction)
        await self._adjust(reply, Kind.GRANT, member, amount, reason)

    @group.command(description=_("Take chips from a member"))
    @app_commands.describe(**_ADJUSTING)
    async def take(
        self, interaction: discord.Interaction, member: discord.User, amount: str, reason: Reason = ""
    ) -> None:
        reply = Reply.of(interaction)
        await self._adjust(reply, Kind.TAKE, member, amount, reason)

    @group.command(name="set", description=_("Set a member's balance"))
    @app_commands.describe(**_ADJUSTING)
    async def set_to(
        self, interaction: discord.Interaction, member: discord.User, amount: str, reason: Reason = ""
    ) -> None:
        reply = Reply.of(interaction)
        await self._adjust(reply, Kind.SET, member, amount, reason)

    async def _adjust(self, reply: Reply, kind: Kind, user: discord.User, text: str, why: str) -> None:
        member, change = await self.casino.run(
            reply.visitor, manage.adjust, kind, *person(user), typed_amount(text), why
        )
        await reply.send(chips_view.adjusted_text(member, change))

    @group.command(description=_("Shut a member out of the casino, and hide them from the boards"))
    @app_commands.describe(member=_("Who"), reason=_REASON, length=_("Default: for good"))
    @app_commands.choices(length=_BAN_HOURS)
    async def ban(
        self, interaction: discord.Interaction, member: discord.User, reason: Reason = "", length: int = 0
    ) -> None:
        reply = Reply.of(interaction)
        user, _name = person(member)
        until = await self.casino.run(reply.visitor, bans.ban, user, length * HOUR_S, reason)
        await reply.send(bans_view.banned_text(user, until))

    @group.command(description=_("Let a banned member back in"))
    @app_commands.describe(member=_("Who"), reason=_REASON)
    async def unban(self, interaction: discord.Interaction, member: discord.User, reason: Reason = "") -> None:
        reply = Reply.of(interaction)
        await self.casino.run(reply.visitor, bans.unban, member.id, reason)
        await reply.send(bans_view.unbanned_text(member.id))

    @group.command(name="bans", description=_("See who is banned, why, and until when"))
    async def list_bans(self, interaction: discord.Interaction) -> None:
        reply = Reply.of(interaction)
        await reply.send(bans_view.bans_view(await self.casino.read(reply.visitor, bans.page, NEWEST), NEWEST))

    @group.command(name="log", description=_("See who moved which chips, and what managers did"))
    @app_commands.describe(member=_("Only this member"))
    async def show_log(self, interaction: discord.Interaction, member: discord.User | None = None) -> None:
        reply = Reply.of(interaction)
        account = await self.casino.read(reply.visitor, log.account_of, member.id) if member else 0
        lines = await self.casino.read(reply.visitor, log.read, account, True, log.Bookmark(), log_view.PAGE + 1)
        await reply.send(log_view.log_view(lines, account, True, log.Bookmark()))

    @group.command(name="round", description=_("See a finished round's cards, moves and payouts"))
    @app_commands.describe(id=_("The round's id, which its players see in /history"))
    async def show_round(self, interaction: discord.Interaction, id: Range[str, 1, 30]) -> None:
        reply = Reply.of(interaction)
        await reply.send(managers_view(await self.casino.read(reply.visitor, rounds.find, id), self.bot.deck))

    @group.command(description=_("Start a new season: everyone goes back to starting chips"))
    async def reset(self, interaction: discord.Interaction) -> None:
        reply = Reply.of(interaction)
        season, settings = await self.casino.read(reply.visitor, manage.season_to_end)
        await reply.send(chips_view.reset_view(season, settings))

    @group.command(description=_("Download every balance as CSV"))
    async def export(self, interaction: discord.Interaction) -> None:
        reply = Reply.of(interaction)
        async with self.download(reply):
            number = 0
            async for part in await self.casino.read(reply.visitor, exports.balances):
                number += 1
                name = "balances.csv" if number == 1 else f"balances-{number}.csv"
                await reply.send(files_view.export_text(part, number), upload=await reply.fit(Upload(name, part.file)))

    @group.command(name="import", description=_("Bring in balances from a file, after a preview"))
    @app_commands.describe(file=_("CSV or JSON, from a spreadsheet, another bot or an export"))
    async def import_file(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        reply = Reply.of(interaction)
        visitor = reply.visitor
        salt = await self.casino.read(visitor, pending.export_salt)
        check_size(file.size)
        sheet = await self.bot.file_worker.run(visitor.user, read_balances, await file.read(), visitor.guild, salt)
        if sheet.balances:
            id = await pending.stage(self.casino, visitor, sheet.balances)
            preview = await self.casino.read(visitor, plan.preview, id, plan.Choices())
            await reply.send(import_view.preview_view(preview, import_view.file_text(sheet)))
        else:
            await reply.send(import_view.unreadable_view(sheet))
        if len(sheet.bad_rows) > import_view.BAD_ROWS_SHOWN:
            async with self.download(reply):
                listed = await self.bot.file_worker.run(visitor.user, files.bad_rows_file, sheet.bad_rows)
                await reply.send(files_view.bad_rows_text(), upload=await reply.fit(Upload("bad-rows.csv", listed)))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Admin(bot))
