"""The daily challenge: its hands, a member's result, and that result as the channel sees it."""

from functools import partial

from discord import ButtonStyle

from bot.casino.practice.challenge import PROBLEMS, Try
from bot.odds.types import Analysis
from bot.ui.interactions.ids import action_id
from bot.ui.views.cards.names import game_name
from bot.ui.views.coach.verdict import explain_soft
from bot.ui.views.parts import footnote
from bot.ui.views.practice.problem_view import Display, answered, move_rows, problem_view
from bot.ui.widgets import GOLD, Item, View, box, button, lines, row, view
from bot.ui.words import say
from bot.words.values import Soon, Strong, Text


def challenge_view(own: Try, last: Analysis | None, display: Display) -> View:
    """`last` is the analysis of the hand that was answered last, if there is one."""
    challenge, attempt = own
    if last:
        top: str | Item = answered(attempt.answers[-1], last, display.deck)
    else:
        top = say("**Daily challenge.** Ten tricky hands, the same for the whole server. One try, nothing at stake.")
    practise = button(say("Practise"), action_id("practice"))
    if not own.problem:
        share = button(say("Share result"), action_id("share-challenge", challenge.day), style=ButtonStyle.primary)
        result = say("You got {score} of {all} right.", score=Strong(own.score), all=PROBLEMS)
        notes = footnote(say("The next one starts at midnight, {when}.", when=Soon(challenge.ends_at)))
        return view(
            top, box(lines(_title(own), result, _marks(own), notes), colour=GOLD), row(practise, share), pictures={}
        )
    number = len(attempt.answers)
    notes = footnote(
        say("Hand {number} of {all}.", number=number + 1, all=PROBLEMS),
        say("Rules: {game}.", game=game_name(challenge.game.preset)),
        explain_soft(own.problem.cards),
    )
    id_of = partial(action_id, "answer-challenge", challenge.day, number)
    rows = move_rows(own.problem, challenge.game.rules, id_of, practise)
    return problem_view(top, own.problem, challenge.game.rules, notes, rows, display)


def shared_view(own: Try, name: str) -> View:
    """It names no card and no move."""
    result = say("{name} got {score} of {all} right.", name=Strong(Text(name)), score=Strong(own.score), all=PROBLEMS)
    join = button(say("Take the challenge"), action_id("challenge"), style=ButtonStyle.primary)
    return view(box(lines(_title(own), result, _marks(own)), colour=GOLD), row(join))


def _title(own: Try) -> str:
    return "### " + say("Daily challenge {number}", number=own.challenge.day)


def _marks(own: Try) -> str:
    return "".join("✅" if answer.right else "❌" for answer in own.attempt.answers)
