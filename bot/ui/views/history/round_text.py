"""A finished round in full: every card, move and payout."""

from collections.abc import Iterator, Sequence

from bot.casino.core.history import record_of
from bot.game.cards import total
from bot.game.home import HomeRound
from bot.game.house import HouseRound
from bot.game.moves import Move, Outcome
from bot.game.record import Record
from bot.ui.deck import TEXT_DECK, Deck
from bot.ui.views.admin.setting_words import RULES, rule_value
from bot.ui.views.cards.names import game_name, move_name
from bot.ui.views.parts import small_print
from bot.ui.widgets import TEXT_LIMIT, fits, lines
from bot.ui.words import render, say
from bot.words.message import msg, msg_as
from bot.words.typed.round_id import short_id
from bot.words.values import Chips, Code, Moment, Net, Strong
from data.queries.history import Past

_ROOM = TEXT_LIMIT - 400  # the rest is for the net and the proof
_OUTCOMES = {
    Outcome.BLACKJACK: msg("blackjack"),
    Outcome.HIGHER: msg_as("why a hand won or lost", "higher"),
    Outcome.DEALER_BUST: msg("dealer busts"),
    Outcome.PUSH: msg("push"),
    Outcome.TIE_LOST: msg("dealer wins ties"),
    Outcome.LOWER: msg_as("why a hand won or lost", "lower"),
    Outcome.BUST: msg("bust"),
    Outcome.DEALER_BLACKJACK: msg("dealer has blackjack"),
    Outcome.SURRENDERED: msg("surrendered"),
}
_DEAL = msg_as("the dealer kept the bets and dealt", "Deal")


def round_text(past: Past, names: Sequence[str], deck: Deck) -> str:
    """`names` has one for each place at the table."""
    record = record_of(past)
    end = record.replay()[-1]
    title = say("{game} · round {id}", game=game_name(record.preset), id=Code(short_id(past.round)))
    changed = [
        say("{name}: {value}", name=RULES[name], value=rule_value(name, v)) for name, v in record.options.items()
    ]
    stakes = [say("Tournament {number}", number=record.tournament)] if record.tournament else []
    heading = lines(f"### {title}", small_print(render(Moment(past.at)), *stakes, *changed))
    for cards in deck, TEXT_DECK:
        if isinstance(end, HouseRound):
            text = lines(heading, *_house(end, record, names, cards))
        else:
            text = lines(heading, *_home(end, record, names, cards))
        if fits(text, _ROOM):
            break
    return text


def _house(end: HouseRound, record: Record, names: Sequence[str], deck: Deck) -> Iterator[str]:
    yield f"**{say('Dealer')}**"
    yield _cards(end.dealer, deck)
    for place, seat in enumerate(end.seats):
        yield f"**{names[place]}**"
        for hand in seat.hands:
            yield _hand(hand.cards, hand.stake, end.outcome(hand), end.hand_net(hand), deck)
        if seat.insurance:
            yield say("Insurance {stake}: {net}", stake=Chips(seat.insurance), net=Strong(Net(end.insurance_net(seat))))
        yield _moves(record, place)


def _home(end: HomeRound, record: Record, names: Sequence[str], deck: Deck) -> Iterator[str]:
    dealer = end.dealer_place
    yield say("{name}, dealer", name=Strong(names[dealer]))
    yield f"{_cards(end.dealer, deck)} · {render(Strong(Net(record.nets[dealer])))}"
    yield _moves(record, dealer)
    stakes = end.stakes()
    for place, hand in enumerate(end.hands):
        assert hand.outcome
        yield f"**{names[place]}**"
        yield _hand(hand.cards, stakes[place], hand.outcome, record.nets[place], deck)
        yield _moves(record, place)


def _cards(cards: bytes, deck: Deck) -> str:
    return f"{deck.show(cards)} {total(cards)}"


def _hand(cards: bytes, stake: int, outcome: Outcome, net: int, deck: Deck) -> str:
    return say(
        "{cards} · bet {stake} · {net}, {outcome}",
        cards=_cards(cards, deck),
        stake=Chips(stake),
        net=Strong(Net(net)),
        outcome=_OUTCOMES[outcome],
    )


def _moves(record: Record, place: int) -> str:
    made = []
    for number, (mover, move) in enumerate(record.played()):
        if mover != place:
            continue
        name = render(_DEAL) if move is Move.DEAL else move_name(move)
        if number in record.timed_out:
            name = say("{move} (out of time)", move=name)
        elif number in record.hinted:
            name = say("{move} (after a hint)", move=name)
        made.append(name)
    return "-# " + say("Moves: {moves}", moves=made) if made else ""
