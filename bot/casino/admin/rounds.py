"""Any finished round of a server, for a manager who has a dispute to settle."""

from typing import NamedTuple

from bot.casino.core.inquiry import Inquiry
from bot.words.message import msg
from bot.words.refusal import Refusal
from bot.words.typed.round_id import read_short_id, short_id
from bot.words.values import Code
from data.queries import accounts, history
from data.queries.accounts import Person
from data.queries.history import Past


class FoundRound(NamedTuple):
    past: Past
    players: dict[int, Person]  # by place, without those who are erased


async def find(inquiry: Inquiry, typed_id: str) -> FoundRound:
    inquiry.require_manager()
    round = read_short_id(typed_id)
    copies = await history.copies_of(inquiry.database, inquiry.guild.guild, round)
    if not copies:
        raise Refusal(
            msg("This server has no round {id}. Players find a round's id in {/history}.", id=Code(short_id(round)))
        )
    people = await accounts.people(inquiry.database, inquiry.guild.guild, copies)
    players = {past.place: people[account] for account, past in copies.items()}
    return FoundRound(next(iter(copies.values())), players)
