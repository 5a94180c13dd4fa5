"""What the coach calls a game, a move and a hand."""

from bot.game.cards import total
from bot.game.moves import Move
from bot.ui.deck import Deck
from bot.ui.views.cards.spoken import shows_soft
from bot.ui.words import render, say
from bot.words.message import msg, msg_as

_GAMES = {"classic": msg("Classic"), "twenty-one": msg("Twenty-one"), "vegas": msg("Vegas"), "home": msg("Home game")}
MOVE_NAMES = {
    # Translators: each move is a button, four to a row on a phone, and is also named in sentences.
    Move.HIT: msg_as("move", "Hit"),
    Move.STAND: msg_as("move", "Stand"),
    Move.DOUBLE: msg_as("move", "Double"),
    Move.SPLIT: msg_as("move", "Split"),
    Move.SURRENDER: msg_as("move", "Surrender"),
    Move.INSURANCE: msg_as("move", "Insurance"),
    Move.NO_INSURANCE: msg_as("move", "No insurance"),
    Move.DEAL: msg_as("move", "Keep bets"),
    Move.DOUBLE_BETS: msg_as("move", "Double bets"),
}


def game_name(preset: str) -> str:
    return render(_GAMES[preset])


def move_name(move: Move) -> str:
    return render(MOVE_NAMES[move])


def hand_against(cards: bytes, up: int, deck: Deck) -> str:
    values = {"cards": deck.show(cards), "total": total(cards), "up": deck.show(bytes([up]))}
    if shows_soft(cards):
        return say("{cards} soft {total} against {up}", **values)
    return say("{cards} {total} against {up}", **values)
