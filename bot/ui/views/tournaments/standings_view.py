"""A tournament's public message: its terms, its pool, the time left and the standings."""

from discord import ButtonStyle

from bot.casino.core.visit import DAY_S
from bot.casino.tournaments import format
from bot.casino.tournaments.format import MAX_BET, MIN_BET, STACK
from bot.casino.tournaments.reads import Standings
from bot.ui.interactions.ids import action_id
from bot.ui.views.cards.names import game_name
from bot.ui.views.parts import small_print
from bot.ui.views.tables.parts import ruled
from bot.ui.views.tournaments import parts, result_view
from bot.ui.widgets import GOLD, GREY, View, box, button, dotted, lines, row, view
from bot.ui.words import render, say, say_plural, sentences
from bot.words.typed.durations import HOUR_S
from bot.words.values import Chips, Soon, Strong
from data.queries.tournaments import Ranked, Stage, Tournament

_MINUTE_S = 60


def draw(standings: Standings) -> View:
    tournament = standings.tournament
    if tournament.is_over or tournament.stage == Stage.REFUNDING:
        return result_view.draw(standings, with_picture=False)
    heading = parts.heading(tournament)
    if tournament.stage == Stage.QUALIFIER:
        head = lines(heading, _invitation(tournament), _pool(tournament), _time_left(standings))
        play = button(say("Play"), action_id("my-entry", tournament.id), style=ButtonStyle.primary)
        buttons = row(parts.join_button(tournament), play, parts.rules_button(tournament.id))
        return view(box(*ruled(head, lines(leaders(standings), _terms(tournament))), colour=GOLD), buttons)
    if tournament.stage == Stage.FINAL:
        head = lines(heading, say("The qualifier is over, and **the final is on** in this channel."), _pool(tournament))
        watch = button(say("Show the final"), action_id("show-final", tournament.id), style=ButtonStyle.primary)
        return view(box(*ruled(head, leaders(standings)), colour=GOLD), row(watch))
    return view(box(lines(heading, say("Play is over, and the chips are being counted.")), colour=GREY))


def moved() -> View:
    return view(f"-# {say('This tournament has moved further down the channel.')}")


def not_entered(tournament: Tournament) -> View:
    asked = say("You have not joined yet. The buy-in is {buy_in}.", buy_in=Strong(Chips(tournament.buy_in)))
    return view(box(asked, colour=GOLD), row(parts.join_button(tournament)))


def _invitation(tournament: Tournament) -> str:
    start = say_plural(
        "**Join**, and play {count} hand in private with {stack} tournament chips.",
        "**Join**, and play {count} hands in private with {stack} tournament chips.",
        tournament.hands,
        stack=Chips(STACK),
    )
    goal = say("The best meet in a final here.") if tournament.has_final else say("Most chips wins.")
    return sentences(start, goal)


def _pool(tournament: Tournament) -> str:
    facts = [parts.entrant_count(tournament)]
    if tournament.pool or tournament.buy_in:
        facts.insert(0, say("Pool {pool}", pool=Strong(Chips(tournament.pool))))
    if tournament.stage == Stage.QUALIFIER:
        facts.append(
            say("buy-in {buy_in}", buy_in=Chips(tournament.buy_in)) if tournament.buy_in else say("free to join")
        )
    return dotted(*facts)


def _time_left(standings: Standings) -> str:
    """With its length in words, since a timestamp may not count down on a phone."""
    length_s = standings.tournament.duration_s
    if not length_s % DAY_S:
        length = say_plural("{count} day", "{count} days", length_s // DAY_S)
    elif not length_s % HOUR_S:
        length = say_plural("{count} hour", "{count} hours", length_s // HOUR_S)
    else:
        length = say_plural("{count} minute", "{count} minutes", length_s // _MINUTE_S)
    return say("Play ends {when} ({length} in all).", when=Soon(standings.ends_at), length=length)


def leaders(standings: Standings) -> str:
    tournament = standings.tournament
    finalists = [entrant for entrant in standings.leaders if entrant.finalist]
    listed = [say("In the final: {names}", names=list(map(parts.entrant_name, finalists)))] if finalists else []
    for place, tied in format.placed(standings.leaders):
        listed += [_line(tournament, place, entrant) for entrant in tied if not entrant.finalist]
    return lines(*listed) or say("Nobody has joined yet.")


def _line(tournament: Tournament, place: int, entrant: Ranked) -> str:
    name = parts.entrant_name(entrant)
    if not entrant.hands:
        return f"` – ` {name} · {say('no hand yet')}"
    if entrant.score < 0:
        progress = say("out")
    elif entrant.hands == tournament.hands:
        progress = say("finished")
    else:
        progress = say("{played} of {hands} hands", played=entrant.hands, hands=tournament.hands)
    return f"` {place} ` {name} · {render(Chips(entrant.chips))} · {progress}"


def _terms(tournament: Tournament) -> str:
    facts = [game_name(tournament.preset), say("bets {low} to {high}", low=Chips(MIN_BET), high=Chips(MAX_BET))]
    if tournament.pool or tournament.buy_in:
        facts.append(say("pays the top three if five play, or else the winner"))
    if tournament.weekly:
        facts.append(say("every week"))
    return small_print(*facts)
