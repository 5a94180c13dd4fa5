"""A hand to decide on, under the verdict on the one before. Practice and the challenge both show it so."""

from collections.abc import Callable
from typing import NamedTuple

from bot.casino.practice.problems import Answer, Problem
from bot.game.moves import Move
from bot.game.rules import HouseRules
from bot.odds.types import Analysis
from bot.ui.deck import Deck
from bot.ui.views.cards.names import hand_against, move_name
from bot.ui.views.cards.panel import hand_panel
from bot.ui.views.cards.spoken import points
from bot.ui.views.coach.verdict import verdict
from bot.ui.views.tables.buttons import move_style
from bot.ui.widgets import BLUE, FELT, RED, Item, View, box, button, lines, row, view
from bot.ui.words import say
from bot.words.values import Strong


class Display(NamedTuple):
    """How a member's cards are shown."""

    deck: Deck
    compact: bool


def answered(answer: Answer, analysis: Analysis, deck: Deck) -> Item:
    hand = hand_against(answer.problem.cards, answer.problem.up, deck)
    return box(lines(hand, verdict(analysis, answer.move)), colour=FELT if answer.right else RED)


def problem_view(
    top: str | Item, problem: Problem, rules: HouseRules, notes: str, rows: list[Item], display: Display
) -> View:
    panel = hand_panel(problem.as_round(rules), display.deck, display.compact)
    values = {"total": Strong(points(problem.cards)), "up": display.deck.show(bytes([problem.up]))}
    if Move.INSURANCE in problem.moves:
        question = say("You have {total} against {up}. Do you take insurance?", **values)
    else:
        question = say("You have {total} against {up}. What is your move?", **values)
    return view(top, box(panel.part, lines(question, notes), colour=BLUE), *rows, pictures=panel.pictures)


def move_rows(problem: Problem, rules: HouseRules, id_of: Callable[[Move], str], *others: Item) -> list[Item]:
    """Each move that the game has keeps its place from hand to hand. `others` begin the second row."""

    def move_button(move: Move) -> Item:
        return button(move_name(move), id_of(move), move in problem.moves, move_style(move))

    if Move.INSURANCE in problem.moves:
        return [row(move_button(Move.NO_INSURANCE), move_button(Move.INSURANCE)), row(*others)]
    first = [Move.HIT, Move.STAND]
    if rules.double != "none":
        first.append(Move.DOUBLE)
    if rules.max_hands > 1:
        first.append(Move.SPLIT)
    surrender = [move_button(Move.SURRENDER)] if rules.surrender else []
    return [row(*map(move_button, first)), row(*others, *surrender)]
