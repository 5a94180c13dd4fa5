"""The shop, one role in it, and how a purchase went."""

from collections.abc import Mapping
from typing import Any

from discord import ButtonStyle, SelectOption, ui

from bot.casino.shop.purchases import Choice, Shelf, Ware
from bot.ui.interactions.ids import action_id
from bot.ui.views.parts import small_print
from bot.ui.views.shop.parts import offer_line, select_row, terms_label
from bot.ui.widgets import GOLD, GREY, Item, View, box, button, lines, row, view
from bot.ui.words import render, say, say_plural, sentences
from bot.words.values import Chips, Moment, RoleId, Strong
from data.queries.shop import GIVEN, Holding


def shop_view(shelf: Shelf, role_names: Mapping[int, str]) -> View:
    """A role that has no name has been deleted, and is left out."""
    wares = [ware for role, ware in shelf.wares.items() if role in role_names]
    prizes = [offer_line(prize) for prize in shelf.prizes if prize.id in role_names]
    parts: list[str | Item] = [lines("### " + say("Shop"), _balance(shelf)), ui.Separator()]
    if wares:
        parts.append(lines(*(lines(offer_line(ware.offer), small_print(_status(ware))) for ware in wares)))
        options = [
            SelectOption(label=role_names[ware.offer.id], value=str(ware.offer.id), description=terms_label(ware.offer))
            for ware in wares
        ]
        select: ui.Item[Any] = ui.Select(custom_id=action_id("ware"), placeholder=say("Choose a role"), options=options)
        parts.append(select_row(select))
    else:
        parts.append(say("Nothing is for sale here yet. {/blackjack} deals a hand."))
    if prizes:
        parts.append(ui.Separator())
        parts.append(lines(render(Strong(say("Won on the leaderboard"))), *prizes))
    manage = row(button(say("Manage shop"), action_id("offers"))) if shelf.may_manage else ""
    return view(box(*parts, colour=GOLD), manage)


def ware_view(shelf: Shelf, ware: Ware) -> View:
    terms = ware.terms
    left = shelf.balance - terms.price
    labels = {
        Choice.BUY: say("Buy for {price}", price=Chips(terms.price)),
        Choice.EXTEND: say("Extend for {price}", price=Chips(terms.price)),
    }
    text = [f"### {render(RoleId(ware.offer.id))}", terms_label(ware.offer), _status(ware)]
    buttons = [_back()]
    if terms.choice in labels and left < 0:
        short = say_plural("You need {count} more chip.", "You need {count} more chips.", Chips(-left))
        text.append(sentences(short, say("{/blackjack} deals a hand.")))
    elif terms.choice in labels:
        id = action_id("buy", ware.offer.id, *terms)
        buttons.append(button(labels[terms.choice], id, style=ButtonStyle.success))
        text.append(say_plural("You will have {count} chip left.", "You will have {count} chips left.", Chips(left)))
        if left < shelf.min_bet:
            text.append(say("That is too little to bet, and top-ups wait for a day after a purchase."))
    return view(box(lines(*text), colour=GOLD), row(*buttons))


def outcome_view(shelf: Shelf, role: int, holding: Holding | None) -> View:
    """`holding` is None if the role could not be given."""
    named = RoleId(role)
    colour = GOLD
    if holding is None:
        text = say("I could not give you {role}, so it cost you nothing.", role=named)
        colour = GREY
    elif holding.stage != GIVEN:
        text = say("{role} is on its way. If Discord will not let me give it, your chips come back.", role=named)
    elif holding.ends_at:
        text = say("{role} is yours until {end}.", role=named, end=Moment(holding.ends_at))
    else:
        text = say("{role} is yours.", role=named)
    return view(box(lines(text, small_print(_balance(shelf))), colour=colour), row(_back()))


def _status(ware: Ware) -> str:
    match ware.terms.choice:
        case Choice.EXTEND:
            return say("Yours until {end}.", end=Moment(ware.ends_at))
        case Choice.HELD:
            return say("You have this role.")
        case Choice.COMING:
            return say("On its way to you.")
        case Choice.ENDING:
            return say("Your time with it is up. You can buy it again once I have taken it back.")
    return ""


def _balance(shelf: Shelf) -> str:
    return say_plural("You have {count} chip.", "You have {count} chips.", Chips(shelf.balance))


def _back() -> Item:
    return button(say("Back"), action_id("shop"))
