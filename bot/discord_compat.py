"""Every private name of discord.py that we use, and every global of it that we change.

pyproject.toml holds discord.py to one minor version because of these. A test fails if any of them stops working.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

import discord
import yarl
from discord import app_commands
from discord.ext import tasks
from discord.webhook.async_ import async_context, interaction_message_response_params

_NEW_MESSAGE = discord.InteractionResponseType.channel_message
_REDRAW = discord.InteractionResponseType.message_update


def aim_at(api_url: str, gateway_url: str) -> None:
    """Talk to a proxy or a test server in place of Discord. An empty URL keeps Discord's own."""
    if api_url:
        discord.http.Route.BASE = api_url.rstrip("/")
    if gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


def silence_voice_warnings() -> None:
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False


def forget_guild(client: discord.Client, guild: discord.Guild) -> None:
    client._connection._remove_guild(guild)


def end_global_rate_limit(client: discord.Client) -> None:
    """For a call that was cancelled in a global rate limit: discord.py would keep every later one waiting for ever."""
    client.http._global_over.set()


def receive_interactions(client: discord.Client, receive: Callable[[discord.Interaction], None]) -> None:
    """Send every interaction to `receive`, with any pressed message left as JSON in `extras["message"]`.

    Parsing that message takes a tenth of a press's CPU.
    """
    state = client._connection

    def parse(event: Any) -> None:
        data = event.copy()
        message = data.pop("message", None)
        interaction: discord.Interaction = discord.Interaction(data=data, state=state)
        interaction.extras["message"] = message
        receive(interaction)

    state.parsers["INTERACTION_CREATE"] = parse


def start_command(tree: app_commands.CommandTree[Any], interaction: discord.Interaction) -> None:
    """Run a command, or its autocomplete, in a task of its own."""
    tree._from_interaction(interaction)


async def answer_with_message(interaction: discord.Interaction, private: bool, **content: Any) -> int:
    """`InteractionResponse.send_message`, but of the copy that Discord sends back it reads only the id."""
    flags = discord.MessageFlags(ephemeral=True) if private else discord.utils.MISSING
    answer = await _respond(interaction, _NEW_MESSAGE, {"with_response": "1"}, flags=flags, **content)
    return int(answer["interaction"].get("response_message_id") or 0)


async def redraw_pressed(interaction: discord.Interaction, **content: Any) -> bool:
    """`InteractionResponse.edit_message`, but without having Discord send the message back. True once it is taken."""
    await _respond(interaction, _REDRAW, None, **content)
    return True


async def _respond(
    interaction: discord.Interaction,
    kind: discord.InteractionResponseType,
    query: dict[str, str] | None,
    **content: Any,
) -> Any:
    params = interaction_message_response_params(
        type=kind.value, previous_allowed_mentions=interaction.client.allowed_mentions, **content
    )
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    return await async_context.get().request(
        discord.http.Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token),
        session=interaction._session,
        payload=params.payload,
        files=params.files,
        multipart=params.multipart,
        params=query,
    )


class ReadyView(discord.ui.LayoutView):
    """Components that are JSON already. It has only what discord.py asks of a view that it sends but does not keep."""

    timeout = None

    def __init__(self, components: list[dict[str, Any]]) -> None:
        self.components = components

    def to_components(self) -> list[dict[str, Any]]:
        return self.components

    def has_components_v2(self) -> bool:
        return True

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.components}>"


def has_role(member: discord.Member, role: int) -> bool:
    """`Member.get_role` finds none in a server that is not cached, though the interaction lists the roles."""
    return member._roles.has(role)


def ignore_wall_clock(loop: tasks.Loop[Any]) -> Callable[[], Awaitable[None]]:
    """Make a loop rest for its interval between runs, and return that rest.

    By itself it sleeps until a date: for a year if the clock is set back a year, and not at all if it is set ahead.
    """

    def rest(until: object = None) -> Awaitable[None]:
        return asyncio.sleep(loop._sleep)

    loop._try_sleep_until = rest  # type: ignore[method-assign, assignment]
    return rest


def silence_s(shard: discord.ShardInfo) -> float:
    """How long ago the gateway last sent this shard anything. 0 before the connection has a heartbeat."""
    heart = getattr(shard._parent.ws, "_keep_alive", None)
    return time.perf_counter() - heart._last_recv if heart else 0


async def send_heartbeat(shard: discord.ShardInfo) -> None:
    """Ask the gateway for a sign of life ahead of the next regular heartbeat."""
    socket = shard._parent.ws
    if socket._keep_alive:
        await socket.send_heartbeat(socket._keep_alive.beat())
