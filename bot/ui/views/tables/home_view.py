"""The home game's public message."""

from discord import ButtonStyle

from bot.casino.tables.kinds.home import HomeTable
from bot.casino.tables.table import Phase, TableRound
from bot.game.home import HomeRound, dealer_risk
from bot.ui.deck import Deck
from bot.ui.views.cards.home_hands import hands_text
from bot.ui.views.cards.names import game_name
from bot.ui.views.cards.pen import Pen, fit
from bot.ui.views.parts import small_print
from bot.ui.views.tables import buttons, parts
from bot.ui.views.tables.buttons import table_button
from bot.ui.widgets import GREY, Item, View, box, dotted, lines, row, view
from bot.ui.words import say, say_as
from bot.words.values import Chips, Strong


def draw(table: HomeTable, deck: Deck) -> View:
    blocks = parts.ruled(*fit(deck, lambda pen: _text(table, pen)))
    if table.closed:
        return view(box(*blocks, colour=GREY))
    upper = [table_button(table, say("My hand"), "hand", style=ButtonStyle.primary)]
    if not table.closing:
        upper.append(table_button(table, say_as("take a seat", "Join"), "join", style=ButtonStyle.success))
    upper.append(table_button(table, say("Leave"), "leave"))
    lower = phase_buttons(table)
    return view(box(*blocks), row(*upper), row(*lower) if lower else "")


def state_of(round: TableRound) -> HomeRound:
    assert isinstance(round.state, HomeRound)
    return round.state


def phase_buttons(table: HomeTable) -> list[Item]:
    """For whoever is to act. They never differ by a hidden card."""
    if round := table.open_round:
        state = state_of(round)
        if state.betting:
            return [*buttons.bet_buttons(table, table.round_max)[1:], buttons.other_bet_button(table)]
        return [buttons.move_button(table, move) for move in state.legal_moves(state.to_act()[0])]
    if table.phase is not Phase.COUNTDOWN:
        return []
    if not table.dealer_drawn:
        return [table_button(table, say_as("start the game", "Start"), "deal", style=ButtonStyle.success)]
    return [
        table_button(table, say("Lower maximum"), "ask-max"),
        table_button(table, say_as("give the deal to the next member", "Pass"), "pass-deal"),
        table_button(table, say_as("deal the cards now", "Deal"), "deal", style=ButtonStyle.success),
    ]


def risk(table: HomeTable) -> Strong:
    """The most that the dealer of the coming round can lose."""
    return Strong(Chips(dealer_risk(table.round_max, max(len(table.seats) - 1, 1))))


def _text(table: HomeTable, pen: Pen) -> list[str]:
    round = table.round
    hands = hands_text(state_of(round), [pen.name(player.name) for player in round.players], pen) if round else ""
    if table.closed:
        return [parts.closing_words(table, pen), hands]
    status = _in_round(table, round, pen) if round and table.open_round else _between_rounds(table, pen)
    return [status, hands, lines(*_who_else(table, pen), parts.notices(table, pen), _footnotes(table, pen))]


def _in_round(table: HomeTable, round: TableRound, pen: Pen) -> str:
    state = state_of(round)
    names = parts.names(pen, round, state.to_act())
    if state.betting:
        limits = parts.limits(table.min_bet, table.round_max)
        asked = say("**Look at your card, then bet {limits}.** To bet: {names}.", limits=limits, names=names)
    elif state.turn is None:
        asked = say("{name} may keep the bets as they are, or double them all.", name=names[0])
    elif state.doubled:
        asked = say("The bets are doubled. To play: {names}.", names=names)
    else:
        asked = say("To play: {names}.", names=names)
    return lines(asked, parts.time_limit(table))


def _between_rounds(table: HomeTable, pen: Pen) -> str:
    limits = Strong(parts.limits(table.min_bet, table.round_max))
    if table.phase is not Phase.COUNTDOWN:
        said = say("**Join to play.** It takes two: one of you deals, and chips pass between you.")
    elif table.dealer:
        said = lines(say("{name} deals next.", name=pen.name(table.dealer.name)), parts.countdown(table))
    else:
        said = lines(say("**Join to play.** Then the first dealer is drawn by lot."), parts.countdown(table))
    terms = say("Bets are {limits}, so the dealer can lose up to {risk}.", limits=limits, risk=risk(table))
    if table.rules.deal_passes == "left":
        rules = say("The dealer wins ties, and the deal passes left.")
    else:
        rules = say("The dealer wins ties. Whoever gets 21 with two cards deals next.")
    return lines(said, terms, rules)


def _who_else(table: HomeTable, pen: Pen) -> list[str]:
    said = []
    if not table.open_round and table.seats:
        said.append(say("At the table: {names}", names=[pen.name(seat.name) for seat in table.seats]))
    elif joining := [pen.name(seat.name) for seat in table.seats if not table.player_of(seat.user)]:
        said.append(say("Joining the next round: {names}", names=joining))
    if table.waiting:
        waiting = [pen.name(seat.name) for seat in table.waiting]
        said.append(say("Waiting until a dealer can cover another seat: {names}", names=waiting))
    if table.closing:
        said.append(say("This table closes after this round."))
    return said


def _footnotes(table: HomeTable, pen: Pen) -> str:
    round = table.round
    name = parts.round_name(round) if round and not table.open_round else ""
    hash = parts.round_hash(round) if round and table.open_round else parts.next_hash(table)
    facts = dotted(name, *parts.shoe_facts(table, pen))
    return lines(facts, small_print(game_name(table.preset), hash))
