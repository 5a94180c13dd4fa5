"""Keeps each table's message, and the private hands of a home game, showing the newest state."""

import logging
from functools import partial

import discord
from cachetools import FIFOCache, LRUCache

from bot.casino import tables
from bot.casino.casino import Casino
from bot.casino.step import Visitor
from bot.casino.table import Table
from bot.ui import home_view, house_view
from bot.ui.background import Background
from bot.ui.canvas import Canvas
from bot.ui.deck import Deck
from bot.ui.reply import CALL_ERRORS, Reply, Sent, describe
from bot.ui.widgets import View, view

_REMEMBERED = 5_000
log = logging.getLogger(__name__)


class Painter:
    def __init__(self, client: discord.Client, casino: Casino, deck: Deck, background: Background) -> None:
        self._client = client
        self._casino = casino
        self._deck = deck
        self._background = background
        # Apart, so that a crowd of solo hands cannot push out a shared table's token.
        self._solo: FIFOCache[int, Canvas] = FIFOCache(_REMEMBERED)
        self._shared: LRUCache[int, Canvas] = LRUCache(_REMEMBERED)
        # A solo hand's message is stored at its first press: storing it at once would double the commits.
        self._unpressed: FIFOCache[tuple[int, int], int] = FIFOCache(_REMEMBERED)
        self._hands: LRUCache[int, dict[int, tuple[Canvas, object]]] = LRUCache(_REMEMBERED)

    def draw(self, table: Table) -> View:
        return (home_view.draw if table.is_home else house_view.draw)(table, self._deck)

    async def post(self, table: Table, reply: Reply) -> int:
        """Answer with a new message for the table, and return its id."""
        sent = await reply.send(self.draw(table), private=False)
        self._canvas(table, sent.id).note(table, sent)
        if not table.shared:
            self._unpressed[table.guild, table.id] = sent.id
        return sent.id

    async def move_here(self, table: Table, reply: Reply) -> None:
        """Post a shared table, and retire the message that showed it until now."""
        message = await self.post(table, reply)
        table, old = await self._casino.run(Visitor(table.guild), tables.attach, table.id, table.number, message)
        self.refresh(table)  # it may have moved on while the message was being sent
        if old and old != message:
            canvas = self._canvas(table, old)
            canvas.retire(view("-# This table has moved further down the channel."))
            self._repaint(canvas, table)
        await self._ensure_hand(table, reply)

    async def show(self, table: Table, reply: Reply, said: str = "Done.") -> None:
        """Answer whatever changed the table. `said` is for a command, which has no message to redraw."""
        user = reply.interaction.user.id
        if (
            reply.message_id
            and reply.message_id == (table.message or reply.message_id)
            and not reply.from_private_message
        ):
            self._refresh_hands(table)
            await self._answer(self._canvas(table, reply.message_id), table, reply)
            await self._ensure_hand(table, reply)
        elif table.is_home and reply.from_private_message:
            canvas = self._adopt_hand(table, user, reply.message_id)
            self.refresh(table)
            await self._answer(canvas, table, reply)
        else:
            self.refresh(table)
            await reply.send(said)

    async def catch_up(self, table: Table, reply: Reply) -> None:
        """A stale press may come from a message that missed an edit. If so, this is the chance to mend it."""
        if reply.from_private_message:
            canvas = self._adopt_hand(table, reply.interaction.user.id, reply.message_id)
        elif reply.message_id == table.message or not table.shared:
            canvas = self._canvas(table, reply.message_id)
        else:
            return
        if canvas.shown < table.version:
            canvas.offer(table)
            await canvas.answer(reply)

    def refresh(self, table: Table) -> None:
        """Redraw in the background."""
        if message := table.message or self._unpressed.get((table.guild, table.id)):
            self._repaint(self._canvas(table, message), table)
        self._refresh_hands(table)

    async def open_hand(self, table: Table, reply: Reply) -> None:
        """Send a member their own hand, and keep it current."""
        user = reply.interaction.user.id
        self._hands.get(table.id, {}).pop(user, None)
        sent = await reply.send(home_view.draw_hand(table, self._deck, user))
        self._adopt_hand(table, user, sent.id, sent)

    async def _ensure_hand(self, table: Table, reply: Reply) -> None:
        """Nobody should play the home game without their hand in sight."""
        user = reply.interaction.user.id
        if table.is_home and not table.closed and (seat := table.seat_of(user)) and not seat.leaving:
            hand = self._hands.get(table.id, {}).get(user)
            if not (hand and hand[0].has_token):
                await self.open_hand(table, reply)

    def _canvas(self, table: Table, message: int) -> Canvas:
        canvases = self._shared if table.shared else self._solo
        if (canvas := canvases.get(message)) is None:
            canvas = canvases[message] = Canvas(self.draw)
            canvas.by_channel = partial(self._edit_in_channel, table.channel, message)
        return canvas

    async def _edit_in_channel(self, channel: int, message: int, view: View) -> None:
        await self._client.get_partial_messageable(channel).get_partial_message(message).edit(view=view)

    async def _answer(self, canvas: Canvas, table: Table, reply: Reply) -> None:
        canvas.offer(table)
        try:
            if not await canvas.answer(reply):
                await reply.acknowledge()
        except CALL_ERRORS as error:
            log.warning("Could not answer a press, so the table will be redrawn: %s", describe(error))
            self._repaint(canvas, table)

    def _repaint(self, canvas: Canvas, table: Table) -> None:
        canvas.offer(table)
        if not canvas.repainting:
            canvas.repainting = True
            self._background.start(canvas.repaint())

    def _adopt_hand(self, table: Table, user: int, message: int, sent: Sent | None = None) -> Canvas:
        if (canvas := self._shared.get(message)) is None:
            canvas = self._shared[message] = Canvas(partial(home_view.draw_hand, deck=self._deck, user=user))
        if sent:
            canvas.note(table, sent)
        self._hands.setdefault(table.id, {})[user] = canvas, self._looks(table, user)
        return canvas

    def _refresh_hands(self, table: Table) -> None:
        if not table.is_home:
            return
        hands = self._hands.get(table.id, {})
        for user, (canvas, looked) in list(hands.items()):
            if (looks := self._looks(table, user)) != looked:
                hands[user] = canvas, looks
                self._repaint(canvas, table)
            if table.closed or not table.seat_of(user):
                del hands[user]

    def _looks(self, table: Table, user: int) -> object:
        return home_view.hand_parts(table, self._deck, user)
