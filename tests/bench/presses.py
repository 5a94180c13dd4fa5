"""The sections that play solo hands beside the baseline: load, idle, crowd and open hands."""

import asyncio
import gc
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.bench.large import CACHE
from tests.bench.load import BASELINE, measure
from tests.bench.report import goal, table
from tests.loopback import BotProcess, Discord
from tests.loopback.process import BLACKJACK

BOT = (BLACKJACK, "run")
SLOW_DISK = (sys.executable, str(Path(__file__).with_name("slow_disk.py")), "run")
MEMORY = Path("/dev/shm")
RUNS = 3
OPEN_HANDS = 10_000


async def _measure(command, place=CACHE, **load):
    """The database's place is named, as the system's temporary folder may be in memory."""
    with TemporaryDirectory(dir=place) as folder:
        figures = await measure(command, env={"DATABASE_URL": f"sqlite:///{folder}/blackjack.db"}, **load)
    gc.collect()
    return figures


async def _in_turn(*contenders, **load):
    """Each one's median figures. They take turns, so that a busy spell on the machine falls on all alike."""
    runs = [[await _measure(*contender, **load) for contender in contenders] for _ in range(RUNS)]
    return [{name: median(run[name] for run in own) for name in own[0]} for own in zip(*runs, strict=True)]


async def load(options):
    rows = []
    for members, most, rounds in ((48, 1.9, 8), (200, 1.6, 4)):
        baseline, bot = await _in_turn([BASELINE], [BOT], members=members, rounds=rounds, warm_up=1)
        for name, target in (("CPU per round, ms", most), ("CPU per interaction, ms", None)):
            ratio = bot[name] / baseline[name]
            verdict = goal(f"at most {target} x", ratio <= target) if target else ""
            rows.append((f"{members} members: {name}", baseline[name], bot[name], ratio, verdict))
        name = "calls per interaction"
        rows.append((f"{members} members: {name}", baseline[name], bot[name], "", goal("1", bot[name] == 1)))
    note = f"The median of {RUNS} alternating runs. A natural ends a round early, so the bot's have fewer presses."
    table("Load", ("", "baseline", "bot", "ratio", "goal"), rows, note)


async def idle(options):
    places = {"on disk, with its sync": CACHE} | ({f"in {MEMORY}, so with no sync": MEMORY} if MEMORY.is_dir() else {})
    contenders = [BASELINE], *([BOT, place] for place in places.values())
    found = await _in_turn(*contenders, members=1, guilds=1, rounds=30, pause_s=0.02)
    baseline, *waits = (figures["first response, median ms"] for figures in found)
    rows = []
    for (where, place), wait in zip(places.items(), waits, strict=True):
        verdict = goal("under 3", wait - baseline < 3) if place is MEMORY else ""
        rows.append((f"Database {where}", baseline, wait, wait - baseline, verdict))
    table("Idle: median wait per press, ms", ("", "baseline", "bot", "added", "goal"), rows)


async def crowd(options):
    runs = [await _measure(command, members=1_000, rounds=3, warm_up=0) for command in (BASELINE, BOT, SLOW_DISK)]
    limits = {"first response, max ms": 3_000, "refusals": 0, "unanswered": 0}
    rows = []
    for name in ("interactions", "first response, median ms", *limits, "loopback's own CPU, %"):
        figures = [run[name] for run in runs]
        verdict = goal(f"at most {limits[name]:,}", max(figures[1:]) <= limits[name]) if name in limits else ""
        rows.append((name, *figures, verdict))
    table("Crowd: 1,000 members at once, from a cold start", ("", "baseline", "bot", "+10 ms a commit", "goal"), rows)


async def open_hands(options):
    with TemporaryDirectory(dir=CACHE) as folder:
        async with Discord(keep_history=False) as discord:
            servers = [discord.guild() for _ in range(100)]
            bot, baseline = BotProcess(discord, directory=folder), BotProcess(discord, BASELINE)
            await bot.start()
            await _open_hands(discord, servers)
            resident = bot.rss_bytes() / 1e6
            await bot.stop()
            starts = {baseline: [], bot: []}
            for process in [baseline, bot] * RUNS:
                starts[process].append((await process.start()).start_s)
                await process.stop()
            helps = [await timed_cli(bot, "--help") for _ in range(5)]
    bare, ours = map(median, starts.values())
    rows = [
        ("Resident memory, workers apart, MB", "", resident, goal("under 120", resident < 120)),
        ("Start to first answer, s", bare, ours, goal("at most baseline + 2", ours <= bare + 2)),
        ("blackjack --help, s", "", median(helps), goal("under 0.3", median(helps) < 0.3)),
    ]
    table(f"{OPEN_HANDS:,} open hands", ("", "baseline", "bot", "goal"), rows)


async def _open_hands(discord, servers):
    opened = 0
    for batch in range(OPEN_HANDS):
        # A natural ends its hand at once, so it takes more members than hands.
        members = [discord.member(server, f"Player {batch}") for server in servers[: OPEN_HANDS - opened]]
        dealt = await asyncio.gather(*(member.slash("blackjack") for member in members))
        opened += sum(bool(reply.message.button("Stand") or reply.message.button("No insurance")) for reply in dealt)
        if opened == OPEN_HANDS:
            return
    raise RuntimeError(f"only {opened} hands were opened")


async def timed_cli(bot, *arguments):
    """Seconds, for a command that must succeed."""
    began = time.monotonic()
    status, output = await bot.cli(*map(str, arguments), timeout_s=1_800)
    if status:
        raise RuntimeError(f"blackjack {arguments[0]} failed:\n{output[-2000:]}")
    return time.monotonic() - began
