"""Tournament chips. They move between a tournament's own accounts, and so never meet the server's."""

from msgspec.structs import replace

from bot.casino.core.finished import FinishedRound, Recorder
from bot.casino.core.history import keep_round
from bot.casino.core.step import Step
from bot.casino.stakes.bets import Unaffordable, bet_of
from bot.casino.tournaments import finding
from bot.casino.tournaments.format import MAX_BET, MIN_BET
from bot.words.refusal import Refusal
from bot.words.typed.amounts import Amount
from data.journal.ledger import Kind
from data.queries.tournaments import Entrant, bank_account, entrant_id, stack_account, stakes_account, tournament_of


class TournamentWallet:
    def __init__(self, step: Step, tournament: int) -> None:
        self._step = step
        self._tournament = tournament

    async def entrant(self, user: int) -> Entrant:
        member = await self._step.member(user)
        return await finding.entrant(self._step, entrant_id(self._tournament, member.id))

    async def balance(self, user: int) -> int:
        return (await self.entrant(user)).balance

    async def stakeable(self, user: int) -> int:
        return await self.balance(user)

    async def hold(self, user: int, amount: int) -> None:
        await hold(self._step, await self.entrant(user), amount)

    async def settle(self, user: int, net: int, banker: int | None) -> None:
        entrant = await self.entrant(user)
        if net > 0:
            await set_stack(self._step, entrant, entrant.balance + net)
        else:
            entrant.held += net
            bank = bank_account(self._tournament)
            await self._step.transfer(Kind.TOURNAMENT_CHIPS, stakes_account(entrant.id), bank, -net)


async def hold(step: Step, entrant: Entrant, amount: int) -> None:
    entrant.balance -= amount
    entrant.held += amount
    await step.transfer(Kind.TOURNAMENT_CHIPS, stack_account(entrant.id), stakes_account(entrant.id), amount)


async def set_stack(step: Step, entrant: Entrant, chips: int) -> None:
    """The tournament's bank pays the difference, or takes it."""
    bank = bank_account(tournament_of(entrant.id))
    await step.transfer(Kind.TOURNAMENT_CHIPS, bank, stack_account(entrant.id), chips - entrant.balance)
    entrant.balance = chips


def bet_from(stack: int, amount: Amount) -> int:
    try:
        return bet_of(amount, balance=stack, low=MIN_BET, high=MAX_BET)
    except Unaffordable as refusal:
        # Or they would be offered a top-up, which is of the server's chips.
        raise Refusal(*refusal.sentences) from None


def history_of(tournament: int) -> Recorder:
    """The only recorder of a tournament's rounds, which count in none of the server's statistics."""

    async def keep(step: Step, finished: FinishedRound) -> None:
        await keep_round(step, finished._replace(record=replace(finished.record, tournament=tournament)))

    return keep
