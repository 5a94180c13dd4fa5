"""One message that shows a table. One edit is in flight at a time, and only the newest state waits."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.casino.tables.table import Table
from bot.ui.interactions.reply import Edit, Reply, Sent
from bot.ui.languages import ready
from bot.ui.live.posted import Posted, Tokens, redraw_while
from bot.ui.widgets import View
from bot.ui.words import speaking

# Presses wait for the edit in flight, and discord.py would sleep through a rate limit of any length.
EDIT_WAIT_S = 15


class LiveMessage(Posted):
    """Once it is `gone`, no edit is tried until it is pressed again."""

    def __init__(
        self,
        draw: Callable[[Table], View],
        code_of: Callable[[Table], str],
        tokens: Tokens,
        by_channel: Edit | None = None,
        keeps_token: bool = True,
    ) -> None:
        super().__init__(tokens, by_channel)
        self.shown = -1  # the version
        self.repainting: asyncio.Task[None] | None = None
        self.draw = draw
        self._newest: Table | None = None
        self._lock = asyncio.Lock()
        self._keeps_token = keeps_token
        self._code_of = code_of  # the language that it is drawn in, whoever causes the drawing

    def offer(self, table: Table) -> None:
        if table.version > (self._newest.version if self._newest else self.shown):
            self._newest = table

    def note(self, table: Table, sent: Sent | None = None) -> None:
        """The message now shows this state."""
        self.shown = max(self.shown, table.version)
        self.gone = False
        if self._newest and self._newest.version <= table.version:
            self._newest = None
        if sent and self._keeps_token:
            self.keep_token(sent.edit)

    async def answer(self, reply: Reply) -> bool:
        """Answer a press on this message with the newest state. False if it was showing that already."""
        async with self._lock, asyncio.timeout(EDIT_WAIT_S):
            if table := self._newest:
                draw = self.draw
                sent = await reply.update(await self._drawn(draw, table))
                if draw is self.draw:
                    self.note(table, sent)
            return table is not None

    async def catch_up(self, table: Table, reply: Reply) -> None:
        """Answer a stale press with this state, if the message has missed it."""
        if self.shown < table.version:
            self.offer(table)
            await self.answer(reply)

    async def annotate(self, reply: Reply, table: Table, view: View) -> None:
        """Answer a press with a special drawing of this state, unless the message already shows a later one."""
        async with self._lock, asyncio.timeout(EDIT_WAIT_S):
            if self.shown > table.version:
                await reply.acknowledge()
            else:
                self.note(table, await reply.update(view))

    async def repaint(self, channel_turn: Callable[[], Awaitable[None]]) -> None:
        async def redraw() -> None:
            if self._by_channel and not self.has_token:
                await channel_turn()  # not under the lock, where it would hold up presses
            await self._redraw()

        try:
            # If a press gets through, Discord is back.
            await redraw_while(lambda: bool(self._newest) and not self.gone, redraw, news=lambda: self.shown)
        finally:
            self.repainting = None

    async def _redraw(self) -> None:
        async with self._lock, asyncio.timeout(EDIT_WAIT_S):
            if not (table := self._newest):
                return
            draw = self.draw
            if await self.edit(await self._drawn(draw, table)) and draw is self.draw:  # else it was switched meanwhile
                self.note(table)

    async def _drawn(self, draw: Callable[[Table], View], table: Table) -> View:
        with speaking(await ready(self._code_of(table))):
            return draw(table)

    def switch(self, draw: Callable[[Table], View]) -> None:
        """From the next edit on, draw the table in another way."""
        if draw != self.draw:
            self.draw = draw
            self.shown = -1
