"""The announcement of a season's winners."""

from collections.abc import Sequence

from bot.casino.economy.podium import PLACES, Podium
from bot.pictures.podium import Winner, podium_picture
from bot.ui.views.economy.leaderboard_view import MEDALS
from bot.ui.views.parts import Panel, picture_panel
from bot.ui.widgets import GOLD, View, box, lines, view
from bot.ui.words import named, render, say, say_plural, sentences
from bot.words.values import Chips, Strong
from data.queries.standings import Standing


def podium_panel(winners: Sequence[Winner], places: Sequence[str]) -> Panel:
    """`places` are sentences for the alt text. That shows no markup, so the names are left to the message."""
    return picture_panel("podium.jpg", podium_picture(winners), sentences(say("A podium."), *places))


def podium_view(podium: Podium, may_attach: bool) -> View:
    title = "### " + say("Season {season} is over", season=podium.season)
    text = lines(*map(_line, podium.winners), "-# " + say("Everyone starts again. {/blackjack} deals a hand."))
    if not (may_attach and podium.winners):
        return view(box(title, text, colour=GOLD))
    panel = _panel(podium.winners[:PLACES])
    return view(box(title, panel.part, text, colour=GOLD), pictures=panel.pictures)


def _panel(best: list[Standing]) -> Panel:
    places = [
        say_plural("Place {rank}: {count} chip.", "Place {rank}: {count} chips.", Chips(each.score), rank=each.rank)
        for each in best
    ]
    return podium_panel([Winner(each.rank, render(Chips(each.score))) for each in best], places)


def _line(winner: Standing) -> str:
    name = Strong(named(winner.name, winner.user_id))
    result = say_plural("{name} with {count} chip", "{name} with {count} chips", Chips(winner.score), name=name)
    return f"{MEDALS[winner.rank]} {result}"
