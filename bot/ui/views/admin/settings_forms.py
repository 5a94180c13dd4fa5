"""The forms of the settings panel: their fields, and how each answer is read."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from discord import ui

from bot.casino.core.days import zone_named
from bot.casino.core.settings import HIGHEST_BET, STREAK_DAYS_BOUNDS, TURN_BOUNDS_S, WAITING_DAYS_BOUNDS, ServerSettings
from bot.ui.interactions.forms import Field, form
from bot.ui.interactions.ids import action_id
from bot.ui.views.admin.setting_words import label_of
from bot.ui.views.admin.settings_view import PageName
from bot.ui.widgets import bullets, lines
from bot.ui.words import explain, render, say, typed_amount
from bot.words.message import Message, msg
from bot.words.refusal import Refusal
from bot.words.typed.amounts import hundredths
from bot.words.values import Chips

FormName = Literal["amounts", "limits", "days"]

_DAYS = "d|days?"


class Prompt(NamedTuple):
    hint: Message
    write: Callable[[Any], str]
    read: Callable[[str], object]


def _chips(hint: Message) -> Prompt:
    return Prompt(hint, lambda chips: render(Chips(chips)), lambda typed: hundredths(typed_amount(typed)))


def _whole(hint: Message, bounds: tuple[int, int], units: str) -> Prompt:
    """`units` is a pattern for what may follow the number."""

    def read(typed: str) -> int:
        if match := re.fullmatch(rf"(\d+) *(?:{units})?", typed.strip().lower()):
            return int(match[1])
        raise Refusal(msg("Write a whole number from {low} to {high}.", low=bounds[0], high=bounds[1]))

    return Prompt(hint, str, read)


class Form(NamedTuple):
    title: Message
    page: PageName
    prompts: dict[str, Prompt]  # by setting


FORMS: dict[FormName, Form] = {
    "amounts": Form(
        msg("Amounts"),
        "home",
        {
            "starting_chips": _chips(msg("For each new member, and for everyone in a new season")),
            "daily": _chips(msg("0 turns /daily off")),
            "min_bet": _chips(msg("Whole chips")),
            "max_bet": _chips(msg("Whole chips, at most {most}", most=Chips(HIGHEST_BET))),
            "turn_s": _whole(
                msg("Seconds, from {low} to {high}", low=TURN_BOUNDS_S[0], high=TURN_BOUNDS_S[1]),
                TURN_BOUNDS_S,
                "s|secs?|seconds?",
            ),
        },
    ),
    "limits": Form(
        msg("Transfers"),
        "transfers",
        {
            "account_days": _whole(
                msg("Days before chips can leave a new Discord account"), WAITING_DAYS_BOUNDS, _DAYS
            ),
            "server_days": _whole(
                msg("Days before chips can leave a member who has just joined"), WAITING_DAYS_BOUNDS, _DAYS
            ),
            "receive_cap": _chips(msg("Chips from other members. 0 means no limit")),
        },
    ),
    "days": Form(
        msg("Calendar"),
        "calendar",
        {
            "time_zone": Prompt(msg("Where days turn. Like Europe/Berlin or UTC+2"), str, zone_named),
            "streak_days": _whole(msg("Days in a row"), STREAK_DAYS_BOUNDS, _DAYS),
        },
    ),
}


def settings_form(name: FormName, settings: ServerSettings) -> ui.Modal:
    fields = {
        setting: Field(label_of(setting), render(prompt.hint), prompt.write(getattr(settings, setting)))
        for setting, prompt in FORMS[name].prompts.items()
    }
    return form(render(FORMS[name].title), action_id("amounts", name), **fields)


def read_form(name: FormName, typed_in: Callable[[str], str]) -> tuple[dict[str, object], dict[str, Refusal]]:
    """The answers that can be read, and why the others cannot."""
    answers = {}
    refused = {}
    for setting, prompt in FORMS[name].prompts.items():
        typed = typed_in(setting)
        try:
            answers[setting] = prompt.read(typed)
        except Refusal as refusal:
            refused[setting] = refusal
    return answers, refused


def not_saved_text(refused: Mapping[str, Refusal]) -> str:
    if not refused:
        return ""
    reasons = [say("{name}: {value}", name=label_of(name), value=explain(why)) for name, why in refused.items()]
    return lines("⚠️ **" + say("All but these are saved:") + "**", bullets(reasons))
