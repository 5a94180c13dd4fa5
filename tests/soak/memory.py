"""The real process's memory over many rounds. The file's name keeps it out of the quick suite."""

import asyncio

from tests.loopback import Discord
from tests.process.crowd import Crowd
from tests.process.rig import Rig

# The bounded caches are still filling until about here.
WARM_UP_ROUNDS = 30_000
# Over a million rounds, a leak of 17 bytes a round would pass this.
MOST_GROWTH_BYTES = 16_000_000


async def test_memory_stays_flat(request, sqlite_url):
    sizes = request.config.sizes
    async with Discord(keep_history=False) as discord:
        rig = Rig(discord, sqlite_url)
        crowd = Crowd(discord, await rig.guilds(4), sizes.seed, solos=40, pause_s=0.05)

        async def memory_after(goal):
            played = 0
            while played < goal:
                before = played
                await asyncio.sleep(10)
                [(played,)] = await rig.read("SELECT count(*) FROM history WHERE place = 0")
                assert played > before, "play has stopped"
                crowd.sent.clear(), crowd.gifts.clear()
                print(f"\r{played:,} rounds, {bot.rss_bytes() / 1e6:.1f} MB", end=" ", flush=True)
            return played, bot.rss_bytes()

        async with rig.bot() as bot:
            async with crowd.playing():
                played, warm = await memory_after(WARM_UP_ROUNDS)
                print("after the warm-up")
                _, last = await memory_after(played + sizes.rounds)
            assert last - warm < MOST_GROWTH_BYTES
            await rig.audit(bot)
            assert "Traceback" not in bot.log
