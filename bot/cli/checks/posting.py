"""`--channel`: posts the screens where Discord can judge them, and deletes them again."""

from http import HTTPStatus

import discord

from bot.cli.checks.finding import Finding, mend, ok
from bot.cli.checks.screens.screen import Screen
from bot.cli.checks.screens.tour import screens
from bot.client import BlackjackBot
from bot.ui.interactions.calls import CALL_ERRORS, describe
from bot.ui.widgets import Component

MISSING_PERMISSIONS = 50013


async def check_channel(bot: BlackjackBot, channel_id: int) -> list[Finding]:
    try:
        channel = await bot.fetch_channel(channel_id)
    except (discord.NotFound, discord.Forbidden):
        return [mend(f"The bot cannot see channel {channel_id}. Check the id, invite it, and give it View Channel.")]
    if not isinstance(channel, discord.abc.Messageable):
        return [mend(f"Channel {channel_id} takes no messages. Choose a text channel or a thread.")]
    await bot.deck.look_up(bot, uploads=False)

    findings = []
    posted: list[discord.Message] = []
    try:
        async for screen in screens(bot):
            try:
                posted.append(await _post(channel, screen))
            except discord.HTTPException as error:
                findings.append(mend(_why_refused(screen, error)))
                if error.status == HTTPStatus.FORBIDDEN and not screen.view.pictures:
                    break  # the rest would fare no better
    finally:
        left = [message for message in posted if not await _delete(message)]
    if left:
        findings.append(mend(f"Delete these by hand, as the bot could not: {' '.join(m.jump_url for m in left)}"))
    elif posted:
        findings.append(ok(f"Discord took {len(posted)} screens in channel {channel_id}. They are deleted again."))
    return findings


async def _post(channel: discord.abc.Messageable, screen: Screen) -> discord.Message:
    _disarm(screen.view.components)
    return await channel.send(view=screen.view, files=screen.view.files(), silent=True)


def _disarm(components: list[Component]) -> None:
    """The running bot would get any press. An id keeps its length, which Discord judges, but loses its format."""
    for component in components:
        _disarm(component.get("components", []))
        if id := component.get("custom_id"):
            component.update(disabled=True, custom_id=f"-{id[1:]}")


def _why_refused(screen: Screen, error: discord.HTTPException) -> str:
    if error.code == MISSING_PERMISSIONS:
        needed = "Attach Files" if screen.view.pictures else "Send Messages, or in a thread Send Messages in Threads,"
        return f"The bot may not post the {screen.name} screen. Give it {needed} in that channel."
    refused = f"Discord refused the {screen.name} screen: {describe(error)}."
    if error.status == HTTPStatus.BAD_REQUEST:
        return f"{refused} Please report this line to the project."
    return refused


async def _delete(message: discord.Message) -> bool:
    try:
        await message.delete()
    except CALL_ERRORS as error:
        return isinstance(error, discord.NotFound)
    return True
