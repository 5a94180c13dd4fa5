"""Who funds whom: what has passed between each two members of late, less what came back."""

import heapq
from collections import Counter, defaultdict
from typing import NamedTuple

from bot.casino.core.inquiry import Inquiry
from bot.casino.core.visit import DAY_S
from data.journal.ledger import NEWEST
from data.queries import accounts, passed
from data.queries.accounts import Person

DAYS = 30
MOST_ENTRIES = 20_000
RECEIVERS_SHOWN = 6
GIVERS_SHOWN = 3
_PIECE = 1_000


class Funded(NamedTuple):
    receiver: Person
    chips: int
    givers: int
    largest: list[tuple[Person, int]]


class Funding(NamedTuple):
    since_s: int
    funded: list[Funded]  # whoever got most comes first


async def funding(inquiry: Inquiry, account: int) -> Funding:
    """With an account, only what it gave or got."""
    inquiry.require_manager()
    since_s, flows = await _flows(inquiry, account)
    gains: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for (giver, receiver), chips in flows.items():
        if (net := chips - flows[receiver, giver]) > 0:
            gains[receiver][giver] = net
    funded = []
    for receiver in heapq.nlargest(RECEIVERS_SHOWN, gains, key=lambda each: gains[each].total()):
        givers = gains[receiver]
        largest = dict(givers.most_common(GIVERS_SHOWN))
        people = await accounts.people(inquiry.database, inquiry.guild.guild, [receiver, *largest])
        named = [(people[giver], chips) for giver, chips in largest.items()]
        funded.append(Funded(people[receiver], givers.total(), len(givers), named))
    return Funding(since_s, funded)


async def _flows(inquiry: Inquiry, account: int) -> tuple[int, Counter[tuple[int, int]]]:
    """The time from which they are counted, and the chips by giver and receiver."""
    since_s = inquiry.now_s - DAYS * DAY_S
    flows: Counter[tuple[int, int]] = Counter()
    before = NEWEST
    for _ in range(MOST_ENTRIES // _PIECE):
        piece = await passed.passed(inquiry.database, inquiry.guild.guild, before, _PIECE)
        for each in piece:
            if each.at >= since_s and account in (0, each.giver, each.receiver):
                flows[each.giver, each.receiver] += each.amount
        if len(piece) < _PIECE or piece[-1].at < since_s:
            return since_s, flows
        before = piece[-1].entry
    return piece[-1].at, flows
