"""What the screens of several folders share."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.ui.widgets import Item, Pictures, dotted, fits, gallery, lines
from bot.ui.words import named, say, sentences


class Panel(NamedTuple):
    part: str | Item  # goes in the message's box
    pictures: Pictures  # go to `view`


def picture_panel(file_name: str, picture: bytes, alt_text: str) -> Panel:
    return Panel(gallery(file_name, alt_text), {file_name: picture})


def small_print(*facts: str) -> str:
    """Empty if they all are."""
    text = dotted(*facts)
    return f"-# {text}" if text else ""


def footnote(*remarks: str) -> str:
    """Small print that is made of sentences."""
    return small_print(sentences(*remarks))


def as_many_as_fit(heading: str, entries: Iterable[str]) -> tuple[str, int]:
    """The text, and how many of the entries it holds."""
    text = heading
    shown = 0
    for entry in entries:
        longer = lines(text, entry)
        if not fits(longer):
            break
        text = longer
        shown += 1
    return text, shown


def named_or_erased(user: int | None, name: str | None) -> str:
    return named(name or "", user) if user and user > 0 else say("Erased member")
