import discord as dpy
import pytest


async def test_a_wrong_token_is_refused(connect):
    with pytest.raises(dpy.LoginFailure):
        await connect("wrong")


async def test_each_guild_goes_to_the_bot_that_has_its_shard(discord, connect):
    guilds = [discord.guild() for _ in range(4)]
    bots = [await connect(shard_ids=[shard], shard_count=2) for shard in (0, 1)]
    for guild in guilds:
        discord.member(guild, "Ann").slash("deal")
    for shard, bot in enumerate(bots):
        expected = [guild.id for guild in guilds[shard::2]]
        assert [guild.id for guild in bot.guilds if guild.shard_id == shard] == expected
        assert [(await bot.next()).guild_id for _ in expected] == expected


async def test_thousands_of_guilds_need_shards(discord, connect):
    for _ in range(2501):
        discord.guild()
    with pytest.raises(dpy.ConnectionClosed, match="4011"):
        await connect(shard_count=1)
    bot = await connect()
    await discord.until(lambda: sum(not guild.unavailable for guild in bot.guilds) == 2501)
    assert bot.shard_count == 3


async def test_a_resume_replays_only_what_was_missed(discord, bot, ann, dealt):
    discord.gateway.drop()
    missed = ann.slash("deal")
    assert (await bot.next()).id == missed.id
    assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)


async def test_a_lost_session_loses_its_events(discord, bot, ann):
    discord.gateway.drop(resumable=False)
    ann.slash("deal")
    await discord.until(lambda: discord.gateway.connected)
    later = ann.slash("deal")
    assert (await bot.next()).id == later.id
    assert (discord.gateway.identifies, discord.gateway.resumes) == (2, 0)


async def test_an_outage_is_not_a_removal(discord, bot, ann):
    guild = ann.channel.guild
    discord.remove_guild(guild, outage=True)
    assert (await bot.wait_for("guild_unavailable", timeout=30)).id == guild.id
    discord.join(guild)
    await bot.wait_for("guild_available", timeout=30)
    discord.remove_guild(guild)
    await bot.wait_for("guild_remove", timeout=30)
    assert not bot.guilds


async def test_application_emojis(discord, bot):
    discord.emoji("AS")
    png = b"\x89PNG\r\n\x1a\n"
    await bot.create_application_emoji(name="KH", image=png)
    with pytest.raises(dpy.HTTPException, match="taken"):
        await bot.create_application_emoji(name="KH", image=png)
    await (await bot.fetch_application_emojis())[0].delete()
    assert [emoji.name for emoji in await bot.fetch_application_emojis()] == ["KH"]
