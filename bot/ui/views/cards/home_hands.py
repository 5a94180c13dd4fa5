"""A round of the home game, a line for each hand. Only the viewer's own first card, and those turned up, are read."""

from bot.game.cards import is_natural, total
from bot.game.home import HomeRound
from bot.game.moves import Outcome
from bot.pictures.parts import BACK
from bot.ui.views.cards.pen import Pen
from bot.ui.views.cards.spoken import points
from bot.ui.words import render, say, say_as
from bot.words.values import Chips, Net, Strong


def hands_text(state: HomeRound, names: list[str], pen: Pen, viewer: int | None = None) -> str:
    """The dealer, then each player."""
    order = [state.dealer_place, *range(state.dealer_place)]
    return "\n".join(hand_line(state, place, names[place], pen, len(state.hands), place == viewer) for place in order)


def hand_line(state: HomeRound, place: int, name: str, pen: Pen, crowd: int, own: bool) -> str:
    who = say("{name}, dealer", name=name) if place == state.dealer_place else name
    holder = [f"{who} ◀️" if state.turn == place else who, _amount(state, place)]
    cards = state.cards(place)
    if state.is_shown(place):
        return pen.hand(cards, points(cards), holder, [_fate(state, place)], crowd)
    if own:
        return pen.hand(cards, points(cards), holder, [], crowd)
    return pen.hand(bytes((BACK,)) + cards[1:], "", holder, [], crowd)


def _amount(state: HomeRound, place: int) -> str:
    deals = place == state.dealer_place
    if state.over or (not deals and state.hands[place].outcome):
        return render(Strong(Net(state.nets()[place])))
    stake = 0 if deals else state.stakes()[place]
    return render(Chips(stake)) if stake else ""


def _fate(state: HomeRound, place: int) -> str:
    cards = state.cards(place)
    if is_natural(cards):
        return say_as("21 with two cards", "natural")
    if total(cards) > 21:
        return say("bust")
    tied = place != state.dealer_place and state.hands[place].outcome is Outcome.TIE_LOST
    return say("a tie loses") if tied else ""
