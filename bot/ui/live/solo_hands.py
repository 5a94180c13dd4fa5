"""Keeps one live copy of each solo hand. A finished hand stays where it was played."""

from functools import partial

from cachetools import FIFOCache

from bot.casino.tables.kinds.solo import SoloTable
from bot.ui.deck import Deck
from bot.ui.interactions.reply import Reply
from bot.ui.languages import for_member
from bot.ui.live.edits import Edits
from bot.ui.live.message import LiveMessage
from bot.ui.live.posted import REMEMBERED
from bot.ui.views.tables.table_view import moved_view, table_view
from bot.ui.words import speaking


class SoloHands:
    def __init__(self, deck: Deck, edits: Edits) -> None:
        self._deck = deck
        self._edits = edits
        self._messages: FIFOCache[int, LiveMessage] = FIFOCache(REMEMBERED)
        # By server and table. The table itself learns of a message only at its first press, which saves a commit.
        self._open: FIFOCache[tuple[int, int], int] = FIFOCache(REMEMBERED)
        # By whether the channel takes files.
        self._draws = {may: partial(table_view, deck=deck, may_attach=may) for may in (False, True)}

    async def post(self, table: SoloTable, reply: Reply) -> None:
        """Answer with a new message for the hand."""
        with speaking(await for_member(self._edits.languages, reply.interaction)):
            sent = await reply.send(self._draws[reply.may_attach](table), private=table.PRIVATE)
        live = self._live(table.channel, sent.id, reply.may_attach, table.PRIVATE)
        live.note(table, sent)
        if live.shown == table.version:  # or else a press on it has already been answered
            self._move(table, sent.id)

    async def show(self, table: SoloTable, reply: Reply) -> None:
        """Answer a press on the hand."""
        live = self._pressed(table, reply)
        self._move(table, reply.message_id)
        await self._edits.answer(live, table, reply)

    async def coach(self, table: SoloTable, reply: Reply, coaching: str) -> None:
        """Answer a press with the hand and a hint or review in it, unless the hand has moved on meanwhile."""
        shown = table_view(table, self._deck, reply.may_attach, coaching)
        await self._pressed(table, reply).annotate(reply, table, shown)

    async def catch_up(self, table: SoloTable, reply: Reply) -> None:
        """After a stale press: the message missed an edit, or is an old copy that could not be retired."""
        current = table.message or self._open.get((table.guild, table.id), reply.message_id)
        if current != reply.message_id:
            await reply.update(moved_view(table))
        else:
            await self._pressed(table, reply).catch_up(table, reply)

    def refresh(self, table: SoloTable) -> None:
        key = table.guild, table.id
        message = table.message or self._open.get(key)
        if message:
            self._edits.repaint(self._live(table.channel, message, private=table.PRIVATE), table)
        if not table.is_live:
            self._open.pop(key, None)

    def _pressed(self, table: SoloTable, reply: Reply) -> LiveMessage:
        live = self._live(table.channel, reply.message_id, private=reply.from_private_message)
        live.switch(self._draws[reply.may_attach])
        return live

    def _live(self, channel: int, message: int, may_attach: bool = False, private: bool = False) -> LiveMessage:
        if (live := self._messages.get(message)) is None:
            draw = self._draws[may_attach]
            live = self._edits.private(draw) if private else self._edits.public(draw, channel, message)
            self._messages[message] = live
        return live

    def _move(self, table: SoloTable, message: int) -> None:
        """The hand is now in this message, so retire the one that showed it open until now."""
        key = table.guild, table.id
        channel, stored = table.moved_from or (table.channel, 0)
        old = self._open.pop(key, stored)
        if old and old != message:
            self._edits.retire(self._live(channel, old, private=table.PRIVATE), table, moved_view)
        if table.is_live:
            self._open[key] = message
