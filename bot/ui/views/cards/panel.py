"""One seat against the dealer, in either look. Until the round is over, nothing here depends on the hole card."""

from bot.game.cards import total
from bot.game.house import Hand, HouseRound
from bot.game.moves import Outcome
from bot.pictures.hand import hand_picture
from bot.pictures.scene import HandResult, Scene, ShownHand
from bot.ui.deck import Deck
from bot.ui.views.cards.house_hands import dealer_cards
from bot.ui.views.cards.spoken import card_names, points, shows_soft
from bot.ui.views.parts import Panel, picture_panel
from bot.ui.widgets import dotted
from bot.ui.words import render, say, sentences
from bot.words.values import Chips, Net

ALT_LIMIT = 1_024

_RESULTS = {
    Outcome.BLACKJACK: HandResult.BLACKJACK,
    Outcome.HIGHER: HandResult.WIN,
    Outcome.DEALER_BUST: HandResult.WIN,
    Outcome.PUSH: HandResult.PUSH,
    Outcome.TIE_LOST: HandResult.LOSS,
    Outcome.LOWER: HandResult.LOSS,
    Outcome.DEALER_BLACKJACK: HandResult.LOSS,
    Outcome.BUST: HandResult.BUST,
    Outcome.SURRENDERED: HandResult.SURRENDER,
}


def hand_panel(state: HouseRound, deck: Deck, compact: bool) -> Panel:
    """A hand with no stake, as in practice, is shown with no chips."""
    if compact:
        return Panel(_emoji_lines(state, deck), {})
    return picture_panel("hand.jpg", hand_picture(_scene(state)), _alt_text(state))


def _face_up(state: HouseRound) -> bytes:
    """The dealer's cards that players can see."""
    return state.dealer if state.over else state.dealer[:1]


def _scene(state: HouseRound) -> Scene:
    [seat] = state.seats
    hands = [_shown(state, hand, state.hand_to_play(0) == at) for at, hand in enumerate(seat.hands)]
    insurance = render(Chips(seat.insurance)) if seat.insurance else ""
    return Scene(_face_up(state), total(_face_up(state)), tuple(hands), not state.over, insurance)


def _shown(state: HouseRound, hand: Hand, active: bool) -> ShownHand:
    stake = render(Chips(hand.stake)) if hand.stake else ""
    if not state.over:
        return ShownHand(hand.cards, total(hand.cards), active and shows_soft(hand.cards), stake, active)
    net = render(Net(state.hand_net(hand))) if hand.stake else ""
    return ShownHand(hand.cards, total(hand.cards), stake=stake, result=_RESULTS[state.outcome(hand)], net=net)


def _alt_text(state: HouseRound) -> str:
    dealer = card_names(_face_up(state))
    if state.over:
        said = [say("Dealer: {cards}.", cards=dealer)]
    else:
        said = [say("Dealer: {cards}, and a card face down.", cards=dealer)]
    for hand in state.seats[0].hands:
        said.append(say("Hand of {total}: {cards}.", total=points(hand.cards), cards=card_names(hand.cards)))
    return sentences(*said)[:ALT_LIMIT]


def _emoji_lines(state: HouseRound, deck: Deck) -> str:
    """Discord draws emojis largest in a first-level heading."""
    lines = [f"# {deck.show(dealer_cards(state))} {total(_face_up(state))}", say("Dealer")]
    hands = state.seats[0].hands
    for at, hand in enumerate(hands):
        caption = [say("Hand {number}", number=at + 1) if len(hands) > 1 else say("Player")]
        if hand.stake:
            caption.append(render(Net(state.hand_net(hand)) if state.over else Chips(hand.stake)))
        mark = " ◀️" if len(hands) > 1 and state.hand_to_play(0) == at else ""
        lines += [f"# {deck.show(hand.cards)} {points(hand.cards)}{mark}", dotted(*caption)]
    return "\n".join(lines)
