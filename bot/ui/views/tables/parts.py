"""The sentences and small print that tables share."""

from operator import attrgetter

from discord import ui

from bot.casino.tables.kinds import shared
from bot.casino.tables.kinds.shared import Score, SharedTable
from bot.casino.tables.table import Table, TableRound
from bot.fairness.fair import secret_hash
from bot.game.house import HouseRound
from bot.ui.views.cards.pen import Pen
from bot.ui.views.parts import small_print
from bot.ui.views.tables.notices_view import notice_sentences
from bot.ui.widgets import Item, lines
from bot.ui.words import render, say, say_plural
from bot.words.typed.round_id import short_id
from bot.words.values import Chips, Net, Soon, Strong

HASH_DIGITS = 16


def limits(low: int, high: int) -> str:
    if low == high:
        return render(Chips(low))
    return say("{low} to {high}", low=Chips(low), high=Chips(high))


def clock(table: Table, length_ms: int) -> str:
    """In seconds too, since a timestamp may not count down on a phone."""
    return say("⏱️ {seconds} s, ending {when}", when=Soon((table.deadline_ms or 0) // 1000), seconds=length_ms // 1000)


def time_limit(table: SharedTable) -> str:
    return clock(table, table.turn_ms)


def countdown(table: SharedTable) -> str:
    return clock(table, shared.COUNTDOWN_MS)


def house_state(round: TableRound) -> HouseRound:
    assert isinstance(round.state, HouseRound)
    return round.state


def names(pen: Pen, round: TableRound, places: list[int]) -> list[str]:
    return [pen.name(round.players[place].name) for place in places]


def notices(table: Table, pen: Pen) -> str:
    latest = table.notices[-1:] if pen.is_cramped else table.notices
    return lines(*[f"ℹ️ {sentence}" for sentence in notice_sentences(latest, pen.name)])


def short_hash(secret: bytes) -> str:
    return secret_hash(secret).hex()[:HASH_DIGITS]


def round_hash(round: TableRound) -> str:
    return say("hash {hash}", hash=short_hash(round.secret))


def next_hash(table: Table) -> str:
    return say("next hash {hash}", hash=short_hash(table.secret))


def round_name(round: TableRound) -> str:
    return say("round {id}", id=short_id(round.id))


def shoe_facts(table: Table, pen: Pen) -> list[str]:
    """What the rules say must be shown, and at a table whose shoe runs on, how much is left of it."""
    if not table.round:
        return []
    shoe = table.round.shoe
    facts = []
    if shoe.burned is not None:
        facts.append(say("burned {card}", card=pen.deck.show(bytes([shoe.burned]))))
    if shoe.reshuffled:
        facts.append(say("a fresh deck was opened") if shoe.decks_opened else say("the discards were shuffled"))
    if table.running_shoe():
        facts.append(say_plural("{count} card left", "{count} cards left", len(shoe.cards)))
    elif table.SHARED and shoe.number > 1:
        facts.append(say("a shuffle comes next"))
    return facts


def _score_line(score: Score, pen: Pen) -> str:
    name = pen.name(score.name)
    net = Strong(Net(score.net))
    if pen.is_bare:
        return f"{name} {render(net)}"
    return say_plural(
        "{name} {net} in {count} round", "{name} {net} in {count} rounds", score.rounds, name=name, net=net
    )


def closing_words(table: SharedTable, pen: Pen) -> str:
    """Why the table closed, and how each player's night went."""
    scores = [_score_line(score, pen) for score in sorted(table.scores, key=attrgetter("net"), reverse=True)]
    return lines(
        *notice_sentences(table.notices, pen.name), *scores, small_print(say("{/table open} opens a new one."))
    )


def ruled(*blocks: str) -> list[str | Item]:
    """The blocks that are not empty, with a rule between each two."""
    parts: list[str | Item] = []
    for block in filter(None, blocks):
        if parts:
            parts.append(ui.Separator())
        parts.append(block)
    return parts
