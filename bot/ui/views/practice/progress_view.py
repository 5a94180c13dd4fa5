"""The strategy chart, shaded by what a member has mastered."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.casino.practice.drills import Sitting
from bot.odds.types import Lesson
from bot.pictures.charts.rows import StrategyPicture
from bot.ui.interactions.ids import action_id
from bot.ui.views.cards.names import game_name
from bot.ui.views.coach.strategy_view import legend
from bot.ui.views.parts import Panel, footnote, picture_panel
from bot.ui.widgets import BLUE, View, box, button, lines, row, view
from bot.ui.words import say, say_plural
from bot.words.values import Percent, Strong


def progress_view(sitting: Sitting, lessons: Sequence[Lesson], picture: StrategyPicture | None) -> View:
    drill, course = sitting
    levels = list(course.mastery(lessons).values())
    mastered = levels.count(1)
    text = lines(
        "### " + say("{game}: your progress", game=game_name(drill.game.preset)),
        say(
            "Mastered: {mastered} of {all} hands. Still learning: {learning}.",
            mastered=Strong(mastered),
            all=len(lessons),
            learning=Strong(len(levels) - mastered),
        ),
        _answers(course.right, course.answered),
    )
    mastering = say("Two right answers master a hand, or three in a row after a miss.")
    panel = Panel("", {})
    key = footnote(mastering)
    if picture:
        panel = picture_panel("progress.png", picture.png, say("The strategy chart, shaded by what you have mastered."))
        shading = say("Full colour: mastered. A bar: still learning. Faint: not asked yet.")
        key = lines(legend(picture.codes), footnote(shading, mastering))
    back = button(say("Keep practising"), action_id("practice"), style=ButtonStyle.primary)
    return view(box(text, panel.part, key, colour=BLUE), row(back), pictures=panel.pictures)


def _answers(right: int, answered: int) -> str:
    if not answered:
        return ""
    share = Strong(Percent(right / answered))
    return say_plural(
        "Right in {share} of {count} answer.", "Right in {share} of {count} answers.", answered, share=share
    )
