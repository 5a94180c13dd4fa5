"""The rankings that were used lately, and the commits that they have yet to catch up on."""

from collections.abc import Callable, Iterable

from data.drivers.database import Database
from data.journal.kept_ranking import FEW_CHANGES, KeptRanking, Look, Scoring
from data.journal.ranking import Ranking
from data.journal.rows import Guild

_KEPT_A_SERVER = 32
KEPT_UNUSED_S = 2 * 3_600


class _Server:
    def __init__(self) -> None:
        self.kept: dict[Scoring, KeptRanking] = {}
        self.changed: set[int] = set()  # noted once here, so that a press costs no more for each ranking
        self.changes = 0

    def pass_on_changes(self) -> None:
        if self.changed:
            for kept in self.kept.values():
                kept.note(self.changed)
            self.changed = set()

    def make_room_for(self, scoring: Scoring) -> None:
        self.kept = {other: kept for other, kept in self.kept.items() if other.edition == scoring.edition}
        if len(self.kept) == _KEPT_A_SERVER:
            del self.kept[min(self.kept, key=lambda other: self.kept[other].used_at_s)]


class Rankings:
    def __init__(self, database: Database) -> None:
        # Called with a server whose next look at a ranking would have much to read.
        self.on_behind: Callable[[int], None] = lambda guild: None
        self._database = database
        self._servers: dict[int, _Server] = {}

    def note_rows(self, keys: Iterable[tuple[object, int, int]]) -> None:
        """These rows were committed. A row whose id is a member's may have changed their score."""
        for kind, guild, id in keys:
            if kind is Guild:  # its season or its time zone may call for other rankings
                self.on_behind(guild)
            else:
                self._note_member(guild, id)

    def _note_member(self, guild: int, user: int) -> None:
        """A change to this member's score may have been committed."""
        server = self._servers.get(guild)
        if not server or user <= 0 or user in server.changed:
            return
        server.changed.add(user)
        server.changes += 1
        if server.changes % FEW_CHANGES == 0:
            server.pass_on_changes()
            self.on_behind(guild)

    def note_unknown_changes(self, guild: int | None = None) -> None:
        """Any row of a guild, or of every guild, may have changed."""
        for id in list(self._servers) if guild is None else [guild]:
            if server := self._servers.get(id):
                for kept in server.kept.values():
                    kept.note(None)
            self.on_behind(id)

    async def get(self, guild: int, scoring: Scoring, look: Look | None, now_s: int) -> Ranking:
        """As `KeptRanking.get`. Use the ranking before the next await, as it may then change."""
        server = self._servers.get(guild) or _Server()
        self._servers[guild] = server
        server.pass_on_changes()
        if scoring not in server.kept:
            server.make_room_for(scoring)
            server.kept[scoring] = KeptRanking(self._database, guild, scoring)
        return await server.kept[scoring].get(look, now_s)

    def forget_unused(self, now_s: int) -> None:
        for guild, server in list(self._servers.items()):
            for scoring, kept in list(server.kept.items()):
                if abs(now_s - kept.used_at_s) > KEPT_UNUSED_S:
                    del server.kept[scoring]
            if not server.kept:
                del self._servers[guild]
