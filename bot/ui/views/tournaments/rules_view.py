"""How a tournament is won. It is short, so that a hand stays in sight, and a button leads to its game's rules."""

from bot.casino.tournaments.format import MIN_BET, STACK
from bot.ui.interactions.ids import action_id
from bot.ui.views.cards.names import game_name
from bot.ui.views.tournaments import parts
from bot.ui.widgets import GOLD, View, box, bullets, button, lines, row, view
from bot.ui.words import say
from bot.words.values import Chips
from data.queries.tournaments import Tournament


def draw(tournament: Tournament) -> View:
    points = [
        say("**Most chips wins.** Whoever cannot bet {low} is out.", low=Chips(MIN_BET)),
        say("When time is up, an open hand stands, and each unplayed hand costs {low}.", low=Chips(MIN_BET)),
    ]
    if tournament.has_final:
        final = say(
            "**The final** seats the better half, seven at most. They start again on {stack}, for ten rounds.",
            stack=Chips(STACK),
        )
        points.append(final)
    if tournament.pool or tournament.buy_in:
        points.append(say("**The pool** pays 50%, 30% and 20%, or all to the winner if fewer than five play."))
    game = button(
        say("Rules of {game}", game=game_name(tournament.preset)), action_id("tournament-game", tournament.id)
    )
    return view(box(lines(parts.heading(tournament), bullets(points)), colour=GOLD), row(game))
