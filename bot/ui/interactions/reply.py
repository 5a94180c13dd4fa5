"""Answering one interaction within Discord's three seconds, however long the work takes."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple, cast
from zipfile import ZIP_DEFLATED, ZipFile

import discord

from bot import discord_compat
from bot.casino.core.visit import Visitor
from bot.clock import made_at
from bot.ui.interactions.calls import persist
from bot.ui.interactions.ids import Outdated
from bot.ui.interactions.response import FirstResponse
from bot.ui.languages import own_code
from bot.ui.widgets import Component, View
from bot.ui.words import name_of
from bot.words.message import msg
from bot.words.refusal import Refusal

# A first response must be uploaded whole in time. At 1 Mbit/s a file of this size takes half a second.
LARGEST_UNDEFERRED_BYTES = 64 * 1024
_PRIVATE = discord.MessageFlags.ephemeral.flag

Edit = Callable[..., Awaitable[object]]


class Upload(NamedTuple):
    name: str
    data: bytes

    def file(self) -> discord.File:
        return discord.File(BytesIO(self.data), self.name)

    def zipped(self) -> "Upload":
        packed = BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            archive.writestr(self.name, self.data)
        return Upload(f"{self.name}.zip", packed.getvalue())


class Sent(NamedTuple):
    id: int
    edit: Edit  # by token, so for fifteen minutes


class Reply:
    def __init__(self, interaction: discord.Interaction, first: FirstResponse) -> None:
        self.interaction = interaction
        self.user_id = interaction.user.id
        self.first = first
        message = interaction.extras["message"]  # the one that was pressed. A command has none.
        self.message_id = int(message["id"]) if message else 0
        self.from_private_message = bool(message and message.get("flags", 0) & _PRIVATE)

    @staticmethod
    def of(interaction: discord.Interaction) -> "Reply":
        """The one that the router made for a command."""
        return cast("Reply", interaction.extras["reply"])

    @property
    def visitor(self) -> Visitor:
        interaction = self.interaction
        member = cast("discord.Member", interaction.user)
        guild = interaction.guild_id or 0
        permissions = interaction.permissions
        return Visitor(
            guild,
            member.id,
            name_of(member),
            interaction.channel_id or 0,
            getattr(interaction.channel, "parent_id", 0),
            lambda role: role == guild or discord_compat.has_role(member, role),
            permissions.manage_guild,
            permissions.manage_messages,
            self.first,
            int(made_at(member.id)),
            int(member.joined_at.timestamp() if member.joined_at else made_at(interaction.id)),
            own_code(interaction),
        )

    @property
    def pressed_components(self) -> list[Component]:
        return list(self.interaction.extras["message"]["components"])

    @property
    def values(self) -> list[str]:
        """What was chosen in a select."""
        return list(cast("dict[str, Any]", self.interaction.data).get("values", ()))

    def field(self, name: str) -> str:
        """What was typed in a field of a form."""
        for label in cast("dict[str, Any]", self.interaction.data).get("components", ()):
            if label["component"]["custom_id"] == name:
                return str(label["component"]["value"])
        raise Outdated

    @property
    def may_attach(self) -> bool:
        return self.interaction.app_permissions.attach_files

    def require_files(self) -> None:
        if not self.may_attach:
            raise Refusal(msg("I cannot attach files in this channel. Try another, or ask for me to get Attach Files."))

    async def fit(self, upload: Upload) -> Upload:
        """The file, zipped if Discord would not take it as it is."""
        limit = self.interaction.filesize_limit
        if len(upload.data) > limit:
            upload = await asyncio.to_thread(upload.zipped)
        if len(upload.data) > limit:
            too_large = msg("Even zipped, that file is over the {size} MB that Discord takes here.", size=limit >> 20)
            raise Refusal(too_large)
        return upload

    async def send(self, body: str | View, *, private: bool = True, upload: Upload | None = None) -> Sent:
        """Post a new message."""
        interaction = self.interaction
        first = self.first
        content: dict[str, Any] = {"content": body} if isinstance(body, str) else {"view": body}

        def files() -> list[discord.File]:  # a file can be sent only once
            if upload:
                return [upload.file()]
            return [] if isinstance(body, str) else body.files()

        def message() -> dict[str, Any]:
            return {**content, "files": files() or discord.utils.MISSING}

        pictures_bytes = 0 if isinstance(body, str) else body.pictures_bytes
        if (len(upload.data) if upload else pictures_bytes) > LARGEST_UNDEFERRED_BYTES:
            await first.defer(private)
        if await first.is_open():
            id = await first.make(lambda: discord_compat.answer_with_message(interaction, private, **message()))
            # Otherwise Discord took an earlier response, and "the original" may be a public table.
            if id is not None or first.tries == 1:
                first.placeholder_private = None
                return Sent(id or (await interaction.original_response()).id, interaction.edit_original_response)
        placeholder_private = first.placeholder_private
        first.placeholder_private = None
        if placeholder_private == private:
            edited = await persist(lambda: interaction.edit_original_response(**content, attachments=files()))
            return Sent(edited.id, interaction.edit_original_response)
        if placeholder_private is not None:
            # An answer would take the placeholder's place, and with it the wrong audience.
            await interaction.delete_original_response()
        followup = await interaction.followup.send(**message(), ephemeral=private, wait=True)
        return Sent(followup.id, followup.edit)

    async def update(self, view: View) -> Sent:
        """Redraw the message that was pressed."""
        sent = Sent(self.message_id, self.interaction.edit_original_response)
        if view.pictures_bytes > LARGEST_UNDEFERRED_BYTES:
            await self.first.defer()
        if await self.first.is_open():
            response = await self.first.make(lambda: discord_compat.redraw_pressed(self.interaction, **view.as_edit()))
            if response or self.first.tries == 1:
                return sent
        await persist(lambda: sent.edit(**view.as_edit()))
        return sent

    async def acknowledge(self) -> None:
        if await self.first.is_open():
            await self.first.make(self.interaction.response.defer)

    async def ask(self, modal: discord.ui.Modal) -> None:
        if not await self.first.is_open():
            raise Refusal(msg("That took too long to open. Press the button again."))
        await self.first.make(partial(self.interaction.response.send_modal, modal))
