"""Behind the shop's Manage button: selling a role, making it a prize, and removing it."""

import re
from typing import cast

import discord

from bot.casino.shop import offers
from bot.casino.shop.prizes import BOARDS
from bot.client import BlackjackBot
from bot.ui.effects.role_checks import could_assign, fault_of_offer, fault_of_role
from bot.ui.interactions.ids import Outdated, action
from bot.ui.interactions.membership import require_membership
from bot.ui.interactions.reply import Reply
from bot.ui.views.shop.offers_view import offer_view, offers_view, places_form, price_form
from bot.ui.words import typed_amount
from bot.words.message import Message, msg
from bot.words.refusal import Refusal
from bot.words.typed.amounts import hundredths
from bot.words.values import RoleId
from cogs.base import Cog
from data.queries.shop import Offer


class Offering(Cog):
    @action("offers")
    async def show_all(self, reply: Reply) -> None:
        # Manage Roles is first asked for here. With offers in place, a manager can remove them without it.
        if not await self.casino.read(reply.visitor, offers.all_offers):
            require_membership(reply.interaction, manage_roles=True)
        await self._redraw(reply)

    async def _redraw(self, reply: Reply) -> None:
        listed = await self.casino.read(reply.visitor, offers.all_offers)
        guild = require_membership(reply.interaction)
        faults = {}
        for offer in listed:
            if role := guild.get_role(offer.id):
                faults[offer.id] = await self._fault_of_offer(reply, role)
            else:
                await self.casino.run(reply.visitor, offers.drop, offer.id)
        await reply.update(offers_view([offer for offer in listed if offer.id in faults], faults))

    @action("choose-offer")
    async def show_one(self, reply: Reply) -> None:
        id = int(reply.values[0])
        offer = await self._offer(reply, id)
        role = _role(reply, id)
        fault = await self._fault_of_offering(reply, role)
        may_offer = fault is None
        if offer and may_offer:
            fault = await self._fault_of_offer(reply, role)
        await reply.update(offer_view(id, offer, fault, may_offer))

    @action("ask-price")
    async def ask_price(self, reply: Reply, role: int) -> None:
        await reply.ask(price_form(role, await self._offer(reply, role)))

    @action("sell")
    async def sell(self, reply: Reply, role: int) -> None:
        await self._require_may_offer(reply, role)
        price = hundredths(typed_amount(reply.field("price")))
        typed_days = re.sub(r"(?i)(?<=\d)\s*d(ays?)?$", "", reply.field("days").strip())
        days = _whole_number(typed_days, offers.DAYS_WANTED) if typed_days else None
        await self.casino.run(reply.visitor, offers.sell, role, price, days)
        await self._redraw(reply)

    @action("ask-places")
    async def ask_places(self, reply: Reply, role: int) -> None:
        if reply.values[0] not in BOARDS:
            raise Outdated
        await reply.ask(places_form(role, reply.values[0], await self._offer(reply, role)))

    @action("prize")
    async def make_prize(self, reply: Reply, role: int, board: str) -> None:
        await self._require_may_offer(reply, role)
        places = _whole_number(reply.field("places"), offers.PLACES_WANTED)
        await self.casino.run(reply.visitor, offers.make_prize, role, board, places)
        await self._redraw(reply)

    @action("remove-offer")
    async def withdraw(self, reply: Reply, role: int) -> None:
        await self.casino.run(reply.visitor, offers.withdraw, role)
        await self._redraw(reply)

    async def _offer(self, reply: Reply, role: int) -> Offer | None:
        listed = await self.casino.read(reply.visitor, offers.all_offers)
        return next((offer for offer in listed if offer.id == role), None)

    async def _fault_of_offer(self, reply: Reply, role: discord.Role) -> Message | None:
        return await fault_of_offer(role, await self.casino.read(reply.visitor, offers.backing, role.id))

    async def _fault_of_offering(self, reply: Reply, role: discord.Role) -> Message | None:
        """Why the visitor may not offer this role, if that is so."""
        backing = await self.casino.read(reply.visitor, offers.backing, role.id)
        if fault := fault_of_role(role, backing.manager_role):
            return fault
        if not could_assign(cast("discord.Member", reply.interaction.user), role):
            return msg("To offer {role} you need Manage Roles, and a role above it.", role=RoleId(role.id))
        return None

    async def _require_may_offer(self, reply: Reply, id: int) -> None:
        if fault := await self._fault_of_offering(reply, _role(reply, id)):
            raise Refusal(fault)


def _role(reply: Reply, id: int) -> discord.Role:
    role = require_membership(reply.interaction).get_role(id)
    if role is None:
        raise Refusal(msg("That role has been deleted."))
    return role


def _whole_number(text: str, wanted: Message) -> int:
    if not text.strip().isdecimal():
        raise Refusal(wanted)
    return int(text)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Offering(bot))
