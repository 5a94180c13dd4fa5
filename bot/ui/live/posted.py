"""Editing a posted message: by token while there is one, or else through its channel, and again if that fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord
from cachetools import TTLCache

from bot.ui.interactions.calls import CALL_ERRORS, describe
from bot.ui.interactions.reply import Edit
from bot.ui.live.background import loop_time_s
from bot.ui.widgets import View
from data.drivers.database import StorageError
from data.journal.writer import Busy

TOKEN_LIFE_S = 14 * 60  # a minute short of Discord's fifteen
RETRY_AFTER_S = (1, 4, 15, 60, 240)
REMEMBERED = 5_000  # messages of each kind
TOO_MANY_EDITS = 30046

log = logging.getLogger(__name__)


class Tokens(TTLCache["Posted", Edit]):
    """The newest token for each message. One keeps its whole interaction in memory, so it goes once it expires."""

    def __init__(self) -> None:
        super().__init__(2 * REMEMBERED, TOKEN_LIFE_S, loop_time_s)


class Posted:
    """A token spares the bot's overall rate limit, and needs no permission. A private message has no `by_channel`."""

    def __init__(self, tokens: Tokens, by_channel: Edit | None) -> None:
        self.gone = False  # an edit failed for good
        self._tokens = tokens
        self._by_channel = by_channel

    @property
    def has_token(self) -> bool:
        return self in self._tokens

    def keep_token(self, by_token: Edit) -> None:
        self._tokens[self] = by_token

    async def edit(self, view: View) -> bool:
        """False if there is no means to."""
        if by_token := self._tokens.get(self):
            try:
                await by_token(**view.as_edit())
                return True
            except discord.HTTPException as error:
                if not _is_final(error):
                    raise
        self._tokens.pop(self, None)
        if not self._by_channel:
            self.gone = True
            return False
        try:
            await self._by_channel(**view.as_edit())
        except discord.HTTPException as error:
            self.gone = _is_final(error)
            raise
        return True


async def redraw_while(
    is_behind: Callable[[], bool], redraw: Callable[[], Awaitable[None]], news: Callable[[], int], pause_s: float = 0
) -> None:
    """Each attempt is followed by `pause_s`. A failed one waits longer, until `news` changes, and too many end it."""
    waits = iter(RETRY_AFTER_S)
    while is_behind():
        wait_s: int | None = 0
        try:
            await redraw()
            waits = iter(RETRY_AFTER_S)
        except (*CALL_ERRORS, StorageError, Busy) as error:
            log.warning("Could not redraw a message: %s", describe(error))
            if not _is_final(error):
                wait_s = next(waits, None)
        known = news()
        if pause_s:
            await asyncio.sleep(pause_s)
        if wait_s is None:
            return
        for _ in range(wait_s):
            if news() != known:
                break
            await asyncio.sleep(1)


def _is_final(error: Exception) -> bool:
    if not isinstance(error, discord.HTTPException):
        return False
    return error.code == TOO_MANY_EDITS if error.status == 429 else error.status < 500
