"""Getting a table's newest state onto a message: as the answer to a press, or as an edit in the background."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import discord

from bot import discord_compat
from bot.casino.core.languages import ServerLanguages
from bot.casino.tables.table import Table
from bot.ui.interactions.calls import CALL_ERRORS, describe
from bot.ui.interactions.reply import Edit, Reply
from bot.ui.languages import code_of_table
from bot.ui.live.background import Background, loop_time_s
from bot.ui.live.message import LiveMessage
from bot.ui.live.posted import Tokens
from bot.ui.widgets import View

# Discord allows a bot 50 calls a second without a token, and a restart redraws every shared table that way.
CHANNEL_EDITS_PER_S = 30
log = logging.getLogger(__name__)


class Edits:
    def __init__(self, client: discord.Client, background: Background, languages: ServerLanguages) -> None:
        self.languages = languages
        self.share = 1.0  # of the bot's shards, and so of its rate limit
        self._client = client
        self._background = background
        self.tokens = Tokens()
        self._next_turn = 0.0
        self.code_of = partial(code_of_table, languages)

    def public(self, draw: Callable[[Table], View], channel: int, message: int) -> LiveMessage:
        """For a solo hand. A token keeps its whole interaction in memory, and the hand's only timer is a day away."""
        return LiveMessage(draw, self.code_of, self.tokens, self.by_channel(channel, message), keeps_token=False)

    def private(self, draw: Callable[[Table], View], own_code: str = "") -> LiveMessage:
        """Only a token can edit it. `own_code` is its member's language, if the table is not theirs alone."""

        def code_of(table: Table) -> str:
            return self.languages.private(table.guild, own_code or table.language)

        return LiveMessage(draw, code_of, self.tokens)

    async def answer(self, live: LiveMessage, table: Table, reply: Reply) -> None:
        live.offer(table)
        try:
            if not await live.answer(reply):
                await reply.acknowledge()
        except CALL_ERRORS as error:
            log.warning("Could not answer a press, so the table will be redrawn: %s", describe(error))
            self.repaint(live, table)

    def repaint(self, live: LiveMessage, table: Table) -> asyncio.Task[None]:
        """Returns the task that does it, which may be running already."""
        live.offer(table)
        if not live.repainting:
            live.repainting = self._background.start(live.repaint(self.channel_turn))
        return live.repainting

    def retire(self, live: LiveMessage, table: Table, draw: Callable[[Table], View]) -> asyncio.Task[None]:
        live.switch(draw)
        return self.repaint(live, table)

    async def channel_turn(self) -> None:
        """Wait for room to make a call without a token."""
        now = loop_time_s()
        self._next_turn = max(self._next_turn, now - 0.5) + 1 / (CHANNEL_EDITS_PER_S * self.share)
        await asyncio.sleep(max(self._next_turn - now, 0))

    def by_channel(self, channel: int, message: int) -> Edit:
        return partial(self._edit_in_channel, channel, message)

    async def _edit_in_channel(self, channel: int, message: int, **content: Any) -> None:
        target = self._client.get_partial_messageable(channel).get_partial_message(message)
        try:
            # discord.py adds the client's setting only to an edit of `content`.
            await target.edit(**content, allowed_mentions=self._client.allowed_mentions)
        except asyncio.CancelledError:
            discord_compat.end_global_rate_limit(self._client)
            raise

    async def post_in_channel(self, channel: int, view: View) -> int:
        return (await self._client.get_partial_messageable(channel).send(view=view)).id
