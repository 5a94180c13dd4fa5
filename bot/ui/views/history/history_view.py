"""A finished round, as its player, the channel and a manager see it."""

from discord import ui

from bot.casino.admin.rounds import FoundRound
from bot.casino.core.history import record_of
from bot.casino.economy.own_rounds import RoundPage
from bot.game.rules import HouseRules
from bot.ui.deck import Deck
from bot.ui.interactions.ids import action_id
from bot.ui.views.history.fair_view import HOW_TO_VERIFY
from bot.ui.views.history.round_text import round_text
from bot.ui.views.parts import named_or_erased
from bot.ui.views.tables.parts import short_hash
from bot.ui.widgets import BLUE, View, box, button, lines, row, view
from bot.ui.words import render, say, say_plural, sentences
from bot.words.values import Chips, Moment, Net, Strong
from data.queries.history import Past


def history_view(page: RoundPage, deck: Deck) -> View:
    past = page.past
    record = record_of(past)
    net = say_plural(
        "Net {net}, leaving {count} chip",
        "Net {net}, leaving {count} chips",
        Chips(past.chips),
        net=Strong(Net(record.nets[past.place])),
    )
    if record.tournament:
        net = say("Net {net} in tournament chips", net=Strong(Net(record.nets[past.place])))
    text = round_text(past, _seats(past, say("You")), deck)
    return view(
        box(text, ui.Separator(), lines(net, _proof(past)), colour=BLUE),
        row(
            button(say("Older"), action_id("history", page.older, "older"), bool(page.older)),
            button(say("Newer"), action_id("history", page.newer, "newer"), bool(page.newer)),
        ),
        row(
            button(say("Review"), action_id("review", past.round), isinstance(record.rules, HouseRules)),
            button(say("Share"), action_id("share", past.round)),
            button(say("Download"), action_id("rounds", past.round)),
        ),
    )


def shared_view(past: Past, name: str, deck: Deck) -> View:
    """It shows neither the other players' names nor anyone's balance."""
    return view(box(round_text(past, _seats(past, name), deck)))


def managers_view(found: FoundRound, deck: Deck) -> View:
    past = found.past
    places = range(len(record_of(past).nets))
    names = [named_or_erased(*found.players.get(place, (None, None))) for place in places]
    return view(box(round_text(past, names, deck), ui.Separator(), _proof(past), colour=BLUE))


def _seats(past: Past, own_name: str) -> list[str]:
    places = range(len(record_of(past).nets))
    return [own_name if place == past.place else say("Seat {number}", number=place + 1) for place in places]


def _proof(past: Past) -> str:
    secret = record_of(past).secret
    return "-# " + say("Hash {hash} · secret {secret}", hash=short_hash(secret), secret=secret.hex())


def round_file_text(rounds: list[Past]) -> str:
    when = Moment(rounds[-1].at)
    held = say_plural("{count} round, up to {when}.", "{count} rounds, up to {when}.", len(rounds), when=when)
    return sentences(held, render(HOW_TO_VERIFY))
