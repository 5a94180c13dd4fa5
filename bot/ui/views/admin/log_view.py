"""A page of the log."""

from bot.casino.admin.log import Bookmark, Line
from bot.ui.interactions.ids import action_id
from bot.ui.views.admin.log_lines import line_text
from bot.ui.views.parts import as_many_as_fit
from bot.ui.widgets import BLUE, Item, View, box, button, lines, row, view
from bot.ui.words import say, say_as

PAGE = 10


def log_view(found: list[Line], account: int, play: bool, place: Bookmark) -> View:
    """`found` holds more than a page if there are older lines."""
    heading = "### " + say_as("record of what happened", "Log")
    text, shown = as_many_as_fit(heading, map(line_text, found[:PAGE]))
    if not found:
        text = lines(text, say("Nothing has happened yet."))

    def page(label: str, key: str, start: Bookmark, with_play: bool, enabled: bool = True) -> Item:
        """`key` keeps the ids of two buttons apart when they lead to the same page."""
        return button(label, action_id("log", account, with_play, start.entry, key, start.event), enabled)

    return view(
        box(text, colour=BLUE),
        row(
            page(say("Older"), "O", place.past(found[:shown]), play, len(found) > shown),
            page(say("Newest"), "N", Bookmark(), play, place != Bookmark()),
            page(
                say_as("rounds in the log", "Hide play") if play else say_as("rounds in the log", "Show play"),
                "P",
                Bookmark(),
                not play,
            ),
        ),
        row(
            button(say("Who funds whom"), action_id("funding", account, play)),
            button(say("Export CSV"), log_file_id(account, play, place), bool(found)),
        ),
    )


def log_file_id(account: int, play: bool, place: Bookmark) -> str:
    return action_id("log-file", account, play, *place)
