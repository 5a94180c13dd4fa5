"""From the qualifier's end to the prizes or the refunds, in pieces, so that no other server is kept waiting."""

from bot.casino.core.step import Step
from bot.casino.core.visit import DAY_S
from bot.casino.effects.effect import schedule
from bot.casino.tables import rounds, stored
from bot.casino.tables.kinds.shared import Score, Seat
from bot.casino.tables.notices import Event
from bot.casino.tables.table import Table
from bot.casino.tournaments import finding, format, pool
from bot.casino.tournaments.announcements import CallFinalists, OpenNext, PostResult
from bot.casino.tournaments.format import FEWEST_PLAYERS, MAX_BET, MIN_BET, MOST_ENTRANTS, STACK, WEEK_S
from bot.casino.tournaments.kinds.final import FinalTable
from bot.casino.tournaments.stages import WhyCancelled, mark_cancelled, set_stage
from bot.casino.tournaments.wallet import set_stack
from bot.game.rules import HouseRules
from data.journal.ledger import MINT, Kind
from data.queries import tournaments
from data.queries.tournaments import Ranked, Stage, Tournament, final_id, pool_account, qualifier_id

PIECE = 25  # entrants


async def work(step: Step, id: int, rules: HouseRules) -> Tournament:
    """Do the next piece. It queries, so it comes first in its action."""
    tournament = await finding.tournament(step, id)
    match tournament.stage:
        case Stage.QUALIFIER:
            set_stage(tournament, Stage.CLOSING)
        case Stage.CLOSING:
            if not await _close_some(step, tournament):
                await _after_qualifier(step, tournament, rules)
        case Stage.PAYING:
            await _pay(step, tournament)
        case Stage.REFUNDING:
            await _refund_some(step, tournament)
    if tournament.is_over:
        _announce_end(step, tournament)
    return tournament


async def close_table(step: Step, id: int, why: Event = Event.CLOSED) -> Table | None:
    """Its open hands stand."""
    if table := await stored.load(step, id):
        await rounds.play_out(step, table)
        await table.shut(step, why)
        stored.save(step, table)
    return table


async def _close_some(step: Step, tournament: Tournament) -> bool:
    """False if there was nobody left."""
    piece = await tournaments.next_entrants(step.draft, tournament, PIECE)
    for id, _user in piece:
        await close_table(step, qualifier_id(id))
        entrant = await finding.entrant(step, id)
        await set_stack(step, entrant, max(entrant.balance - (tournament.hands - entrant.hands) * MIN_BET, 0))
        entrant.score = format.score_of(entrant.balance, entrant.hands)
        tournament.dealt_with = id
    return bool(piece)


async def _players(step: Step, tournament: Tournament) -> list[Ranked]:
    return [each for each in await tournaments.ranking(step.draft, tournament.id, MOST_ENTRANTS) if each.hands]


async def _after_qualifier(step: Step, tournament: Tournament, rules: HouseRules) -> None:
    players = await _players(step, tournament)
    if len(players) < FEWEST_PLAYERS:
        mark_cancelled(tournament, WhyCancelled.TOO_FEW)
    elif tournament.has_final:
        await _seat_finalists(step, tournament, rules, players[: format.final_seats(len(players))])
    else:
        set_stage(tournament, Stage.PAYING)


async def _seat_finalists(step: Step, tournament: Tournament, rules: HouseRules, finalists: list[Ranked]) -> None:
    table = stored.new(step, FinalTable, final_id(tournament.id), tournament.preset, min_bet=MIN_BET, max_bet=MAX_BET)
    table.rules = rules
    table.channel = tournament.channel
    table.language = tournament.language
    table.hints = False
    table.turn_ms = step.settings.turn_s * 1000
    for finalist in finalists:
        entrant = await finding.entrant(step, finalist.id)
        await set_stack(step, entrant, STACK)
        entrant.finalist = 1
        entrant.score = STACK
        table.seats.append(Seat(finalist.user, finalist.name, played=True))
        table.scores.append(Score(finalist.user, finalist.name))
    set_stage(tournament, Stage.FINAL)
    await stored.move_on_and_save(step, table)
    schedule(step, CallFinalists(tournament.id))


async def _pay(step: Step, tournament: Tournament) -> None:
    players = await _players(step, tournament)
    if not players:  # all were barred after the qualifier
        set_stage(tournament, Stage.REFUNDING)
        tournament.why_cancelled = WhyCancelled.TOO_FEW
        return
    prizes = format.prizes_by_place(tournament.pool, await tournaments.count_played(step.draft, tournament.id))
    for winner in format.winners(players, prizes):
        entrant = await finding.entrant(step, winner.id)
        entrant.place = winner.place
        entrant.prize = winner.prize
        await pool.pay_prize(step, tournament, await step.member(winner.user), winner.prize)
    set_stage(tournament, Stage.ENDED)


async def _refund_some(step: Step, tournament: Tournament) -> None:
    piece = await tournaments.next_entrants(step.draft, tournament, PIECE)
    await close_table(step, final_id(tournament.id))
    for id, user in piece:
        await close_table(step, qualifier_id(id), Event.CALLED_OFF)
        await pool.return_buy_in(step, tournament, await step.member(user))
        tournament.dealt_with = id
    if not piece:
        await step.transfer(Kind.PRIZE_WITHDRAWN, pool_account(tournament.id), MINT, tournament.prize)
        set_stage(tournament, Stage.CANCELLED)


def _announce_end(step: Step, tournament: Tournament) -> None:
    tournament.ended_at = step.now_s
    schedule(step, PostResult(tournament.id))
    if tournament.weekly:
        # One that lasts the whole week ends a little after its next was due. Weeks lost to an outage are skipped.
        tournament.next_at = tournament.planned_at + WEEK_S
        while tournament.next_at < step.now_s - DAY_S:
            tournament.next_at += WEEK_S
        schedule(step, OpenNext(tournament.id), tournament.next_at)
