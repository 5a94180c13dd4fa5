"""Cards and totals in words."""

from bot.game.cards import DECK, is_soft, rank, total
from bot.ui.words import render, say
from bot.words.message import msg

_NAMED_RANKS = {0: msg("ace"), 10: msg("jack"), 11: msg("queen"), 12: msg("king")}
# Translators: for a screen reader. {rank} is a number, or ace, jack, queen or king.
_SUITS = (msg("{rank} of spades"), msg("{rank} of hearts"), msg("{rank} of diamonds"), msg("{rank} of clubs"))
_NAMES = [_SUITS[card // 13].naming(rank=_NAMED_RANKS.get(rank(card), rank(card) + 1)) for card in DECK]


def card_names(cards: bytes) -> str:
    """For a screen reader."""
    return render([_NAMES[card] for card in cards])


def shows_soft(cards: bytes) -> bool:
    """A soft 21 takes no more cards, so it is just 21."""
    return total(cards) < 21 and is_soft(cards)


def points(cards: bytes) -> str:
    return say("soft {total}", total=total(cards)) if shows_soft(cards) else str(total(cards))
