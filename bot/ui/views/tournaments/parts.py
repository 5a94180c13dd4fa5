"""The sentences and buttons that a tournament's messages share."""

from discord import ButtonStyle

from bot.casino.tables.table import Table
from bot.casino.tournaments.format import MAX_BET, MIN_BET
from bot.ui.interactions.ids import action_id
from bot.ui.views.cards.pen import FULL_NAME
from bot.ui.views.economy.leaderboard_view import MEDALS
from bot.ui.views.tables.buttons import bet_button
from bot.ui.widgets import Item, button, row
from bot.ui.words import named, say, say_plural
from bot.words.chips import CHIP, whole_chips
from bot.words.values import Chips
from data.queries.tournaments import Ranked, Tournament

_USUAL_BET = 100 * CHIP


def heading(tournament: Tournament) -> str:
    return "### 🏆 " + say("Tournament {number}", number=tournament.id)


def entrant_name(entrant: Ranked) -> str:
    if entrant.user < 0:
        return say("Erased member")
    return f"**{named(entrant.name[:FULL_NAME], entrant.user)}**"


def place_mark(place: int) -> str:
    """Not `4.`, which would start a list that Discord numbers by itself."""
    return MEDALS.get(place, f"` {place} `")


def entrant_count(tournament: Tournament) -> str:
    return say_plural("{count} entrant", "{count} entrants", tournament.entrants)


def join_button(tournament: Tournament) -> Item:
    label = say("Join · {buy_in}", buy_in=Chips(tournament.buy_in)) if tournament.buy_in else say("Join")
    return button(label, action_id("enter", tournament.id, tournament.buy_in), style=ButtonStyle.success)


def rules_button(tournament: int) -> Item:
    return button(say("Rules"), action_id("tournament-rules", tournament))


def bet_row(table: Table, action: str, stack: int = MAX_BET, last: int = 0) -> Item:
    """The least and the most, and between them the last bet. None is over the stack, and a fourth would wrap."""
    bets = [MIN_BET, last if MIN_BET < last < MAX_BET else _USUAL_BET, MAX_BET]
    affordable = sorted({min(bet, whole_chips(stack)) for bet in bets})
    return row(*[bet_button(table, action, bet) for bet in affordable])
