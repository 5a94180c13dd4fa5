"""One action's view of its server: who is acting, the settings, members and chips."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from bot.casino.core.visit import R, Visit, Visitor
from data.journal import ledger
from data.journal.draft import Draft
from data.journal.ledger import MINT, Account, Kind
from data.journal.rows import Guild, Member

if TYPE_CHECKING:
    from bot.casino.tables.table import Table


class Step(Visit):
    """A visit that may change things. Its changes are saved together, and only if its action returns."""

    def __init__(
        self, draft: Draft, guild: Guild, visitor: Visitor, now_s: float, entropy: Callable[[int], bytes]
    ) -> None:
        super().__init__(guild, visitor, now_s)
        self.draft = draft
        self.restores = draft.restores
        self.entropy = entropy
        self.saved: list[Table] = []
        self.has_effects = False

    def get(self, kind: type[R], id: int = 0) -> Awaitable[R | None]:
        return self.draft.get(kind, id)

    def random(self) -> int:
        return int.from_bytes(self.entropy(5))

    async def new_member(self, user: int) -> Member:
        counters = await self.draft.counters()
        counters.member += 1
        return self.draft.put(user, Member(self.guild.guild, user, counters.member))

    async def member(self, user: int, name: str = "") -> Member:
        """A member, who gets their starting chips if they are new. With a name, they are known to be present."""
        member = await self.draft.get(Member, user)
        if member is None and (nameless := await self.draft.get(Member, self.alias(user))):
            self.draft.delete(Member, nameless.user_id)
            nameless.user_id = user
            member = self.draft.put(user, nameless)
        if member is None:
            member = await self.new_member(user)
            member.newcomer = 1
        if member.newcomer:
            member.newcomer = 0
            await self.transfer(Kind.START, MINT, member, self.settings.starting_chips)
        if name:
            member.name = name
            member.absent = 0
        return member

    async def member_or_nameless(self, user: int) -> Member:
        """A member's row, for a ban. Someone who is not stored gets a nameless one, with no chips and no rank."""
        if member := await self.draft.get(Member, user) or await self.draft.get(Member, self.alias(user)):
            return member
        member = await self.new_member(self.alias(user))
        member.absent = 1
        member.newcomer = 1
        return member

    def me(self) -> Awaitable[Member]:
        return self.member(self.visitor.user, self.visitor.name)

    def transfer(self, kind: Kind, source: Account, target: Account, amount: int, by: int = 0) -> Awaitable[None]:
        return ledger.transfer(self.draft, self.now_s, kind, source, target, amount, by)
