"""Table management: starting a hand, opening and closing tables, and playing at them."""

from typing import Literal

import discord
from discord import app_commands

from bot.casino import solo, tables
from bot.game.moves import Move
from bot.ui import felt
from bot.ui.reply import Reply
from bot.ui.router import action
from bot.ui.widgets import box, count, lines, view
from cogs.base import PUBLIC, Cog, HousePreset, Preset, reply_to, suggest_bets

LISTED = 25


class Tables(Cog):
    table = app_commands.Group(name="table", description="Play together in this channel")

    @app_commands.command(description="Play a hand of blackjack", extras=PUBLIC)
    @app_commands.describe(bet="Like 50, 1.5k, half or all. Default: the minimum", rules="Which game to play")
    @app_commands.autocomplete(bet=suggest_bets)
    async def blackjack(
        self, interaction: discord.Interaction, bet: str = "min", rules: HousePreset | None = None
    ) -> None:
        reply = reply_to(interaction)
        await self.painter.post(await self.casino.run(reply.visitor, solo.deal, bet, rules), reply)

    @table.command(description="Open a table in this channel", extras=PUBLIC)
    @app_commands.describe(
        rules="Which game. In home, a member deals",
        min="The smallest bet",
        max="The largest bet",
        deal_passes="Home game: to the left each round, or to whoever is dealt a natural",
    )
    async def open(
        self,
        interaction: discord.Interaction,
        rules: Preset | None = None,
        min: str | None = None,
        max: str | None = None,
        deal_passes: Literal["left", "natural"] | None = None,
    ) -> None:
        reply = reply_to(interaction)
        table = await self.casino.run(reply.visitor, tables.open_table, rules, min, max, deal_passes or "")
        await self.painter.move_here(table, reply)

    @table.command(description="Bring this channel's table to the bottom", extras=PUBLIC)
    async def show(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        await self.painter.move_here(await self.casino.run(reply.visitor, tables.show), reply)

    @table.command(description="Leave this channel's table")
    async def leave(self, interaction: discord.Interaction) -> None:
        await self.press_leave(reply_to(interaction), "0", "0")

    @table.command(name="list", description="List this server's tables")
    async def list_tables(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        found, total = await self.casino.run(reply.visitor, tables.list_tables, LISTED)
        rows = (
            f"<#{t.id}> · {felt.title(t.preset)} · bets {felt.limits(t.min_bet, t.max_bet)} · {len(t.seats)} seated"
            for t in found
        )
        more = f"… and {total - LISTED:,} more" * (total > LISTED)
        text = lines(f"### {count(total, 'table')}", *rows, more)
        await reply.send(view(box(text)) if total else "No table is open. Open one with `/table open`.")

    @table.command(description="Close this channel's table, once its round is over")
    async def close(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        table = await self.casino.run(reply.visitor, tables.close)
        said = "The table is closed, and any bets are returned." if table.closed else "It will close after this round."
        await self.painter.show(table, reply, said)

    @action("move")
    async def press_move(self, reply: Reply, id: str, number: str, move: str) -> None:
        table = await self.casino.run(reply.visitor, tables.move, int(id), int(number), reply.message_id, Move(move))
        await self.painter.show(table, reply)

    @action("deal")
    async def press_deal(self, reply: Reply, id: str, number: str) -> None:
        await self.painter.show(await self.casino.run(reply.visitor, tables.hurry, int(id), int(number)), reply)

    @action("join")
    async def press_join(self, reply: Reply, id: str, number: str) -> None:
        await self.painter.show(await self.casino.run(reply.visitor, tables.join, int(id), int(number)), reply)

    @action("leave")
    async def press_leave(self, reply: Reply, id: str, number: str) -> None:
        table = await self.casino.run(reply.visitor, tables.leave, int(id), int(number))
        if table.seat_of(reply.interaction.user.id):  # the table looks as it did, so a redraw would say nothing
            self.painter.refresh(table)
            await reply.send("You will leave after this round.")
        else:
            await self.painter.show(table, reply, "You have left the table.")

    @action("hand")
    async def press_hand(self, reply: Reply, id: str, number: str) -> None:
        await self.painter.open_hand(await self.casino.run(reply.visitor, tables.find, int(id), int(number)), reply)


setup = Tables.extension()
