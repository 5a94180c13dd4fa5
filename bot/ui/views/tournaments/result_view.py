"""How a tournament ended: its podium and prizes, or why it was cancelled."""

from bot.casino.economy.podium import PLACES
from bot.casino.tournaments import format
from bot.casino.tournaments.reads import ResultPage, Standings
from bot.casino.tournaments.stages import WhyCancelled
from bot.pictures.podium import Winner
from bot.ui.interactions.ids import action_id
from bot.ui.views.cards.names import game_name
from bot.ui.views.economy.podium_view import podium_panel
from bot.ui.views.parts import Panel, small_print
from bot.ui.views.tournaments import parts
from bot.ui.widgets import GOLD, GREY, Item, View, box, button, dotted, lines, row, view
from bot.ui.words import render, say, sentences
from bot.words.message import msg
from bot.words.values import Chips, Moment, Net, Soon, Strong
from data.queries.tournaments import Ranked, Stage, Tournament

_WHY = {
    WhyCancelled.BY_MANAGER: msg("A manager cancelled it."),
    WhyCancelled.TOO_FEW: msg("It was cancelled, as fewer than two played."),
    WhyCancelled.NEW_SEASON: msg("It was cancelled for the new season."),
    WhyCancelled.CHANNEL_GONE: msg("It was cancelled, as it could not be shown in its channel."),
    WhyCancelled.DAMAGED: msg("It was cancelled, as something went wrong on my side."),
}


def draw(standings: Standings, with_picture: bool, *rows: Item) -> View:
    tournament = standings.tournament
    heading = parts.heading(tournament)
    if tournament.stage != Stage.ENDED:
        returned = say("Every buy-in goes back.") if tournament.buy_in else ""
        why = _WHY[WhyCancelled(tournament.why_cancelled)]
        return view(box(lines(heading, sentences(why, returned), _next(tournament)), colour=GREY))
    placed = [(place, each) for place, tied in format.placed(standings.leaders) for each in tied if each.hands]
    winners = [parts.entrant_name(entrant) for place, entrant in placed if place == 1]
    head = lines(heading, say("Won by {names}!", names=winners))
    facts = small_print(
        render(Moment(tournament.ended_at)), game_name(tournament.preset), parts.entrant_count(tournament)
    )
    finalists = [_line(place, entrant) for place, entrant in placed if entrant.finalist]
    others = [_line(place, entrant) for place, entrant in placed if not entrant.finalist]
    divider = small_print(say("From the qualifier")) if finalists and others else ""
    body = lines(*finalists, divider, *others, _next(tournament), facts)
    if not with_picture:
        return view(box(lines(head, body), colour=GOLD), *rows)
    panel = _podium(placed[:PLACES])
    return view(box(head, panel.part, body, colour=GOLD), *rows, pictures=panel.pictures)


def page(result: ResultPage, with_picture: bool) -> View:
    older = button(say("Older"), action_id("results", result.older, "older"), bool(result.older))
    newer = button(say("Newer"), action_id("results", result.newer, "newer"), bool(result.newer))
    if result.older or result.newer:
        return draw(result.standings, with_picture, row(older, newer))
    return draw(result.standings, with_picture)


def _line(place: int, entrant: Ranked) -> str:
    said = [f"{parts.place_mark(place)} {parts.entrant_name(entrant)}"]
    if entrant.score < 0:
        said.append(say("out"))
    else:
        said.append(render(Chips(entrant.chips)))
    if entrant.prize:
        said.append(say("prize {prize}", prize=Strong(Chips(entrant.prize))))
    return dotted(*said)


def _next(tournament: Tournament) -> str:
    return say("The next opens here {when}.", when=Soon(tournament.next_at)) if tournament.next_at else ""


def _podium(podium: list[tuple[int, Ranked]]) -> Panel:
    prizes = [
        say("Place {rank} wins {prize}.", rank=place, prize=Chips(each.prize)) for place, each in podium if each.prize
    ]
    winners = [Winner(place, render(Net(each.prize)) if each.prize else "") for place, each in podium]
    return podium_panel(winners, prizes)
