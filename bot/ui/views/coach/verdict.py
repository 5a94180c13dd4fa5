"""The coach's one voice: the chart's move is always right, and the exact cards may add a finer point."""

from bot.game.cards import is_soft
from bot.game.moves import Move
from bot.odds.types import ROUNDING, Analysis
from bot.ui.views.cards.names import move_name
from bot.ui.views.coach.reasons import reason
from bot.ui.words import say, sentences
from bot.words.message import msg
from bot.words.values import Strong

HARD_AND_SOFT = msg("A hand is soft while an ace counts as 11, and hard otherwise.")


def verdict(analysis: Analysis, chosen: Move) -> str:
    """A mark, the move, and the reason."""
    chart_move = analysis.chart_move
    move = Strong(move_name(chosen))
    if analysis.cost(chosen):
        judged = say("You chose {move}, but the chart says {chart}.", move=move, chart=Strong(move_name(chart_move)))
        return f"❌ {sentences(judged, reason(analysis, chart_move, chosen))}"
    if chosen is chart_move:
        return f"✅ {sentences(say('{move} is right.', move=move), why(analysis))}"
    judged = say(
        "{move} is right for these exact cards, though the chart says {chart}.", move=move, chart=move_name(chart_move)
    )
    return f"✅ {sentences(judged, reason(analysis, chosen, chart_move))}"


def why(analysis: Analysis) -> str:
    """The reason for the chart's move, or the finer point if the exact cards favour another."""
    ev = analysis.advice.ev
    chart_move = analysis.chart_move
    rival = max((move for move in ev if move is not chart_move), key=ev.__getitem__)
    if ev[rival] - ev[chart_move] > ROUNDING:
        finer_point = say("A finer point: these exact cards favour {move}.", move=Strong(move_name(rival)))
        return sentences(finer_point, reason(analysis, rival, chart_move))
    return reason(analysis, chart_move, rival)


def explain_soft(*hands: bytes) -> str:
    if any(map(is_soft, hands)):
        return say("Soft means that an ace counts as 11, so one card cannot bust you.")
    return ""
