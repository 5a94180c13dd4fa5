"""Opening a tournament, and ending it early."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.casino.admin import events
from bot.casino.admin.events import EventKind
from bot.casino.core.settings import HIGHEST_BET
from bot.casino.core.step import Step
from bot.casino.effects.effect import schedule
from bot.casino.stakes import admission
from bot.casino.tables import stored
from bot.casino.tournaments import finding, stages
from bot.casino.tournaments.announcements import PostTerms
from bot.casino.tournaments.finding import NONE_HERE
from bot.casino.tournaments.format import FEWEST_HANDS, LONGEST_S, MOST_HANDS, SHORTEST_S
from bot.casino.tournaments.kinds.lobby import Lobby
from bot.casino.tournaments.stages import WhyCancelled
from bot.words.message import msg
from bot.words.refusal import Refusal
from bot.words.typed.amounts import Amount, hundredths
from bot.words.values import Chips, Soon
from data.journal.ledger import MINT, Kind
from data.queries import tournaments
from data.queries.tournaments import Stage, Tournament, lobby_id, pool_account


class TournamentTerms(NamedTuple):
    preset: str | None = None
    hands: int = 20
    duration_s: int = 1_800
    buy_in: Amount = 0
    prize: Amount = 0
    has_final: bool = True
    weekly: bool = False


async def _in_channel(step: Step, channel: int) -> list[Tournament]:
    return [each for each in await tournaments.current(step.draft) if each.channel == channel]


async def create(step: Step, terms: TournamentTerms) -> int:
    """Returns its id."""
    step.require_manager()
    for other in await _in_channel(step, step.visitor.channel):
        if not other.is_over:
            raise Refusal(msg("This channel already has a tournament. {/tournament show} brings it to the bottom."))
        if terms.weekly:
            why = msg("This channel's weekly tournament opens {when}.", when=Soon(other.next_at))
            raise Refusal(why, msg("{/tournament cancel} stops it."))
    id = await tournaments.next_id(step.draft)
    admission.require_channel(step)
    tournament = Tournament(
        guild=step.guild.guild,
        id=id,
        channel=step.visitor.channel,
        created_by=(await step.me()).id,
        preset=step.settings.choose(terms.preset),
        language=step.visitor.language,
        hands=terms.hands,
        duration_s=terms.duration_s,
        buy_in=hundredths(terms.buy_in),
        prize=hundredths(terms.prize),
        has_final=int(terms.has_final),
        weekly=int(terms.weekly),
        planned_at=step.now_s,
    )
    _check(step, tournament)
    await events.record(step, EventKind.TOURNAMENT_CREATED, tournament=id)
    await _open(step, tournament)
    return id


def _check(step: Step, tournament: Tournament) -> None:
    if not FEWEST_HANDS <= tournament.hands <= MOST_HANDS:
        raise Refusal(msg("A qualifier has from {low} to {high} hands.", low=FEWEST_HANDS, high=MOST_HANDS))
    if not SHORTEST_S <= tournament.duration_s <= LONGEST_S:
        raise Refusal(msg("A qualifier lasts from ten minutes to a week."))
    if max(tournament.buy_in, tournament.prize) > HIGHEST_BET:
        raise Refusal(msg("The buy-in and the prize can each be {most} at most.", most=Chips(HIGHEST_BET)))
    if tournament.buy_in and not step.settings.transfers:
        raise Refusal(msg("Chips may not pass between members in this server."), msg("Leave the buy-in out."))
    if 0 < step.settings.receive_cap < tournament.buy_in:
        cap = Chips(step.settings.receive_cap)
        raise Refusal(msg("Members here can get {cap} a day from others, so the buy-in cannot be more.", cap=cap))


async def _open(step: Step, tournament: Tournament) -> None:
    step.draft.put(tournament.id, tournament)
    await step.transfer(Kind.PRIZE_ADDED, MINT, pool_account(tournament.id), tournament.prize, tournament.created_by)
    lobby = stored.new(step, Lobby, lobby_id(tournament.id), tournament.preset, qualifying=True)
    lobby.deadline_ms = step.now_ms + tournament.duration_s * 1000
    stored.save(step, lobby)


async def open_next(step: Step, id: int) -> bool:
    """Open the weekly tournament that follows this one. False if it has to wait for another, or for a new season."""
    last = await finding.tournament(step, id)
    if not last.next_at:
        return True
    if step.guild.ending or not all(each.is_over for each in await _in_channel(step, last.channel)):
        return False
    fresh = {"message": 0, "entrants": 0, "why_cancelled": 0, "ended_at": 0, "next_at": 0}
    next_id = await tournaments.next_id(step.draft)
    await _open(step, replace(last, id=next_id, stage=Stage.QUALIFIER, planned_at=last.next_at, **fresh))
    last.next_at = 0
    schedule(step, PostTerms(next_id))
    return True


async def end_qualifier(step: Step) -> None:
    step.require_manager()
    running = [each for each in await _in_channel(step, step.visitor.channel) if not each.is_over]
    if not running:
        raise Refusal(NONE_HERE)
    stages.require_qualifier(running[0])
    await events.record(step, EventKind.QUALIFIER_ENDED, tournament=running[0].id)
    await stages.enter(step, running[0], Stage.CLOSING)


async def cancel(step: Step) -> Tournament:
    """The one that is running, or else the weekly one to come. A weekly one does not come back."""
    step.require_manager()
    here = await _in_channel(step, step.visitor.channel)
    if not here:
        raise Refusal(NONE_HERE)
    chosen = min(here, key=lambda each: each.is_over)
    if chosen.stage == Stage.PAYING:
        raise Refusal(msg("It is too late to cancel: the prizes are being paid."))
    await events.record(step, EventKind.TOURNAMENT_CANCELLED, tournament=chosen.id)
    await _stop(step, chosen, WhyCancelled.BY_MANAGER)
    return chosen


async def cancel_for_lost_channel(step: Step, channel: int) -> None:
    for tournament in await _in_channel(step, channel):
        await _stop(step, tournament, WhyCancelled.CHANNEL_GONE)


async def _stop(step: Step, tournament: Tournament, why: WhyCancelled) -> None:
    tournament.weekly = 0
    tournament.next_at = 0
    if not tournament.is_over:
        await stages.cancel(step, tournament, why)
