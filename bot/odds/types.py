"""What is asked and answered. These cross to the worker process, so NumPy stays out of this file."""

from msgspec import Struct

from bot.game.moves import Move


class Position(Struct, frozen=True):
    """All that a player can see, as card values (ace 1, tens 10). There is no place for the hole card."""

    hand: bytes
    up: int
    seen: bytes = b""  # every other card face up in this round
    hands: int = 1  # how many this seat now has
    split_from: int = 0  # the pair card, if this hand came from a split
    moves: tuple[Move, ...] = ()  # the moves to value; empty for all that the rules allow


class Advice(Struct, frozen=True):
    best: Move
    ev: dict[Move, float]  # expected profit per chip of this hand's bet
    bust: float  # the chance that one more card busts the hand
    dealer_bust: float  # the chance that the dealer busts if the hand stands


class Chart(Struct, frozen=True):
    """Rows by total or by pair card, each with a cell for the up-cards A, 2 … 10.

    S stand, H hit, D double, P split, R surrender; a lower-case letter is the fallback.
    """

    hard: dict[int, tuple[str, ...]]
    soft: dict[int, tuple[str, ...]]
    pair: dict[int, tuple[str, ...]]  # empty where nothing may be split
