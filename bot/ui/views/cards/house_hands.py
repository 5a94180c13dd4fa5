"""A round against the house, a line for each hand. Until it is over, nothing here depends on the hole card."""

from bot.game.cards import ACE, is_natural, total, value
from bot.game.house import Hand, HouseRound
from bot.pictures.parts import BACK
from bot.ui.views.cards.pen import Pen
from bot.ui.views.cards.spoken import points
from bot.ui.widgets import dotted
from bot.ui.words import render, say
from bot.words.values import Chips, Net, Strong


def _crowd(state: HouseRound) -> int:
    return sum([len(seat.hands) for seat in state.seats])


def dealer_cards(state: HouseRound) -> bytes:
    """With a card's back in place of the hole card, until the round is over."""
    return state.dealer if state.over else bytes((state.dealer[0], BACK))


def dealer_lines(state: HouseRound, pen: Pen, *facts: str) -> str:
    cards = dealer_cards(state)
    if not state.over:
        up = value(state.dealer[0])
        said = say("The dealer shows **an ace**") if up == ACE else say("The dealer shows {total}", total=Strong(up))
    elif is_natural(cards):
        said = say("The dealer has **blackjack**")
    elif total(cards) > 21:
        said = say("The dealer **busts** with {total}", total=total(cards))
    else:
        said = say("The dealer has {total}", total=Strong(total(cards)))
    return f"{dotted(said, *facts)}\n## {pen.deck.show(cards)}"


def seat_lines(state: HouseRound, names: list[str], pen: Pen) -> str:
    lines = []
    for place, (seat, name) in enumerate(zip(state.seats, names, strict=True)):
        for at, hand in enumerate(seat.hands):
            who = say("hand {number}", number=at + 1) if at else name
            if state.hand_to_play(place) == at:
                who = f"{who} ◀️"
            amount = Strong(Net(state.hand_net(hand))) if state.over else Chips(hand.stake)
            remarks = [_fate(hand)]
            if seat.insurance and not at:
                insured = Net(state.insurance_net(seat)) if state.over else Chips(seat.insurance)
                remarks.append(say("insurance {amount}", amount=insured))
            lines.append(pen.hand(hand.cards, points(hand.cards), [who, render(amount)], remarks, _crowd(state)))
    return "\n".join(lines)


def _fate(hand: Hand) -> str:
    if hand.is_blackjack:
        return say("blackjack")
    if hand.surrendered:
        return say("surrendered")
    return say("bust") if total(hand.cards) > 21 else ""
