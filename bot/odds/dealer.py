"""How the dealer's hand can run from an up-card, and what each ending returns to a standing hand."""

from functools import lru_cache

import numpy as np

from bot.game.cards import ACE
from bot.game.rules import HouseRules
from bot.odds.draws import VALUES, Floats, Ints, draws

# A standing total matters only as one of these: anything under 17 wins by a bust or not at all.
STANDS = np.arange(16, 22)


class Dealer:
    """The draws after which the dealer must take another card; the first is the up-card alone.

    The card that ends the hand is summed over apart, as there are several endings to each of these.
    """

    def __init__(self, up: int, decks: int, hits_soft_17: bool, wins_ties: bool) -> None:
        every = draws(16 - up, decks)
        total, soft = every.totals(bytes((up,)))
        hits = total < 17 + hits_soft_17 * soft
        orderings = every.orderings(hits)
        kept = hits & (orderings > 0)
        self.orderings: Floats = orderings[kept]
        self.counts: Ints = np.ascontiguousarray(every.counts[kept].T)
        self.size: Ints = every.size[kept]

        # Draws with the same pips and softness end alike. The up-card alone has the fewest, so it is first.
        kinds, kind = np.unique(2 * (every.pips[kept] + up) + soft[kept], return_inverse=True)
        self.kind: Floats = np.eye(len(kinds))[kind]
        pips = kinds[:, None] // 2 + VALUES
        ends_soft = (pips <= 11) * ((kinds[:, None] % 2) | np.equal(VALUES, ACE))
        end = pips + 10 * ends_soft
        returns = np.where(end > 21, 2.0, 1 + np.sign(STANDS[:, None, None] - end - wins_ties / 2))
        returns *= end >= 17 + hits_soft_17 * ends_soft
        returns[:, 0] *= end[0] != 21  # a blackjack returns nothing, even to 21
        # Chips returned for each one staked, by kind of draw, standing total and last card.
        self.returns: Floats = np.ascontiguousarray(returns.swapaxes(0, 1))
        self.returns_by_draw: Floats = self.returns[kind]


_dealer = lru_cache(maxsize=80)(Dealer)


def dealer_for(rules: HouseRules, up: int) -> Dealer:
    return _dealer(up, rules.decks, rules.dealer_hits_soft_17, rules.dealer_wins_ties)
