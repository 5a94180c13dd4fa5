"""A tournament's stage, and taking it to one whose work the lobby's clock then does, a piece at a time."""

from enum import IntEnum
from typing import TYPE_CHECKING, cast

from bot.casino.core.step import Step
from bot.casino.tables import stored
from bot.words.message import msg
from bot.words.refusal import Refusal
from data.queries.tournaments import Stage, Tournament, lobby_id

if TYPE_CHECKING:
    from bot.casino.tournaments.kinds.lobby import Lobby

QUALIFIER_OVER = msg("The qualifier is over. {/tournament show} shows how things stand.")
CANCELLED = msg("The tournament is cancelled, and every buy-in goes back.")


class WhyCancelled(IntEnum):
    """Tournaments are stored with these numbers."""

    BY_MANAGER = 1
    TOO_FEW = 2
    NEW_SEASON = 3
    CHANNEL_GONE = 4
    DAMAGED = 5


def require_qualifier(tournament: Tournament) -> None:
    if tournament.stage != Stage.QUALIFIER:
        raise Refusal(CANCELLED if tournament.why_cancelled else QUALIFIER_OVER)


def set_stage(tournament: Tournament, stage: Stage) -> None:
    tournament.stage = stage
    tournament.dealt_with = 0


def mark_cancelled(tournament: Tournament, why: WhyCancelled) -> None:
    """It is too late for one whose result is decided."""
    if tournament.stage < Stage.PAYING:
        set_stage(tournament, Stage.REFUNDING)
        tournament.why_cancelled = why


async def enter(step: Step, tournament: Tournament, stage: Stage) -> None:
    """Never backwards: a final that ends just after it was cancelled pays no prizes."""
    if tournament.stage < stage:
        set_stage(tournament, stage)
    await _wake(step, tournament)


async def cancel(step: Step, tournament: Tournament, why: WhyCancelled) -> None:
    mark_cancelled(tournament, why)
    await _wake(step, tournament)


async def _wake(step: Step, tournament: Tournament) -> None:
    lobby = cast("Lobby", await stored.load(step, lobby_id(tournament.id)))
    lobby.qualifying = False
    lobby.deadline_ms = step.now_ms
    stored.save(step, lobby)
