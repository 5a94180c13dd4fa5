"""The settings panel: a short first page, and a page for each group of settings."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import discord
from discord import ButtonStyle, ChannelType, SelectOption, ui

from bot.casino.core.settings import MAX_CHANNELS, ServerSettings
from bot.game.rules import HOUSE_PRESETS, PRESETS
from bot.ui.interactions.ids import action_id
from bot.ui.views.admin.setting_words import label_of, value_of
from bot.ui.views.cards.names import game_name
from bot.ui.views.parts import small_print
from bot.ui.widgets import BLUE, Item, View, box, button, lines, row, view
from bot.ui.words import render, say
from bot.words import catalogue
from bot.words.message import Message, msg
from bot.words.values import Strong

PageName = Literal["home", "games", "access", "transfers", "calendar", "language"]
NO_LANGUAGE = "-"  # an option of a select cannot be empty

_PLAY_CHANNELS = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]
_PODIUM_CHANNELS = [ChannelType.text, ChannelType.news]


def _home(settings: ServerSettings) -> list[str | Item]:
    return [
        _values(settings, "starting_chips", "daily", "min_bet", "max_bet", "turn_s"),
        row(_form_button(say("Change amounts"), "amounts")),
    ]


def _games(settings: ServerSettings) -> list[str | Item]:
    return [
        _heading("offered"),
        _presets("offered", list(PRESETS), settings.offered, len(PRESETS)),
        _heading("default_preset"),
        _presets("default_preset", HOUSE_PRESETS, [settings.default_preset], 1),
        row(_switch(settings, "hints")),
        "-# " + say("{/casino rules} changes a game's rules."),
    ]


def _access(settings: ServerSettings) -> list[str | Item]:
    return [
        _heading("channels"),
        _channels("channels", settings.channels, say("Every channel"), _PLAY_CHANNELS, MAX_CHANNELS),
        _heading("player_role", say("It is needed to claim and give chips too.")),
        _role("player_role", settings.player_role, say("None: everyone can play")),
        _heading("manager_role", say("To let it see `/casino`, allow that in Server Settings → Integrations too.")),
        _role("manager_role", settings.manager_role, say("None: only Manage Server")),
    ]


def _transfers(settings: ServerSettings) -> list[str | Item]:
    return [
        _values(settings, "account_days", "server_days", "receive_cap"),
        row(_form_button(say("Change limits"), "limits"), _switch(settings, "transfers")),
        "-# " + say("Transfers are {/give} and the home game. The limits keep spare accounts from feeding a main one."),
    ]


def _calendar(settings: ServerSettings) -> list[str | Item]:
    podium = [settings.podium_channel] if settings.podium_channel else []
    return [
        _values(settings, "time_zone", "streak_days"),
        row(_form_button(say("Change"), "days"), _switch(settings, "monthly_seasons")),
        "-# " + say("A monthly season ends at midnight on the 1st, and everyone goes back to starting chips."),
        _heading("podium_channel"),
        _channels("podium_channel", podium, say("None: it is not posted"), _PODIUM_CHANNELS, 1),
    ]


def _language(settings: ServerSettings) -> list[str | Item]:
    options = [
        SelectOption(label=value_of("language", code), value=code or NO_LANGUAGE, default=code == settings.language)
        for code in ("", catalogue.ENGLISH, *catalogue.codes())
    ]
    return [
        _heading("language", say("Tables, boards and announcements. Private answers follow each member's Discord.")),
        row(ui.Select(custom_id=action_id("set", "language"), options=options)),
        row(_switch(settings, "one_language")) if settings.language else "",
    ]


class SettingsPage(NamedTuple):
    title: Message
    parts: Callable[[ServerSettings], list[str | Item]]
    controls: tuple[str, ...]  # the settings that it has a select or a switch for


PAGES: dict[PageName, SettingsPage] = {
    "home": SettingsPage(msg("Casino settings"), _home, ()),
    "games": SettingsPage(msg("Games"), _games, ("offered", "default_preset", "hints")),
    "access": SettingsPage(msg("Access"), _access, ("channels", "player_role", "manager_role")),
    "transfers": SettingsPage(msg("Transfers"), _transfers, ("transfers",)),
    "calendar": SettingsPage(msg("Calendar"), _calendar, ("monthly_seasons", "podium_channel")),
    "language": SettingsPage(msg("Language"), _language, ("language", "one_language")),
}
PAGE_OF = {setting: name for name, page in PAGES.items() for setting in page.controls}


def settings_view(settings: ServerSettings, name: PageName = "home", warning: str = "") -> View:
    page = PAGES[name]
    if name == "home":
        links = [button(render(PAGES[other].title), action_id("settings", other)) for other in PAGES if other != name]
        footer = "-# " + say("Changes are saved at once, and do not touch rounds in progress.")
    else:
        links = [button(say("Back"), action_id("settings", "home"))]
        footer = ""
    heading = lines(f"### {render(page.title)}", warning)
    rows = [row(*links[start : start + 2]) for start in range(0, len(links), 2)]
    return view(box(heading, *page.parts(settings), footer, colour=BLUE), *rows)


def _values(settings: ServerSettings, *names: str) -> str:
    return lines(
        *(
            say("{name}: {value}", name=label_of(name), value=Strong(value_of(name, getattr(settings, name))))
            for name in names
        )
    )


def _heading(name: str, hint: str = "") -> str:
    return lines(f"**{label_of(name)}**", small_print(hint))


def _form_button(label: str, form: str) -> Item:
    return button(label, action_id("ask-amounts", form), style=ButtonStyle.primary)


def _switch(settings: ServerSettings, name: str) -> Item:
    on = getattr(settings, name)
    label = say("{name}: {value}", name=label_of(name), value=value_of(name, on))
    return button(label, action_id("switch", name, not on))


def _presets(name: str, presets: Sequence[str], chosen: Sequence[str], most: int) -> Item:
    options = [SelectOption(label=game_name(preset), value=preset, default=preset in chosen) for preset in presets]
    return row(ui.Select(custom_id=action_id("set", name), options=options, max_values=most))


def _role(name: str, chosen: int, if_none: str) -> Item:
    select: Item = ui.RoleSelect(
        custom_id=action_id("set", name),
        placeholder=if_none,
        min_values=0,
        required=False,
        default_values=[discord.Object(chosen, type=discord.Role)] if chosen else [],
    )
    return row(select)


def _channels(name: str, chosen: Sequence[int], if_none: str, types: list[ChannelType], most: int) -> Item:
    select: Item = ui.ChannelSelect(
        custom_id=action_id("set", name),
        placeholder=if_none,
        channel_types=types,
        min_values=0,
        max_values=most,
        required=False,
        default_values=[discord.Object(id, type=discord.abc.GuildChannel) for id in chosen],
    )
    return row(select)
