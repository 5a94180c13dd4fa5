"""What the rest of the casino does to tournaments: for a ban, a break, an erasure, a new season or a damaged table."""

from bot.casino.core.step import Step
from bot.casino.tables import stored
from bot.casino.tournaments import ending, finding, stages
from bot.casino.tournaments.actions import entering
from bot.casino.tournaments.format import UNPLAYED
from bot.casino.tournaments.kinds.lobby import Lobby, lobby_of
from bot.casino.tournaments.stages import WhyCancelled
from bot.casino.tournaments.wallet import hold
from data.journal.rows import Member
from data.queries import tournaments
from data.queries.tournaments import Entrant, Stage, Tournament, final_id, lobby_id, qualifier_id, tournament_of

RETRY_MS = 30_000


async def _running(step: Step) -> list[Tournament]:
    """It queries, so it must come before the action changes a tournament."""
    return [each for each in await tournaments.current(step.draft) if not each.is_over]


async def bar(step: Step, member: Member) -> None:
    """Take a member out of every running tournament. It must come before they are taken off the shared tables."""
    for tournament in await _running(step):
        entrant = await finding.entry_of(step, tournament.id, member)
        if entrant is None or entrant.barred:
            continue
        if _may_withdraw(tournament, entrant):
            await entering.strike_off(step, tournament, entrant, member)
            continue
        await ending.close_table(step, qualifier_id(entrant.id))
        entrant.barred = 1
        lobby = await lobby_of(step, tournament.id)
        lobby.change_score(entrant.score, UNPLAYED)
        lobby.barred.append(step.alias(member.user_id))
        stored.save(step, lobby)


async def withdraw_unplayed(step: Step, member: Member) -> None:
    """Return each buy-in for which the member has not been dealt a hand."""
    for tournament in await _running(step):
        entrant = await finding.entry_of(step, tournament.id, member)
        if entrant and _may_withdraw(tournament, entrant):
            await entering.strike_off(step, tournament, entrant, member)


def _may_withdraw(tournament: Tournament, entrant: Entrant) -> bool:
    return tournament.stage == Stage.QUALIFIER and not entering.was_dealt_in(entrant)


async def cancel_some_for_season(step: Step) -> bool:
    """False once none is running. A pool must not carry one season's chips into the next."""
    found = await _running(step)
    if not found:
        return False
    stages.mark_cancelled(found[0], WhyCancelled.NEW_SEASON)
    lobby = await lobby_of(step, found[0].id)
    await lobby.expire(step)
    stored.save(step, lobby)
    return True


async def mend(step: Step, dropped: list[int]) -> None:
    """These tables have been dropped as damaged, and some may be a tournament's."""
    for id in sorted(dropped, reverse=True):  # a lobby before its other tables, which need it
        if id < 0:
            await _mend_one(step, id)


async def _mend_one(step: Step, id: int) -> None:
    tournament = await step.get(Tournament, tournament_of(id))
    if tournament is None or tournament.is_over:
        return
    if id not in (lobby_id(tournament.id), final_id(tournament.id)):
        # The hand does not count, and Play makes a new table.
        if entrant := await step.get(Entrant, -id):
            await hold(step, entrant, -entrant.held)
        return
    if id == final_id(tournament.id):
        for finalist in await tournaments.finalists(step.draft, tournament.id):
            entrant = await finding.entrant(step, finalist)
            await hold(step, entrant, -entrant.held)
        await stages.cancel(step, tournament, WhyCancelled.DAMAGED)
    else:
        stages.mark_cancelled(tournament, WhyCancelled.DAMAGED)
        # Not at once: if it is the lobby's work that fails, it would fail again without rest.
        stored.save(step, stored.new(step, Lobby, id, tournament.preset, deadline_ms=step.now_ms + RETRY_MS))
