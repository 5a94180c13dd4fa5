"""The list of bans, and the answers to a ban and its lifting."""

from bot.casino.admin.bans import BanPage, Listed
from bot.ui.interactions.ids import action_id
from bot.ui.views.parts import as_many_as_fit, named_or_erased, small_print
from bot.ui.widgets import BLUE, View, box, button, lines, row, view
from bot.ui.words import render, say, say_as, sentences
from bot.words.values import Moment, Strong, Text, UserId
from data.journal.ledger import NEWEST
from data.journal.rows import FOR_GOOD


def bans_view(page: BanPage, before: int) -> View:
    text, shown = as_many_as_fit("### " + say("Bans"), map(_ban, page.bans))
    if not page.bans:
        text = lines(text, say("Nobody is banned."))
    buttons = []
    if before != NEWEST:
        buttons.append(button(say_as("first page", "Back"), action_id("bans", NEWEST)))
    if page.has_more or shown < len(page.bans):
        buttons.append(button(say("Next"), action_id("bans", page.bans[shown - 1].ban.account)))
    return view(box(text, colour=BLUE), row(*buttons) if buttons else "")


def _ban(listed: Listed) -> str:
    ban, event = listed
    member = Strong(named_or_erased(event.user if event else ban.user, ban.name))
    text = _is_banned(member, ban.until)
    if not event:
        return text
    details = [render(Moment(event.at)), named_or_erased(event.actor, event.actor_name), render(Text(event.reason))]
    return lines(text, small_print(*details))


def _is_banned(member: Strong | UserId, until: int) -> str:
    if until == FOR_GOOD:
        return say("{member} is banned for good.", member=member)
    return say("{member} is banned until {when}.", member=member, when=Moment(until))


def banned_text(user: int, until: int) -> str:
    return sentences(_is_banned(UserId(user), until), say("They keep their chips, and can finish a hand that is open."))


def unbanned_text(user: int) -> str:
    return say("{member} can play again.", member=UserId(user))
