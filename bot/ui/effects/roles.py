"""Giving and taking away the roles that members buy and win."""

import logging
from contextlib import suppress

import discord

from bot.casino.core.casino import Casino
from bot.casino.core.visit import DAY_S, Visitor
from bot.casino.economy.boards import note_members
from bot.casino.effects.runner import Due, NotNow
from bot.casino.shop import holdings, offers, prizes
from bot.casino.shop.holdings import SettleRole
from bot.casino.shop.prizes import AwardPrize
from bot.ui.effects.calls import retried, server_of
from bot.ui.effects.role_checks import bot_can_assign, fault_of_offer
from bot.ui.interactions.membership import find_member
from data.queries.shop import ASKED, GIVEN, OWED, Holding

REFUND_AFTER_S = 900
# A holding names its member, so it cannot wait for ever for a server that will not let its role be taken.
FORGET_AFTER_S = 30 * DAY_S
AUDIT_LOG_REASON = "/shop"
# Each leader who has left brings another up the board. After this many looks, the next award goes on.
_LOOKS_AT_BOARD = 3

log = logging.getLogger(__name__)


class Roles:
    def __init__(self, client: discord.AutoShardedClient, casino: Casino) -> None:
        self._client = client
        self._casino = casino

    async def settle(self, due: Due[SettleRole]) -> None:
        bot = Visitor(due.guild)
        holding, has_ended = await self._casino.run(bot, holdings.due_holding, due.effect.holding)
        if holding is None:
            return
        if has_ended:
            try:
                await self._take(holding)
            except NotNow as reason:
                if due.late_s < FORGET_AFTER_S:
                    raise
                log.warning("Role %d in guild %d was left with a member: %s", holding.role, due.guild, reason)
            await self._casino.run(bot, holdings.note_gone, holding.id)
        elif holding.stage != GIVEN:
            is_late = due.late_s > REFUND_AFTER_S
            try:
                is_given = await self._give(holding, is_late)
            except NotNow:
                if is_late and await self._casino.run(bot, holdings.give_up_unless_asked, holding.id):
                    return
                raise
            await self._casino.run(bot, holdings.note_given if is_given else holdings.note_not_given, holding.id)

    async def _give(self, holding: Holding, is_late: bool) -> bool:
        """Whether the member has the role from us. If that cannot be known yet, it raises."""
        bot = Visitor(holding.guild)
        guild = server_of(self._client, holding.guild)
        role = guild.get_role(holding.role)
        with retried():
            member = await find_member(guild, holding.user_id)
            if role is None or member is None:
                return False
            if member.get_role(role.id):
                return holding.stage == ASKED  # otherwise someone else gave it, and it is not ours to take
            if is_late and holding.stage == ASKED:
                return False
            if await fault_of_offer(role, await self._casino.read(bot, offers.backing, role.id)):
                return False
            if not await self._casino.run(bot, holdings.note_asking, holding.id):
                return False
            try:
                await member.add_roles(role, reason=AUDIT_LOG_REASON)
            except (discord.Forbidden, discord.NotFound):
                return False
        return True

    async def _take(self, holding: Holding) -> None:
        if holding.stage == OWED:
            return
        guild = server_of(self._client, holding.guild)
        role = guild.get_role(holding.role)
        if role is None:
            return
        if not bot_can_assign(role):  # known without a call, and Discord counts refused calls against the bot
            raise NotNow(f"the bot may not take away role {role.id}")
        with retried(), suppress(discord.NotFound):
            await self._client.http.remove_role(guild.id, holding.user_id, role.id, reason=AUDIT_LOG_REASON)

    async def award(self, due: Due[AwardPrize]) -> None:
        bot = Visitor(due.guild)
        guild = server_of(self._client, due.guild)
        role = due.effect.role
        if guild.get_role(role) is None:
            await self._casino.run(bot, offers.drop, role)
            return
        has_role = {leader.id: leader.get_role(role) is not None for leader in await self._leaders(guild, role)}
        await self._casino.run(bot, prizes.award, role, due.id, has_role)

    async def _leaders(self, guild: discord.Guild, role: int) -> list[discord.Member]:
        """Those at the top of a prize's board who are still in the server."""
        bot = Visitor(guild.id)
        present: dict[int, discord.Member] = {}
        for _ in range(_LOOKS_AT_BOARD):
            leaders = await self._casino.read(bot, prizes.leaders, role)
            for user in leaders:
                with retried():
                    member = present.get(user) or await find_member(guild, user)
                if member and not member.bot:
                    present[user] = member
            absent = [(user, None) for user in leaders if user not in present]
            if not absent:
                break
            await self._casino.run(bot, note_members, absent)
        return [present[user] for user in leaders if user in present]
