"""An entrant's own table, at which they play the qualifier."""

from typing import ClassVar

from bot.casino.core.step import Step
from bot.casino.stakes import admission
from bot.casino.tables import stored
from bot.casino.tables.kinds.solo import SoloTable
from bot.casino.tables.notices import Event
from bot.casino.tables.table import Phase
from bot.casino.tournaments import finding, stages
from bot.casino.tournaments.format import MIN_BET, STACK, score_of
from bot.casino.tournaments.kinds.lobby import Lobby, lobby_of
from bot.casino.tournaments.kinds.tournament_chips import ForTournamentChips
from bot.casino.tournaments.wallet import bet_from
from bot.words.message import Message, msg
from bot.words.refusal import Refusal
from bot.words.typed.amounts import Amount
from data.queries.tournaments import Entrant


class QualifierTable(ForTournamentChips, SoloTable, kw_only=True, tag="qualifier"):
    """Its id follows from its entrant's, so their ordinary solo hand goes on beside it."""

    PRIVATE: ClassVar[bool] = True
    WAY_BACK: ClassVar[Message] = msg("{/tournament show} leads back to your hand.")

    user: int
    hands: int
    played: int = 0
    stack: int = STACK  # as of the last hand to finish
    # The rest is only for showing.
    place: int = 0
    ranked: int = 0  # how many have played
    ends_at: int = 0
    has_final: bool = False
    why_closed: Event | None = None

    @property
    def is_finished(self) -> bool:
        return self.played == self.hands or self.stack < MIN_BET

    @property
    def is_live(self) -> bool:
        return not self.closed

    def check_presser(self, user: int) -> None:
        if user != self.user:
            raise Refusal(msg("This is someone else's hand."), self.WAY_BACK)

    def restart_clock(self, step: Step) -> None:
        """A hand waits for as long as the qualifier does."""

    async def bet(self, step: Step, amount: Amount, preset: str | None) -> None:
        """The rules were fixed when the tournament was created."""
        await admission.admit(step, await step.me())
        stages.require_qualifier(await finding.tournament(step, self.tournament))
        if self.is_finished:
            raise Refusal(msg("You have played your last hand. {/tournament show} shows how things stand."))
        await self.deal(step, bet_from(self.stack, amount))

    async def after_round(self, step: Step) -> None:
        assert self.round
        entrant = await self.wallet(step).entrant(self.user)
        self.played += 1
        score = score_of(entrant.balance, self.played)
        lobby = await lobby_of(step, self.tournament)
        lobby.change_score(entrant.score, score)
        stored.save(step, lobby)
        entrant.hands = self.played
        entrant.score = score
        self.note_standing(entrant, lobby)
        if self.is_finished:
            entrant.finished = self.round.id

    def note_standing(self, entrant: Entrant, lobby: Lobby) -> None:
        self.stack = entrant.balance + entrant.held
        self.place = lobby.place_of(entrant.score)
        self.ranked = len(lobby.scores)
        self.ends_at = (lobby.deadline_ms or 0) // 1000

    async def shut(self, step: Step, why: Event) -> None:
        self.phase = Phase.CLOSED
        self.notices = []
        self.why_closed = why
