"""A member's chips, over the server's top ten."""

from discord import ui

from bot.casino.economy.boards import Board
from bot.ui.views.economy.daily_view import play_row
from bot.ui.views.economy.leaderboard_view import standings_text, title
from bot.ui.widgets import GOLD, View, box, dotted, lines, view
from bot.ui.words import named, say, say_plural
from bot.words.values import Chips, Strong
from data.journal.rows import Member
from data.queries.standings import BoardPage


def balance_view(member: Member, board: Board, page: BoardPage) -> View:
    balance = say_plural("{count} chip", "{count} chips", Chips(member.balance))
    facts = [say("{chips} in play", chips=Chips(member.held))] if member.held else []
    if page.own:
        facts.append(say("Rank {rank} of {size}", rank=Strong(page.own.rank), size=page.size))
    else:
        facts.append(say("Not ranked"))
    own = lines(f"-# {named(member.name, member.user_id)}", f"# {balance}", dotted(*facts))
    if not page.rows:
        return view(box(own, colour=GOLD), play_row())
    leaders = lines(f"**{title(board)}**", standings_text(board, page))
    return view(box(own, ui.Separator(), leaders, colour=GOLD), play_row())
