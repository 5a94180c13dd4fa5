"""The coach's verdict on each decision of a finished round."""

from collections.abc import Iterator, Sequence

from bot.casino.coach.decisions import Decision
from bot.game.moves import Move
from bot.odds.types import Analysis
from bot.ui.deck import TEXT_DECK, Deck
from bot.ui.views.cards.names import hand_against, move_name
from bot.ui.views.coach.hint_view import uncounted
from bot.ui.views.coach.verdict import explain_soft, verdict, why
from bot.ui.views.parts import footnote
from bot.ui.widgets import BLUE, TEXT_LIMIT, View, box, fits, lines, view
from bot.ui.words import say, say_as, say_plural, sentences
from bot.words.values import Chips, Strong

Reviewed = tuple[Decision, Analysis]


def review_view(decisions: Sequence[Decision], analyses: Sequence[Analysis], deck: Deck) -> View:
    text = review_text(decisions, analyses, deck, room=TEXT_LIMIT - 100)
    return view(box(lines("### " + say_as("heading", "Review"), text), colour=BLUE))


def review_text(decisions: Sequence[Decision], analyses: Sequence[Analysis], deck: Deck, room: int) -> str:
    """The sum of it first, then as many of the decisions as fit in `room` characters."""
    reviewed = list(zip(decisions, analyses, strict=True))
    summary = _summary(reviewed)
    mistakes = sum(1 for each in reviewed if _cost(*each))
    notes = footnote(
        say("Moves are judged by the odds, not by how the cards fell. {/strategy} shows the chart."),
        explain_soft(*[decision.cards for decision in decisions]),
        uncounted(decisions[0]),
    )
    for listed, cards in _shorter_and_shorter(reviewed, deck):
        unlisted = len(reviewed) - len(listed)
        rest = say_plural("{count} move is not shown.", "{count} moves are not shown.", unlisted) if unlisted else ""
        text = lines(summary, *[_step(*each, cards, mistakes > 1) for each in listed], rest, notes)
        if fits(text, room):
            break
    return text


def _shorter_and_shorter(reviewed: list[Reviewed], deck: Deck) -> Iterator[tuple[list[Reviewed], Deck]]:
    """All the decisions; then with cards as text; then without those that cost least."""
    yield reviewed, deck
    listed = list(reviewed)
    while listed:
        yield listed, TEXT_DECK
        listed.remove(min(listed, key=lambda each: _cost(*each)))


def _chosen(decision: Decision) -> Move:
    assert decision.chosen
    return decision.chosen


def _cost(decision: Decision, analysis: Analysis) -> int:
    """In hundredths of a chip, and at least one for any mistake."""
    cost = 0 if decision.timed_out else analysis.cost(_chosen(decision))
    return max(round(cost * decision.bet), 1) if cost else 0


def _summary(reviewed: list[Reviewed]) -> str:
    if cost := sum(_cost(*each) for each in reviewed):
        return say("**Mistakes cost you {cost}, by the odds.**", cost=Chips(cost))
    if any(decision.timed_out for decision, _ in reviewed):
        return say("**Time ran out, and that is not counted as a mistake.**")
    return say("**You played it perfectly.**")


def _step(decision: Decision, analysis: Analysis, deck: Deck, with_cost: bool) -> str:
    hand = hand_against(decision.cards, decision.up, deck)
    chosen = _chosen(decision)
    if decision.timed_out:
        judged = say(
            "A time-out chose {move} for you. The chart says {chart}.",
            move=Strong(move_name(chosen)),
            chart=Strong(move_name(analysis.chart_move)),
        )
        return lines(hand, f"⏱️ {sentences(judged, why(analysis))}")
    if with_cost and (cost := _cost(decision, analysis)):
        return lines(hand, sentences(verdict(analysis, chosen), say("Average cost: {cost}.", cost=Chips(cost))))
    return lines(hand, verdict(analysis, chosen))
