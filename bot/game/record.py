"""A finished round as it is kept, and playing any round again from its moves."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import Struct

from bot.game.cards import DECK
from bot.game.home import HomeRound
from bot.game.house import HouseRound
from bot.game.moves import Move
from bot.game.rules import HouseRules, Rules, Value, rules_for
from bot.game.shoe import Draw, Shoe, in_order

Round = HouseRound | HomeRound
Played = tuple[int, Move]  # a place at the table, and its move

# Stored records number the moves in this order, so a new move goes last.
_MOVES = tuple(Move)


def pack_move(place: int, move: Move) -> bytes:
    return bytes((place << 4 | _MOVES.index(move),))


def tally(cards: bytes) -> bytes:
    """How many there are of each of the 52 cards."""
    return bytes(map(cards.count, DECK))


class Record(Struct, frozen=True, array_like=True):
    preset: str
    options: dict[str, Value]
    bets: list[int]  # the players'; a home dealer has none
    nets: list[int]  # as paid; a home dealer's comes last
    cards: bytes  # in the order drawn
    moves: bytes
    secret: bytes
    seeds: list[bytes]
    shoe_id: int
    shoe_number: int
    remained: bytes  # the tally of the shoe before the round; empty after a shuffle
    short: list[int]  # the moves, by number, at which the player could not pay for every legal move

    @property
    def rules(self) -> Rules:
        return rules_for(self.preset, self.options)

    def played(self) -> list[Played]:
        return [(byte >> 4, _MOVES[byte & 15]) for byte in self.moves]

    def shoe(self) -> Shoe:
        """The shoe as it was before the round."""
        shoe = Shoe.fresh(self.rules, len(self.nets), self.shoe_id)
        shoe.number = self.shoe_number
        if self.shoe_number > 1:
            shoe.cards = b"".join(bytes((card,)) * count for card, count in enumerate(self.remained))
        return shoe

    def replay(self) -> list[Round]:
        return replay(self.rules, self.bets, self.played(), partial(self.shoe().draw, in_order(self.cards)))


def open_round(rules: Rules, bets: Sequence[int], draw: Draw) -> Round:
    """A round with its bets down, ready for the first move."""
    if isinstance(rules, HouseRules):
        return HouseRound.deal(rules, bets, draw)
    round = HomeRound.deal(rules, len(bets), draw)
    for place, bet in enumerate(bets):
        round = round.bet(place, bet)
    return round


def replay(rules: Rules, bets: Sequence[int], moves: Iterable[Played], draw: Draw) -> list[Round]:
    """The round before each move, and after the last."""
    rounds = [open_round(rules, bets, draw)]
    for place, move in moves:
        rounds.append(rounds[-1].play(place, move, draw))
    return rounds
