"""An entrant's private hand, with their stack, their place and the hands that they have left."""

from bot.casino.tables.notices import Event
from bot.casino.tables.table import TableRound
from bot.casino.tournaments.format import MAX_BET, MIN_BET
from bot.casino.tournaments.kinds.qualifier import QualifierTable
from bot.casino.tournaments.stages import CANCELLED, QUALIFIER_OVER
from bot.game.moves import Move, Question
from bot.ui.deck import Deck
from bot.ui.interactions.ids import action_id
from bot.ui.views.cards.pen import Pen
from bot.ui.views.parts import small_print
from bot.ui.views.tables import buttons, solo_view
from bot.ui.views.tables import parts as table_parts
from bot.ui.views.tables.buttons import table_button
from bot.ui.views.tournaments import parts
from bot.ui.widgets import GOLD, GREY, Item, View, box, button, dotted, lines, row, view
from bot.ui.words import render, say, say_plural
from bot.words.values import Chips, Soon, Strong

BET_ACTION = "qualifier-bet"


def draw(table: QualifierTable, deck: Deck, may_attach: bool, coaching: str) -> View:
    round = table.round
    if round is None:
        return _without_cards(table, Pen(deck))
    shoe = table_parts.shoe_facts(table, Pen(deck))
    if table.closed:
        return solo_view.hand_view(table, deck, may_attach, _why_closed(table), "", [])
    if table.open_round:
        facts = small_print(*shoe, table_parts.round_hash(round))
        return solo_view.hand_view(
            table, deck, may_attach, lines(_standing(table), coaching), facts, _play_rows(table, round)
        )
    review = solo_view.review_button(table, round)
    if table.is_finished:
        more = lines(_standing(table), coaching)
        facts = small_print(table_parts.round_name(round), *shoe)
        return solo_view.hand_view(table, deck, may_attach, more, facts, [row(review, _leaders_button(table))])
    facts = small_print(*shoe, table_parts.next_hash(table))
    rows = _betting_rows(table, round.state.bets()[0], review, _leaders_button(table))
    return solo_view.hand_view(table, deck, may_attach, lines(_standing(table), coaching), facts, rows)


def left() -> View:
    return view(box(say("You have left the tournament, and any buy-in is back."), colour=GREY))


def _without_cards(table: QualifierTable, pen: Pen) -> View:
    if table.why_closed is Event.LEFT:
        return left()
    if table.closed:
        return view(box(_why_closed(table), colour=GREY), pictures={})
    if table.is_finished:
        return view(box(_standing(table), colour=GOLD), pictures={})
    text = lines(
        say("**You are in.** Bet {low} to {high}.", low=Chips(MIN_BET), high=Chips(MAX_BET)),
        table_parts.notices(table, pen),
        _standing(table),
        say(
            "These are tournament chips, not your own. Each hand that you leave unplayed costs {cost}.",
            cost=Chips(MIN_BET),
        ),
        small_print(table_parts.next_hash(table)),
    )
    harmless = [parts.rules_button(table.tournament)]
    if not table.played:
        harmless.append(button(say("Leave"), action_id("leave-entry", table.tournament)))
    return view(box(text, colour=GOLD), *_betting_rows(table, 0, *harmless), pictures={})


def _why_closed(table: QualifierTable) -> str:
    return render(CANCELLED if table.why_closed is Event.CALLED_OFF else QUALIFIER_OVER)


def _standing(table: QualifierTable) -> str:
    facts = [say("Stack {stack}", stack=Strong(Chips(table.stack)))]
    if table.played:
        facts.append(say("place {place} of {ranked}", place=Strong(table.place), ranked=table.ranked))
    return lines(dotted(*facts), _progress(table))


def _progress(table: QualifierTable) -> str:
    when = Soon(table.ends_at)
    if table.open_round:
        return say("Hand {at} of {hands} · ends {when}", at=table.played + 1, hands=table.hands, when=when)
    if table.is_finished:
        return _what_comes_next(table)
    left = table.hands - table.played
    return say_plural("{count} hand left · ends {when}", "{count} hands left · ends {when}", left, when=when)


def _what_comes_next(table: QualifierTable) -> str:
    when = Soon(table.ends_at)
    if table.played < table.hands:
        return say("**You are out**, with too little to bet. The qualifier ends {when}.", when=when)
    if table.has_final:
        return say(
            "**That was your last hand.** The final starts {when}, and I will ping you if you are in it.", when=when
        )
    return say("**That was your last hand.** The result comes {when}.", when=when)


def _leaders_button(table: QualifierTable) -> Item:
    return table_button(table, say("Leaders"), "standings")


def _betting_rows(table: QualifierTable, last_bet: int, *harmless: Item) -> list[Item]:
    other = buttons.other_bet_button(table, "ask-qualifier-bet")
    return [row(other, *harmless), parts.bet_row(table, BET_ACTION, table.stack, last_bet)]


def _play_rows(table: QualifierTable, round: TableRound) -> list[Item]:
    """The lower row takes the place of the bets, so it starts with buttons that make no move."""
    harmless = [_leaders_button(table), parts.rules_button(table.tournament)]
    if round.state.question is Question.INSURANCE:
        return [row(*harmless)]
    legal = round.state.legal_moves(0)
    if Move.SURRENDER in legal:
        harmless.append(buttons.move_button(table, Move.SURRENDER))
    return [buttons.move_row(table, legal, solo_view.too_dear(round)), row(*harmless)]
