"""One sleeper on the earliest stored deadline."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence

from bot.casino import timeouts
from bot.casino.casino import Casino, void_table
from bot.casino.step import Step, Visitor
from data import queries
from data.database import Shards, StorageError, Unavailable, Unusable, Values
from data.journal import Busy

RETRY_MS = 5_000
# A shorter break in the connection is routine, and takes little from a turn.
BLINK_S = 3
_PIECE = 100

log = logging.getLogger(__name__)


class Deadlines:
    """Paused until `resume`, because time must not run out on members who cannot reach the bot."""

    def __init__(self, casino: Casino, shards: Shards) -> None:
        self._casino = casino
        self._shards = shards
        self._paused_at: float | None = 0
        self._closed = False
        self._owes_full_turns = False
        self._next_ms: int | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._sweep: asyncio.Task[None] | None = None
        casino.on_deadline = self._wake_by

    def pause(self) -> None:
        if self._paused_at is None:
            self._paused_at = self._casino.clock()

    def resume(self) -> None:
        if self._paused_at is not None and not self._closed:
            self._owes_full_turns |= self._casino.clock() - self._paused_at > BLINK_S
            self._paused_at = None
            self._wake()

    def make_up_for_outage(self) -> None:
        """Storage turned a member away. If their commit was in doubt, it may also have set a deadline unseen."""
        self._owes_full_turns = True
        self._wake_by(self._now_ms() + RETRY_MS)

    async def close(self) -> None:
        self._closed = True
        self.pause()
        if self._sweep:
            await self._sweep
        if self._timer:
            self._timer.cancel()

    def _wake_by(self, deadline_ms: int) -> None:
        if self._next_ms is None or deadline_ms < self._next_ms:
            if self._timer:
                self._timer.cancel()
            self._next_ms = deadline_ms
            delay_s = max(deadline_ms / 1000 - self._casino.clock(), 0.001)
            self._timer = asyncio.get_running_loop().call_later(delay_s, self._wake)

    def _wake(self) -> None:
        self._next_ms = None
        if self._sweep:
            self._wake_by(self._now_ms() + 50)
        elif self._paused_at is None:
            self._sweep = asyncio.create_task(self._expire_due())

    def _now_ms(self) -> int:
        return round(self._casino.clock() * 1000)

    async def _expire_due(self) -> None:
        database = self._casino.database
        owed, self._owes_full_turns = self._owes_full_turns, False
        try:
            if owed:
                tables = await queries.interrupted_tables(database, self._shards, self._now_ms())
                await self._each(timeouts.resume, tables)
                owed = False
            while self._paused_at is None and (rows := await queries.next_deadlines(database, self._shards, _PIECE)):
                if not (due := [row for row in rows if row[2] <= self._now_ms()]):
                    self._wake_by(rows[0][2])
                    break
                await self._each(timeouts.expire, due)
        except Exception as error:
            log.error("Deadlines are waiting for storage: %r", error)
            self._owes_full_turns |= owed or isinstance(error, Unavailable)
            self._wake_by(self._now_ms() + RETRY_MS)
        finally:
            self._sweep = None

    async def _each(self, action: Callable[[Step, int], Awaitable[None]], tables: Sequence[Values]) -> None:
        async def act(guild: int, id: int) -> None:
            try:
                await self._casino.run(Visitor(guild), action, id)
            except (StorageError, Unusable, Busy):
                raise
            except Exception:
                log.exception("Table %s of guild %s cannot go on. Closing it and returning its stakes.", id, guild)
                await self._casino.run(Visitor(guild), void_table, id)

        for start in range(0, len(tables), _PIECE):
            steps = [act(*table[:2]) for table in tables[start : start + _PIECE]]
            for outcome in await asyncio.gather(*steps, return_exceptions=True):
                if outcome:
                    raise outcome
