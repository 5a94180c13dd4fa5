"""A shared table's message, which must not fall behind while a member's clock runs."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from bot.casino.tables.actions.sight import must_be_seen, was_lost
from bot.casino.tables.deadlines import BLINK_S
from bot.casino.tables.table import Phase, Table
from bot.ui.interactions.calls import CALL_ERRORS
from bot.ui.interactions.reply import Sent
from bot.ui.live.background import loop_time_s
from bot.ui.live.edits import Edits
from bot.ui.live.message import LiveMessage
from bot.ui.widgets import View


class Watcher(Protocol):
    """Makes it up to the members when a message has fallen behind or is lost."""

    async def before_late_edit(self, table: Table) -> object: ...

    def after_late_edit(self, table: Table) -> None: ...

    async def replace(self, table: Table, message: int) -> None: ...


class TableMessage(LiveMessage):
    def __init__(self, table: Table, id: int, draw: Callable[[Table], View], edits: Edits, watcher: Watcher) -> None:
        super().__init__(draw, edits.code_of, edits.tokens, edits.by_channel(table.channel, id))
        self.is_failing = False  # the last attempt to edit it failed
        self._id = id
        self._draw_table = draw
        self._watcher = watcher
        self._shown_turn: tuple[Phase, int] | None = None
        self._shown_deadline_ms: int | None = None
        self._behind_since_s: float | None = None  # since when members may not have seen the running clock

    def offer(self, table: Table) -> None:
        super().offer(table)
        if self._newest is table and table.deadline_ms != self._shown_deadline_ms:
            self._behind_since_s = self._behind_since_s or loop_time_s()

    def offer_again(self, table: Table) -> None:
        """Have it edited even if it is current or was lost. Only an edit tells whether it is still there."""
        self.gone = False
        if not self._newest and table.version >= self.shown:
            self._newest = table

    def note(self, table: Table, sent: Sent | None = None) -> None:
        turn = (table.phase, table.number)
        # Only a new turn counts. Otherwise a restarted clock, itself shown late, would restart without end.
        missed_a_turn = turn != self._shown_turn and self._is_late(table)
        super().note(table, sent)
        self.is_failing = False
        self._shown_turn = turn
        self._shown_deadline_ms = table.deadline_ms
        self._behind_since_s = loop_time_s() if self._newest else None
        if missed_a_turn or (was_lost(table) and not self._is_retired):
            self._watcher.after_late_edit(table)

    async def repaint(self, channel_turn: Callable[[], Awaitable[None]]) -> None:
        was_gone = self.gone
        await super().repaint(channel_turn)
        if self.gone and not was_gone and self._newest:
            await self._watcher.replace(self._newest, self._id)

    async def _redraw(self) -> None:
        # Now that its turn has come: a clock restarted any earlier would run down in the queue.
        if self._newest and self._is_late(self._newest):
            await self._watcher.before_late_edit(self._newest)
            self._behind_since_s = loop_time_s()
        started_s = loop_time_s()
        try:
            await super()._redraw()
        except CALL_ERRORS:
            self.is_failing = True
            self._behind_since_s = self._behind_since_s or started_s
            raise

    @property
    def _is_retired(self) -> bool:
        return self.draw != self._draw_table

    def _is_late(self, table: Table) -> bool:
        is_behind = self._behind_since_s is not None and loop_time_s() - self._behind_since_s > BLINK_S
        return is_behind and must_be_seen(table) and not self._is_retired
