"""Who is asking, in which server and when: what an action and a read have in common."""

import hmac
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.casino.core.patience import Patience
from bot.casino.core.settings import read_settings
from bot.words.message import msg
from bot.words.refusal import Refusal
from data.journal.rows import Guild, Member, Row

R = TypeVar("R", bound=Row)

DAY_S = 86_400


class Visitor(Struct, frozen=True):
    guild: int
    user: int = 0  # 0 is the bot itself
    name: str = ""
    channel: int = 0
    parent: int = 0  # of a thread
    has_role: Callable[[int], bool] = lambda role: False
    manages_server: bool = False
    manages_messages: bool = False
    patience: Patience | None = None  # None if nobody is waiting for an answer
    created_s: int = 0  # when their account was made
    joined_s: int = 0
    language: str = ""  # the code of their own


class Visit(ABC):
    restores: int  # how often the database has been restored from a backup

    def __init__(self, guild: Guild, visitor: Visitor, now_s: float) -> None:
        self.guild = guild
        self.visitor = visitor
        self.now_s = int(now_s)
        self.now_ms = round(now_s * 1000)
        self.settings = read_settings(guild.settings)
        self.is_manager = visitor.manages_server

    async def check_manager_role(self) -> None:
        """The manager role counts for nothing while its holder is banned, or they could lift their own ban."""
        role = self.settings.manager_role
        if role and not self.is_manager and self.visitor.has_role(role):
            self.is_manager = not self.is_banned(await self.peek(self.visitor.user))

    @abstractmethod
    def get(self, kind: type[R], id: int = 0) -> Awaitable[R | None]:
        """One of this server's rows."""

    async def peek(self, user: int) -> Member:
        """A copy of a member as they stand, or as they would on their first visit. It stores nothing."""
        found = await self.get(Member, user) or await self.get(Member, self.alias(user))
        member = replace(found, user_id=user) if found else Member(self.guild.guild, user, 0, newcomer=1)
        if member.newcomer:
            member.balance += self.settings.starting_chips
        return member

    def is_banned(self, member: Member) -> bool:
        return member.banned_until > self.now_s

    async def balance_of(self, user: int) -> int:
        return (await self.peek(user)).balance

    def alias(self, user: int) -> int:
        """Where an erased member's limits are kept: a key that finds them again but does not name them."""
        return _alias(self.guild.salt, user)

    def require_manager(self) -> None:
        if self.is_manager:
            return
        if self.settings.manager_role and self.visitor.has_role(self.settings.manager_role):
            raise Refusal(msg("You cannot manage the casino while you are banned from it."))
        raise Refusal(msg("Only members with Manage Server, or the casino's manager role, can do that."))


@lru_cache(maxsize=4096)  # every move looks up its member's limits
def _alias(salt: bytes, user: int) -> int:
    return -(int.from_bytes(hmac.digest(salt, str(user).encode(), "sha256")[:7]) + 2**62)
