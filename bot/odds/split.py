"""What a split is worth, by the CDP method: each hand knows its own cards and how many pair cards are out."""

from collections import Counter
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from bot.game.cards import ACE
from bot.game.rules import HouseRules
from bot.odds.draws import Floats
from bot.odds.hands import Hands


def split(rules: HouseRules, shoe: Floats, up: int, card: int, hands: int = 1) -> float:
    """The profit of all the hands that come of it, weighted as in `Hands`. The pair is out of `shoe`."""
    shoe = shoe.copy()
    profit = 0.0
    chance = 1.0
    for extra, (dealt, resplit) in enumerate(_hands_dealt(resplits(rules, card, hands))):
        worth = _by_second_card(rules, shoe, up, card)
        matching = matching_share(rules, card, hands + 1 + extra)
        profit += chance * (dealt * worth.sum() - resplit * matching * worth[card - 1])
        chance *= matching * shoe[card - 1] / shoe.sum()
        if not chance:
            break
        shoe[card - 1] -= 1
    return profit


def resplits(rules: HouseRules, card: int, hands: int) -> int:
    """How many more splits may follow the one that a seat with so many hands makes now."""
    return 0 if card == ACE else rules.max_hands - hands - 1


def matching_share(rules: HouseRules, card: int, out: int) -> float:
    """The share of cards of this value that pair with it, once `out` of its rank are dealt."""
    if card < 10 or rules.split_by == "value":
        return 1
    return max(4 * rules.decks - out, 0) / (16 * rules.decks - out)


def after_splitting(rules: HouseRules, card: int) -> HouseRules:
    """The rules for each hand of a split. An ace may get one card only."""
    if card == ACE and not rules.hit_split_aces:
        return replace(rules, max_cards=2, double_after_split=False)
    return rules


def _by_second_card(rules: HouseRules, shoe: Floats, up: int, card: int) -> Floats:
    """One split hand that is not split again."""
    rules = after_splitting(rules, card)
    hands = Hands(rules, shoe, up, bytes((card,)))
    best = np.maximum(hands.stand(), hands.hit())
    return (np.maximum(best, hands.double()) if rules.double_after_split else best)[1:11]


@lru_cache(maxsize=3)
def _hands_dealt(resplits: int) -> list[tuple[int, int]]:
    """By extra pair cards out: how many hands get a second card, and how many of those would resplit a pair.

    A hand's worth depends on which earlier second cards paired. "Did not pair" is "was any card" less
    "paired", and a card that may be anything changes no odds. So every history comes down to a signed
    count of shoes that lack only pair cards.
    """
    dealt: Counter[int] = Counter()
    open_to_resplit: Counter[int] = Counter()

    def deal(waiting: int, spare: int, extra: int, sign: int) -> None:
        if waiting and not spare:
            dealt[extra] += sign * waiting
        elif waiting:
            dealt[extra] += sign
            open_to_resplit[extra] += sign
            deal(waiting + 1, spare - 1, extra + 1, sign)
            deal(waiting - 1, spare, extra, sign)
            deal(waiting - 1, spare, extra + 1, -sign)

    deal(2, resplits, 0, 1)
    return [(dealt[extra], open_to_resplit[extra]) for extra in range(max(dealt) + 1)]
