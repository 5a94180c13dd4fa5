"""Cards as members see them: our pictures, while they are all application emojis, and text otherwise."""

import asyncio
import logging
import re
from collections.abc import Sequence
from importlib.resources import files

import discord

from bot.game.cards import CODES, FACES
from bot.ui.interactions.calls import CALL_ERRORS, describe

# Raise it when the pictures change: an emoji's picture cannot be replaced. 1.0.0's emojis had no version.
VERSION = 2
RETRY_S = 120
CHECK_S = 600  # Discord sends no event when an emoji is deleted

_RANKS = ("ace", *range(2, 11), "jack", "queen", "king")
_SUITS = ("spades", "hearts", "diamonds", "clubs")
# A screen reader speaks an emoji's name.
_SPOKEN = (*[f"{rank}_of_{suit}" for suit in _SUITS for rank in _RANKS], "hidden_card")
NAMES = tuple(f"{spoken}_v{VERSION}" for spoken in _SPOKEN)

_FILES = dict(zip(NAMES, (*CODES, "back"), strict=True))
_VERSIONED = re.compile(r"(?P<spoken>\w+)_v(?P<version>\d+)")
_TEXT = (*FACES, "??")
log = logging.getLogger(__name__)


def picture(name: str) -> bytes:
    return (files("bot.pictures") / "cards" / f"{_FILES[name]}.png").read_bytes()


class Deck:
    def __init__(self) -> None:
        self.emojis: tuple[str, ...] = ()

    def show(self, cards: bytes) -> str:
        if self.emojis:
            return " ".join([self.emojis[card] for card in cards])
        return f"`{' '.join([_TEXT[card] for card in cards])}`"

    async def load(self, client: discord.Client, uploads: bool) -> None:
        """Find the emojis, and keep looking for as long as the bot runs. Of several processes only one uploads."""
        while True:
            try:
                await self.look_up(client, uploads)
            except CALL_ERRORS as error:
                log.warning("Could not bring the card emojis up to date, and will try again: %s", describe(error))
            await asyncio.sleep(CHECK_S if self.emojis else RETRY_S)

    async def look_up(self, client: discord.Client, uploads: bool) -> None:
        listed = await client.fetch_application_emojis()
        found = {emoji.name: emoji for emoji in listed}
        if missing := [name for name in NAMES if name not in found]:
            self.emojis = ()
            if not uploads:
                return
            for name in missing:
                found[name] = await client.create_application_emoji(name=name, image=picture(name))
        if not self.emojis:
            log.info("The card pictures are ready.")
        self.emojis = tuple(str(found[name]) for name in NAMES)
        if uploads and client.user:
            for emoji in _superseded(listed, client.user.id):
                await emoji.delete()


def _superseded(emojis: Sequence[discord.Emoji], bot: int) -> list[discord.Emoji]:
    """Those that an earlier release uploaded. An emoji added in the portal has a person as its user."""
    uploaded = [emoji for emoji in emojis if emoji.user and emoji.user.id == bot]
    unversioned = [emoji for emoji in uploaded if emoji.name in CODES]
    # 1.0.0 uploaded `back` after its cards, unless it found one. Ours is listed first, while they still prove it.
    backs = [emoji for emoji in uploaded if emoji.name == "back" and any(card.id < emoji.id for card in unversioned)]
    return [*backs, *unversioned, *[emoji for emoji in uploaded if _is_older_version(emoji.name)]]


def _is_older_version(name: str) -> bool:
    match = _VERSIONED.fullmatch(name)
    return match is not None and match["spoken"] in _SPOKEN and int(match["version"]) < VERSION


TEXT_DECK = Deck()
