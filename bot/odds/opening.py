"""Every first decision against one up-card, off a full shoe. The house edge and the chart both start here."""

from functools import lru_cache

import numpy as np

from bot.game.moves import Move
from bot.game.rules import HouseRules
from bot.odds.draws import VALUES, Floats, Ints
from bot.odds.hands import Hands, shoe_without
from bot.odds.split import split


class Opening:
    def __init__(self, rules: HouseRules, up: int) -> None:
        self.hands = hands = Hands(rules, shoe_without(rules, bytes((up,))), up, b"")
        # Where each two-card hand is in `hands`, by first and second card.
        self.dealt: Ints = hands.draws.after[1:11]
        self.pairs: Ints = self.dealt.diagonal()
        self.worth: dict[Move, Floats] = {
            Move.STAND: hands.stand(),
            Move.HIT: hands.hit(),
            Move.DOUBLE: hands.double(),
            Move.SURRENDER: -hands.played / 2 if rules.surrender else np.full_like(hands.played, -np.inf),
            Move.SPLIT: np.full_like(hands.played, -np.inf),
        }
        if rules.max_hands > 1:
            self.worth[Move.SPLIT][self.pairs] = hands.chance[self.pairs] * _splits(rules, up)


@lru_cache(maxsize=640)
def _splits(rules: HouseRules, up: int) -> tuple[float, ...]:
    """Nearly all the work, so whichever of the edge and the chart comes second finds it done."""
    return tuple(split(rules, shoe_without(rules, bytes((up, card, card))), up, card) for card in VALUES)
