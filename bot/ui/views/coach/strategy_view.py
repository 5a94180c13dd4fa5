"""The strategy chart, and how to read it."""

from collections.abc import Sequence

from bot.game.moves import Move
from bot.game.rules import HouseRules
from bot.pictures.charts.rows import StrategyPicture
from bot.ui.interactions.ids import action_id
from bot.ui.views.cards.names import MOVE_NAMES, game_name
from bot.ui.views.coach.verdict import HARD_AND_SOFT
from bot.ui.views.parts import footnote, picture_panel
from bot.ui.widgets import View, box, button, dotted, lines, row, view
from bot.ui.words import render, say, say_plural
from bot.words.message import msg

_MEANINGS = {
    "H": MOVE_NAMES[Move.HIT],
    "S": MOVE_NAMES[Move.STAND],
    "Dh": msg("Double, else hit"),
    "Ds": msg("Double, else stand"),
    "D": MOVE_NAMES[Move.DOUBLE],
    "P": MOVE_NAMES[Move.SPLIT],
    "Rh": msg("Surrender, else hit"),
    "Rs": msg("Surrender, else stand"),
    "R": MOVE_NAMES[Move.SURRENDER],
}


def legend(codes: Sequence[str]) -> str:
    return dotted(*[f"**{code}**\u00a0{render(_MEANINGS[code])}" for code in codes])


def strategy_view(preset: str, rules: HouseRules, chart: StrategyPicture) -> View:
    title = say("{game}: basic strategy", game=game_name(preset))
    decks = say_plural("{count} deck", "{count} decks", rules.decks)
    heading = lines(
        f"### {title} · {decks}",
        say("Find your hand on the left, and the dealer's card along the top."),
        legend(chart.codes),
    )
    alt = say("The basic strategy chart. The Hint button gives the best move in words.")
    panel = picture_panel("strategy.png", chart.png, alt)
    notes = footnote(
        say("Hard totals come first, then soft hands."),
        render(HARD_AND_SOFT),
        say("A,7 is any soft 18."),
        say("Never take insurance.") if rules.insurance else "",
    )
    practise = button(say("Practise"), action_id("practise-game", preset))
    return view(box(heading, panel.part, notes), row(practise), pictures=panel.pictures)
