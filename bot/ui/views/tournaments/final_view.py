"""The final as a message. Until the deal it tells who has bet, and never how much."""

from functools import partial

from bot.casino.tables.kinds.shared import Score
from bot.casino.tables.table import Phase
from bot.casino.tournaments.format import FINAL_ROUNDS, MAX_BET, MIN_BET, STACK
from bot.casino.tournaments.kinds.final import FinalTable
from bot.ui.deck import Deck
from bot.ui.views.cards.pen import Pen
from bot.ui.views.tables import buttons, house_view
from bot.ui.views.tables.parts import clock
from bot.ui.views.tournaments import parts
from bot.ui.widgets import View, dotted, lines, row
from bot.ui.words import render, say
from bot.words.values import Chips, Strong, UserId


def draw(table: FinalTable, deck: Deck) -> View:
    rules = parts.rules_button(table.tournament)
    if table.closed:
        return house_view.seats_view(table, deck, partial(_over, table), [])
    if table.open_round:
        return house_view.seats_view(table, deck, partial(_in_round, table), buttons.play_rows(table, rules))
    rows = [row(buttons.other_bet_button(table), rules), parts.bet_row(table, "bet")]
    return house_view.seats_view(table, deck, partial(_taking_bets, table), rows)


def _by_stack(table: FinalTable) -> list[Score]:
    return sorted(table.scores, key=lambda score: -score.net)


def _stack(table: FinalTable, score: Score, pen: Pen) -> str:
    stack = table.stack_of(score.user)
    said = f"{pen.name(score.name)} {render(Chips(stack)) if stack >= MIN_BET else say('out')}"
    seat = table.seat_of(score.user)
    if seat and table.phase is Phase.COUNTDOWN:
        return f"{'✅' if seat.bet else '⏳'}\u00a0{said}"
    return said


def _stacks(table: FinalTable, pen: Pen) -> str:
    return dotted(*[_stack(table, score, pen) for score in _by_stack(table)])


def _over(table: FinalTable, pen: Pen) -> str:
    return lines(say("**The final is over.**"), _stacks(table, pen))


def _in_round(table: FinalTable, pen: Pen) -> str:
    if pen.is_cramped:
        return house_view.to_play(table, pen)
    round = say("Final, round {at} of {rounds}", at=table.played + 1, rounds=FINAL_ROUNDS)
    return lines(house_view.to_play(table, pen), round, _stacks(table, pen))


def _taking_bets(table: FinalTable, pen: Pen) -> str:
    asked = say(
        "**Place your bets** for round {at} of {rounds}, from {low} to {high}. They are hidden until the deal.",
        at=table.played + 1,
        rounds=FINAL_ROUNDS,
        low=Chips(MIN_BET),
        high=Chips(MAX_BET),
    )
    time_limit = clock(table, table.betting_ms)
    return lines("" if table.played else _welcome(table), asked, _stacks(table, pen), time_limit)


def _welcome(table: FinalTable) -> str:
    called = say(
        "{finalists}: you are in the final! You start again on {stack}. Whoever is away bets {low} and stands.",
        finalists=[UserId(seat.user) for seat in table.seats if seat.user > 0],
        stack=Strong(Chips(STACK)),
        low=Chips(MIN_BET),
    )
    return lines("### 🏆 " + say("The final"), called)
