"""The coach's advice on an open hand."""

from bot.casino.coach.decisions import Decision
from bot.game.moves import Move
from bot.odds.types import Analysis
from bot.ui.deck import Deck
from bot.ui.views.cards.names import hand_against, move_name
from bot.ui.views.coach.verdict import explain_soft, why
from bot.ui.views.parts import footnote
from bot.ui.widgets import BLUE, View, box, dotted, lines, view
from bot.ui.words import render, say, sentences
from bot.words.values import Net, Percent, Strong


def hint_view(decision: Decision, analysis: Analysis, deck: Deck) -> View:
    return view(box(lines(hand_against(decision.cards, decision.up, deck), hint_text(decision, analysis)), colour=BLUE))


def hint_text(decision: Decision, analysis: Analysis) -> str:
    """The move and its reason, then the figures in small print. It does not show the cards."""
    headline = say("The chart says {move}.", move=Strong(move_name(analysis.chart_move)))
    return lines(
        f"💡 {sentences(headline, why(analysis))}",
        footnote(_worths(decision, analysis), _busts(analysis), explain_soft(decision.cards), uncounted(decision)),
    )


def uncounted(decision: Decision) -> str:
    return say("Cards from earlier rounds are not counted.") if decision.shoe_runs_on else ""


def _worths(decision: Decision, analysis: Analysis) -> str:
    ev = analysis.advice.ev
    ranked = sorted(ev, key=ev.__getitem__, reverse=True)
    worths = [f"{move_name(move)}\u00a0{render(Net(round(ev[move] * decision.bet)))}" for move in ranked]
    return say("Average result in chips: {worths}.", worths=dotted(*worths))


def _busts(analysis: Analysis) -> str:
    advice = analysis.advice
    if Move.HIT not in advice.ev:
        return ""
    return say(
        "Chance to bust: {own} if you hit, {dealer} for the dealer.",
        own=Percent(advice.bust),
        dealer=Percent(advice.dealer_bust),
    )
