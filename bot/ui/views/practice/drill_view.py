"""Practice, one hand at a time."""

from functools import partial

from bot.casino.practice.drills import Sitting
from bot.casino.practice.stored import Topic
from bot.odds.types import Analysis
from bot.ui.interactions.ids import action_id
from bot.ui.views.cards.names import game_name
from bot.ui.views.coach.verdict import HARD_AND_SOFT, explain_soft
from bot.ui.views.parts import footnote
from bot.ui.views.practice.problem_view import Display, answered, move_rows, problem_view
from bot.ui.widgets import Item, View, button
from bot.ui.words import render, say, say_as, say_plural


def drill_view(sitting: Sitting, last: Analysis | None, display: Display) -> View:
    """`last` is the analysis of the hand that was answered last, if there is one."""
    drill, course = sitting
    if drill.last and last:
        top: str | Item = answered(drill.last, last, display.deck)
    else:
        top = say("**Practice.** Nothing is at stake. Hands that you miss will come back.")
    notes = footnote(
        say("Rules: {game}.", game=game_name(drill.game.preset)),
        say_plural("{count} right in a row.", "{count} right in a row.", course.streak) if course.streak > 1 else "",
        render(HARD_AND_SOFT) if drill.topic is Topic.HARD and not last else explain_soft(drill.problem.cards),
    )
    rows = move_rows(
        drill.problem,
        drill.game.rules,
        partial(action_id, "drill", drill.number),
        button(say_as("the daily challenge", "Challenge"), action_id("challenge")),
        button(say("Progress"), action_id("progress")),
    )
    return problem_view(top, drill.problem, drill.game.rules, notes, rows, display)
