"""The least a discord.py bot can do: answer everything with a fixed message. No game, no database."""

import os

import discord
import yarl
from discord import ui

TEXT = "**Dealer** K♠ ? (10)\n**You** 9♥ 7♣ (16)\nBet 10 · Balance 990"
COMMANDS = [{"name": "blackjack", "description": "Deal a hand"}, {"name": "help", "description": "Help"}]


def table():
    buttons = (ui.Button(label=label, custom_id=label) for label in ("Hit", "Stand", "Double", "Split"))
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(ui.TextDisplay(TEXT), ui.ActionRow(*buttons)))
    view.stop()  # so that discord.py does not store it
    return view


class Baseline(discord.AutoShardedClient):
    async def setup_hook(self):
        # No CommandTree: it would handle each command a second time.
        await self.http.bulk_upsert_global_commands(self.application_id, COMMANDS)

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            await interaction.response.edit_message(view=table())
        else:
            await interaction.response.send_message(view=table())


if __name__ == "__main__":
    # No defaults: without both it stops here, and never tries the real Discord.
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    Baseline(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
