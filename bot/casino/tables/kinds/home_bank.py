"""The chips behind a home game: who can afford a seat or the deal, and the room kept for what each could win."""

from bot.casino.core.step import Step
from bot.casino.economy import passing
from bot.casino.stakes import admission
from bot.casino.stakes.bets import Unaffordable
from bot.casino.stakes.wallet import Wallet
from bot.casino.tables.kinds.shared import Seat
from bot.casino.tables.notices import Event
from bot.casino.tables.table import Player
from bot.game.home import EXPOSURE, cover, dealer_risk
from bot.words.message import msg
from bot.words.refusal import Refusal
from bot.words.values import Chips


class HomeBank:
    """For one action at one table. Seats start with the dealer's, and a round's players end with the dealer."""

    def __init__(self, step: Step, wallet: Wallet, min_bet: int) -> None:
        self._step = step
        self._wallet = wallet
        self._min_bet = min_bet
        self._needed = EXPOSURE * min_bet  # to play at all

    async def check_may_join(self) -> None:
        """Refuse a visitor who cannot cover the minimum bet, or has no room for what it could win."""
        step = self._step
        balance = await self._wallet.balance(step.visitor.user)
        if balance < self._needed:
            raise Unaffordable(
                msg(
                    "A bet here can cost four times its size, so it takes {needed} to join. You have {balance}.",
                    needed=Chips(self._needed),
                    balance=Chips(balance),
                )
            )
        await admission.require_room(step, await step.me(), self._needed)
        room = await passing.room_to_receive(step, step.visitor.user)
        if room < self._needed:
            raise Refusal(
                msg(
                    "Members here can get {cap} a day from others. You have room for {room}, and could win {most}.",
                    cap=Chips(step.settings.receive_cap),
                    room=Chips(room),
                    most=Chips(self._needed),
                )
            )

    async def reason_to_sit_out(self, user: int) -> Event | None:
        if await self._wallet.balance(user) < self._needed:
            return Event.CANNOT_COVER
        if await self._wallet.stakeable(user) < self._needed:
            return Event.LEFT  # their own limits are nobody else's business
        if await passing.room_to_receive(self._step, user) < self._needed:
            return Event.AT_DAILY_CAP
        return None

    async def able_to_deal(self, seats: list[Seat]) -> list[int]:
        """The places of those who could cover everyone else's minimum."""
        needed = dealer_risk(self._min_bet, len(seats) - 1)
        return [place for place, seat in enumerate(seats) if await self._bank_of(seat.user) >= needed]

    async def largest_bet(self, seats: list[Seat]) -> int:
        """That the dealer can cover at every seat, and that every player has room to win."""
        dealers_share = await self._bank_of(seats[0].user) // (len(seats) - 1)
        rooms = [await passing.room_to_receive(self._step, seat.user) for seat in seats]
        return cover(min(dealers_share, *rooms))

    async def open_round(self, seats: list[Seat], max_bet: int) -> list[Player]:
        """Hold what each must stand behind before any card is dealt, and keep room for what each could win."""
        dealer, *bettors = seats
        players = [Player(seat.user, seat.name, self._needed) for seat in bettors]
        players.append(Player(dealer.user, dealer.name, dealer_risk(max_bet, len(bettors))))
        for player, most in _most_winnings(players, max_bet):
            await self._wallet.hold(player.user, player.held)
            await passing.reserve(self._step, player.user, most)
        return players

    async def close_round(self, players: list[Player], max_bet: int) -> None:
        """Count what each has won, and free the room that was kept for it."""
        for player, most in _most_winnings(players, max_bet):
            await passing.note_received(self._step, player.user, max(player.net, 0), reserved=most)

    async def _bank_of(self, user: int) -> int:
        """What a member could deal for. A dealer can win as much as they can lose, and must have room for both."""
        return min(await self._wallet.stakeable(user), await passing.room_to_receive(self._step, user))


def _most_winnings(players: list[Player], max_bet: int) -> list[tuple[Player, int]]:
    *bettors, dealer = players
    most = EXPOSURE * max_bet
    return [*((player, most) for player in bettors), (dealer, dealer_risk(max_bet, len(bettors)))]
