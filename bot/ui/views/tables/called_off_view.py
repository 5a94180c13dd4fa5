"""A solo table whose hand was called off, and so has no cards to show."""

from bot.casino.tables.kinds.solo import SoloTable
from bot.ui.views.parts import small_print
from bot.ui.views.tables import parts
from bot.ui.views.tables.notices_view import notice_sentences
from bot.ui.widgets import GREY, View, box, lines, view
from bot.ui.words import render


def draw(table: SoloTable) -> View:
    text = lines(*notice_sentences(table.notices, str), render(table.WAY_BACK), small_print(parts.next_hash(table)))
    return view(box(text, colour=GREY), pictures={})
