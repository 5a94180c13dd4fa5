"""Entering a tournament, finding one's hand again, and leaving before the first."""

from bot.casino.core.step import Step
from bot.casino.stakes import admission
from bot.casino.tables import stored
from bot.casino.tables.actions import solo
from bot.casino.tables.notices import Event
from bot.casino.tables.table import Table
from bot.casino.tournaments import ending, finding, pool, stages
from bot.casino.tournaments.format import MOST_ENTRANTS, STACK, UNPLAYED
from bot.casino.tournaments.kinds.lobby import Lobby, lobby_of
from bot.casino.tournaments.kinds.qualifier import QualifierTable
from bot.casino.tournaments.wallet import set_stack
from bot.words.message import msg
from bot.words.refusal import Refusal
from data.journal.rows import Member
from data.queries.tournaments import Entrant, Tournament, entrant_id, qualifier_id

_BARRED = msg("You are out of this tournament, and each member has one entry.")


async def _open_tournament(step: Step, id: int) -> Tournament:
    tournament = await finding.tournament(step, id)
    stages.require_qualifier(tournament)
    return tournament


async def join(step: Step, id: int, buy_in: int) -> QualifierTable:
    """`buy_in` is what the button showed. Someone who has entered already pays nothing, and gets their table."""
    tournament = await _open_tournament(step, id)
    if buy_in != tournament.buy_in:  # after a restore, another tournament can have the same id
        raise Refusal(msg("That button is out of date, so nothing was changed."), Lobby.WAY_BACK)
    member = await step.me()
    if entrant := await finding.entry_of(step, id, member):
        return await _table_of(step, tournament, entrant)
    await admission.admit(step, member)
    lobby = await lobby_of(step, id)
    if step.alias(member.user_id) in lobby.barred:
        raise Refusal(_BARRED)
    if tournament.entrants >= MOST_ENTRANTS:
        raise Refusal(msg("This tournament is full, with {most} entrants.", most=MOST_ENTRANTS))
    await pool.take_buy_in(step, tournament, member)
    tournament.entrants += 1
    entrant = Entrant(tournament.guild, entrant_id(id, member.id), member.id, UNPLAYED)
    step.draft.put(entrant.id, entrant)
    await set_stack(step, entrant, STACK)
    stored.save(step, lobby)  # so that the standings are redrawn
    return await _table_of(step, tournament, entrant)


async def play(step: Step, id: int) -> QualifierTable | None:
    """The visitor's table, or None if they have yet to pay the buy-in."""
    tournament = await _open_tournament(step, id)
    if tournament.buy_in and not await finding.entry_of(step, id, await step.peek(step.visitor.user)):
        return None
    return await join(step, id, tournament.buy_in)


async def _table_of(step: Step, tournament: Tournament, entrant: Entrant) -> QualifierTable:
    if entrant.barred:
        raise Refusal(_BARRED)
    id = qualifier_id(entrant.id)
    lobby = await lobby_of(step, tournament.id)
    table = await stored.load(step, id)
    if table is None:
        table = stored.new(step, QualifierTable, id, tournament.preset, user=step.visitor.user, hands=tournament.hands)
        table.rules = lobby.rules
        table.hints = False
        table.played = entrant.hands
        table.has_final = bool(tournament.has_final)
    assert isinstance(table, QualifierTable)
    table.note_standing(entrant, lobby)
    table.compact = await solo.wants_compact(step)
    table.move_to(tournament.channel, 0)
    return stored.save(step, table)


async def leave(step: Step, id: int) -> Table | None:
    tournament = await _open_tournament(step, id)
    member = await step.me()
    entrant = await finding.entry_of(step, id, member)
    if entrant is None:
        raise Refusal(msg("You are not in this tournament."), Lobby.WAY_BACK)
    if was_dealt_in(entrant):
        raise Refusal(msg("You have been dealt a hand, so your entry stands."), QualifierTable.WAY_BACK)
    return await strike_off(step, tournament, entrant, member)


def was_dealt_in(entrant: Entrant) -> bool:
    return bool(entrant.hands or entrant.held)


async def strike_off(step: Step, tournament: Tournament, entrant: Entrant, member: Member) -> Table | None:
    """As if they had never entered. Returns their table, closed."""
    await set_stack(step, entrant, 0)
    await pool.return_buy_in(step, tournament, member)
    tournament.entrants -= 1
    step.draft.delete(Entrant, entrant.id)
    stored.save(step, await lobby_of(step, tournament.id))
    return await ending.close_table(step, qualifier_id(entrant.id), Event.LEFT)
