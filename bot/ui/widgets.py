"""The pieces that messages are built from, and the ids by which a press finds its handler."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from discord import ButtonStyle, ui

# Buttons outlive releases, so their ids say which format they are in.
ID_FORMAT = "1"
TEXT_LIMIT = 4_000

FELT = 0x1F8B5B
GOLD = 0xE8B84A
RED = 0xD64550
GREY = 0x80848E
BLUE = 0x4F7BE8

Item = ui.Item[Any]
View = ui.LayoutView

_MARKUP = re.compile(r"[\\*_~`|<>\[\]():#@-]|(?<=^\d)\.")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A member's words, made to show as they are: no markup, link, mention or change of direction."""
    visible = "".join(c for c in text if c.isprintable() or c == "\u200d")
    return _MARKUP.sub(r"\\\g<0>", visible).strip()


def named(name: str, user: int) -> str:
    """An imported member has no name until Discord is asked for it."""
    return plain(name) or f"<@{user}>"


def fits(text: str) -> bool:
    # An emoji may count as two.
    return len(text.encode("utf-16-le")) <= 2 * TEXT_LIMIT


def action_id(action: str, *args: object) -> str:
    return ":".join([ID_FORMAT, action, *map(str, args)])


def button(label: str, id: str, enabled: bool = True, style: ButtonStyle = ButtonStyle.secondary) -> Item:
    # A disabled button in colour looks half alive.
    return ui.Button(label=label, custom_id=id, disabled=not enabled, style=style if enabled else ButtonStyle.secondary)


def row(*items: Item) -> Item:
    return ui.ActionRow(*items)


def box(*parts: str | Item, colour: int = FELT) -> Item:
    return ui.Container(*_items(parts), accent_colour=colour)


def view(*parts: str | Item) -> View:
    built = View(timeout=None)
    for item in _items(parts):
        built.add_item(item)
    built.stop()  # discord.py keeps a live view in memory; the router needs none
    return built


def _items(parts: Iterable[str | Item]) -> list[Item]:
    return [ui.TextDisplay(part) if isinstance(part, str) else part for part in parts if part]


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def bullets(points: Iterable[str]) -> str:
    # Without the empty line, the next text would join the last point.
    return "".join(f"- {point}\n" for point in points if point)


def form(title: str, id: str, *fields: tuple[str, str, str]) -> ui.Modal:
    """A modal of short answers. Each field is a label, a hint and the present value."""
    modal = ui.Modal(title=title, custom_id=id)
    for place, (label, hint, value) in enumerate(fields):
        answer: ui.TextInput[ui.Modal] = ui.TextInput(custom_id=str(place), default=value or None, max_length=100)
        modal.add_item(ui.Label(text=label, description=hint, component=answer))
    modal.stop()
    return modal


def confirmation(text: str, label: str, id: str, cancel: str = action_id("cancel")) -> View:
    return view(box(text, colour=RED), row(button("Cancel", cancel), button(label, id, style=ButtonStyle.danger)))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
