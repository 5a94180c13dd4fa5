"""An interaction's first response, which Discord takes only once, and only within three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from time import perf_counter
from typing import TypeVar

import discord

from bot.casino.core.patience import TooLate
from bot.clock import Clock
from bot.ui.interactions.calls import CALL_ERRORS, describe, persist

# Both count from the member's press, not from its arrival here.
ANSWER_WITHIN_S = 3
DEFER_AFTER_S = 1.5
ALREADY_ACKNOWLEDGED = 40060
UNKNOWN_INTERACTION = 10062

T = TypeVar("T")
log = logging.getLogger(__name__)


class FirstResponse:
    """Defers by itself if no answer is ready in time.

    It is also the casino's `Patience`. An old interaction counts only once Discord has taken its deferral, so the
    verdict is Discord's, and a wrong clock here costs at most a call.
    """

    def __init__(
        self, interaction: discord.Interaction, clock: Clock, on_answer: Callable[[float], None], public: bool
    ) -> None:
        """`public` says who will see a command's answer, so that a placeholder for it has the same audience."""
        self.is_lost = False  # Discord has shown the member a failure, and takes no answer
        self.is_beaten = False  # Discord already had an answer when we first tried
        self.tries = 0  # one that seemed to fail may have been taken
        self.placeholder_private: bool | None = None  # while a deferred command shows "thinking"
        self._interaction = interaction
        self._clock = clock
        self._on_answer = on_answer
        self._public = public
        self._is_press = interaction.extras["message"] is not None
        self._started = perf_counter()
        self._calls = 0  # a try is two calls if its connection breaks
        self._is_taken = False
        self._deferral: asyncio.Task[None] | None = None
        self.arrival_age_s = self.age_s
        rest_s = max(DEFER_AFTER_S - self.arrival_age_s, 0)
        self._timer = asyncio.get_running_loop().call_later(rest_s, self._start_deferral)

    @property
    def age_s(self) -> float:
        return self._clock.age_s(self._interaction.id)

    def is_assured(self) -> bool:
        return self._is_taken or (self._deferral is None and self.age_s < DEFER_AFTER_S)

    async def assure(self) -> None:
        await self.defer()
        if not (self._is_taken or self.is_lost):
            # The connection broke, and Discord may have taken the deferral all the same. A second one finds out.
            self._deferral = None
            await self.defer()
        if not self._is_taken:
            raise TooLate

    async def defer(self, private: bool | None = None) -> None:
        """Defer now, unless there has been a response. `private` overrides the audience of a command's placeholder."""
        self._start_deferral(private)
        await self.is_open()

    async def give_way(self) -> None:
        """Leave another process the time to answer first."""
        self.abandon()
        await asyncio.sleep(DEFER_AFTER_S - self.age_s)

    async def is_open(self) -> bool:
        """Whether the first response is still to be made. If so, it is the caller's to make."""
        self.abandon()
        if self._deferral:
            await asyncio.shield(self._deferral)
        return not self._is_taken

    def abandon(self) -> None:
        self._timer.cancel()

    async def make(self, call: Callable[[], Awaitable[T]]) -> T | None:
        """None if Discord had taken one already. As it takes only one, a broken connection is safe to retry."""
        self._on_answer(perf_counter() - self._started)
        self.tries += 1

        def counted() -> Awaitable[T]:
            self._calls += 1
            return call()

        try:
            response = await persist(counted)
        except discord.HTTPException as error:
            self.is_lost = error.code == UNKNOWN_INTERACTION and self._calls == 1
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            self.is_beaten = self._calls == 1
            response = None
        self._is_taken = True
        return response

    def _start_deferral(self, private: bool | None = None) -> None:
        if not (self._deferral or self._is_taken):
            self._deferral = asyncio.create_task(self._defer(not self._public if private is None else private))

    async def _defer(self, private: bool) -> None:
        self.placeholder_private = None if self._is_press else private
        try:
            await self.make(partial(self._interaction.response.defer, ephemeral=private))
        except CALL_ERRORS as error:
            log.warning("Could not defer an answer after %.1f s: %s", self.age_s, describe(error))
