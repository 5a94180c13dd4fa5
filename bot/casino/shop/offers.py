"""Managers choose which roles are sold and won. Whether Discord's roles allow it is checked in the UI."""

from typing import NamedTuple

from bot.casino.admin.events import EventKind, record
from bot.casino.core.inquiry import Inquiry
from bot.casino.core.step import Step
from bot.casino.core.visit import DAY_S
from bot.casino.effects.effect import cancel, schedule
from bot.casino.shop import holdings
from bot.casino.shop.prizes import BOARDS, MOST_PLACES, AwardPrize
from bot.words.chips import CHIP
from bot.words.message import msg
from bot.words.refusal import Refusal
from bot.words.typed.amounts import MAX_CHIPS
from bot.words.values import Chips, RoleId
from data.queries import accounts, shop
from data.queries.shop import Offer

MOST_OFFERS = 20
MOST_DAYS = 365
DAYS_WANTED = msg("Give a whole number of days from 1 to {most}, or none to sell it for good.", most=MOST_DAYS)
PLACES_WANTED = msg("Give a whole number of places from 1 to {most}.", most=MOST_PLACES)


class Backing(NamedTuple):
    """What an offer is checked against each time that its role is given."""

    offered_by: int  # a user, or 0 if the offer is withdrawn or its manager is erased
    manager_role: int


async def backing(inquiry: Inquiry, role: int) -> Backing:
    user = 0
    if offer := await inquiry.get(Offer, role):
        people = await accounts.people(inquiry.database, inquiry.guild.guild, [offer.offered_by])
        user = max(people[offer.offered_by].user, 0)
    return Backing(user, inquiry.settings.manager_role)


async def all_offers(inquiry: Inquiry) -> list[Offer]:
    inquiry.require_manager()
    return await shop.offers(inquiry.database, inquiry.guild.guild)


async def sell(step: Step, role: int, price: int, days: int | None) -> None:
    """Those who have bought the role keep it on the terms that they paid for."""
    step.require_manager()
    if price % CHIP or not CHIP <= price <= MAX_CHIPS:
        raise Refusal(msg("A price is a whole number of chips from 1 to {most}.", most=Chips(MAX_CHIPS)))
    if days is not None and not 1 <= days <= MOST_DAYS:
        raise Refusal(DAYS_WANTED)
    await _require_room(step, role)
    await drop(step, role)
    await _put(step, Offer(step.guild.guild, role, (await step.me()).id, price, (days or 0) * DAY_S))


async def make_prize(step: Step, role: int, board: str, places: int) -> None:
    step.require_manager()
    if board not in BOARDS or not 1 <= places <= MOST_PLACES:
        raise Refusal(PLACES_WANTED)
    await _require_room(step, role)
    if earlier := await step.get(Offer, role):
        cancel(step, earlier.effect)
    effect = schedule(step, AwardPrize(role))
    await _put(step, Offer(step.guild.guild, role, (await step.me()).id, places=places, effect=effect, board=board))


async def withdraw(step: Step, role: int) -> None:
    step.require_manager()
    if await step.get(Offer, role):
        await drop(step, role)
        await record(step, EventKind.OFFER_REMOVED, role=role)


async def refuse_as_manager_role(step: Step, role: int) -> None:
    if await shop.is_offered_or_held(step.draft, role):
        raise Refusal(msg("Members buy or win {role}, so it cannot be the manager role.", role=RoleId(role)))


async def _put(step: Step, offer: Offer) -> None:
    step.draft.put(offer.id, offer)
    terms = {"price": offer.price, "duration_s": offer.duration_s, "places": offer.places, "board": offer.board}
    await record(step, EventKind.OFFER, role=offer.id, **terms)


async def _require_room(step: Step, role: int) -> None:
    offered = await shop.offered_roles(step.draft)
    if role not in offered and len(offered) >= MOST_OFFERS:
        raise Refusal(msg("The shop is full, at {most} roles. Remove one first.", most=MOST_OFFERS))


async def drop(step: Step, role: int) -> None:
    """A prize is taken from its winners. A bought role stays."""
    offer = await step.get(Offer, role)
    if offer is None:
        return
    if offer.places:
        for holding in await shop.holdings_to_change(step.draft, role=role, entry=0):
            holdings.end(step, holding)
        cancel(step, offer.effect)
    step.draft.delete(Offer, role)
