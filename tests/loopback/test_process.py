import json
import signal
import sys

import pytest

from tests.bench.load import BASELINE, measure
from tests.loopback import BotExited, BotProcess, Discord


async def test_a_bot_is_killed_started_again_and_stopped(discord, ann):
    async with BotProcess(discord, BASELINE) as bot:
        assert discord.messages_in(ann.channel) == []
        dealt = await ann.slash("blackjack")
        await bot.kill()
        await bot.start()
        assert (await ann.press(dealt, "Hit")).message.id == dealt.message.id
        assert await bot.stop() == (1 if sys.platform == "win32" else -signal.SIGTERM)
        assert bot.log.count("has connected to Gateway") == 2
    assert not bot.directory.exists()


async def test_a_bot_that_exits_shows_its_log(discord):
    with pytest.raises(BotExited, match="Improper token"):
        await BotProcess(discord, BASELINE, env={"DISCORD_TOKEN": "wrong"}).start()


async def test_cpu_time_includes_children(discord):
    burn = "import time\nwhile time.process_time() < 0.3: pass\nprint('done', flush=True); time.sleep(60)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {burn!r}])"
    bot = await BotProcess(discord, [sys.executable, "-c", parent]).start(wait=False)
    await discord.until(lambda: "done" in bot.log)
    assert bot.cpu_s() > 0.25


async def test_settings_are_never_inherited(discord, monkeypatch):
    for name in ("DISCORD_API_URL", "DISCORD_GATEWAY_URL", "DISCORD_TOKEN", "DATABASE_URL", "SHARD_IDS"):
        monkeypatch.setenv(name, "inherited")
    bot = BotProcess(discord, [sys.executable, "-c", "import json, os; print(json.dumps(dict(os.environ)))"])
    await (await bot.start(wait=False)).exited()
    env = json.loads(bot.log)
    assert (env["DISCORD_API_URL"], env["DISCORD_GATEWAY_URL"]) == (discord.api_url, discord.gateway_url)
    assert "inherited" not in env.values()


@pytest.mark.parametrize("name", ["DISCORD_API_URL", "discord_gateway_url"])
async def test_the_urls_cannot_be_overridden(discord, name):
    with pytest.raises(ValueError, match="loopback"):
        await BotProcess(discord, [sys.executable, "-c", ""], env={name: ""}).start()


async def test_no_bot_starts_without_a_running_discord(tmp_path):
    with pytest.raises(RuntimeError, match="not running"):
        await BotProcess(Discord(), [sys.executable, "-c", ""], directory=tmp_path).start()


async def test_the_load_counts_its_work_but_not_its_warm_up():
    figures = await measure(BASELINE, members=4, rounds=3, warm_up=1, pause_s=0)
    assert (figures["rounds"], figures["interactions"], figures["calls per interaction"]) == (12, 30, 1)
