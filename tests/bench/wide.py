"""Every command, button and CLI command, on each kind of database, new and large."""

import gc
import os
import random
import shutil
from contextlib import AsyncExitStack
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from discord import Permissions

from bot.client import COGS
from tests.bench import large, load, postgres, tour_office, tour_play
from tests.bench.presses import timed_cli
from tests.bench.report import goal, table
from tests.bench.stopwatch import Stopwatch
from tests.loopback import BotProcess, Discord
from tests.loopback.payloads import stable_id

UNDER_50_MS = ("/balance", "/leaderboard", "leaderboard:", "/stats")
ONE_CALL = ("/blackjack", "solo:", "table:")
FILE_ROUNDS, IMPORT_ROWS, POSITIONS = 5_000, 1_000, 10


async def run(options):
    with_postgres, about_postgres = await postgres.usable()
    names = [f"{kind} {size}" for kind in ("SQLite", "PostgreSQL")[: 1 + with_postgres] for size in ("new", "large")]
    names = [name for name in names if all(word in name.lower().split() for word in options.only.lower().split())]
    with TemporaryDirectory(dir=large.CACHE) as folder:
        sample = await large.play_sample(Path(folder, "sample.db"), options.seed)
    watches, commands = {}, {}
    for name in names:
        source = large.cached(options.scale, options.seed, sample) if "large" in name else None
        watches[name], commands[name], missed = await _visit(name, source, options)
        gc.collect()

    total, veteran = large.sizes(options.scale)
    _report(
        watches,
        f"Large is {large.SERVERS:,} servers and {total:,} rounds. The server visited has {large.BIG_SERVER:,} "
        f"members, and the visitor has played {veteran:,} rounds.",
        about_postgres,
        f"The daily backup is off. Scale {options.scale}, seed {options.seed}.",
        "Calls are the most that one try led to, in the background too. A worst time may include a worker's start.",
        f"NOT TIMED: {', '.join(sorted(missed))}" if missed else "Every command, autocomplete and action was timed.",
    )
    rows = [(name, *(own.get(name, "") for own in commands.values()), "") for name in _keys(commands.values())]
    table("Command line, s", ("", *commands, ""), rows, f"SQLite stores {sample[2]:.0f} bytes for each solo round.")


async def _visit(name, source, options):
    chance, commands = random.Random(f"{options.seed} {options.scale}"), {}
    async with AsyncExitStack() as exits:
        folder = Path(exits.enter_context(TemporaryDirectory(dir=large.CACHE)))
        url = await exits.enter_async_context(postgres.database()) if "PostgreSQL" in name else None
        discord = await exits.enter_async_context(Discord(shards=1))
        discord.patience_s = 300
        servers = [discord.guild() for _ in range(large.SERVERS if source else 2)]
        # The bot asks Discord about everyone that a leaderboard shows.
        members = [_member(discord, servers[0], n) for n in range(large.BIG_SERVER if source else 250)]
        bot = BotProcess(discord, directory=folder, env={"BACKUPS_KEPT": "0"})

        async def cli(label, *arguments):
            commands[label] = await timed_cli(bot, label.split()[0].rstrip(","), *arguments)

        if source:
            shutil.copy(source, bot.database)
        if url and source:
            await cli("copy-database", url)
            await postgres.value(url, "VACUUM")  # as autovacuum soon would, in the middle of the timings
            await postgres.value(url, "CHECKPOINT")
        if url:
            bot.env["DATABASE_URL"] = url
        os.sync()
        commands["run, to the first answer"] = (await bot.start(timeout_s=600)).start_s
        await discord.until(lambda: "Ready as" in bot.log)
        await load._emojis_uploaded(discord)
        watch = Stopwatch(discord)
        rounds = await _tour(watch, discord, servers, members, options.scale, chance)
        await bot.stop()

        await cli("audit")
        if not url:
            await cli("backup", folder / "copy.db")
            await cli("restore", folder / "copy.db")
        if not url and not source and (await postgres.usable())[0]:
            async with postgres.database() as target:
                await cli("copy-database", target)
        if not url:
            await _offline(cli, folder / "rounds.jsonl", rounds, options.scale, chance)
        return watch, commands, _everything(discord) - watch.used


def _member(discord, server, number, **traits):
    return discord.member(server, large.name(number), id=stable_id("user", number), **traits)


async def _tour(watch, discord, servers, members, scale, chance):
    manager = {"permissions": Permissions(manage_guild=True)}
    owner, veteran = _member(discord, servers[0], 1, **manager), members[0]
    watch.bystander = _member(discord, servers[1], 0, **manager)
    await watch.bystander.slash("casino grant", member=watch.bystander, amount="1000000")
    for member in [veteran, *members[10:90]]:
        await owner.slash("casino grant", member=member, amount="5000")

    await tour_play.solo(watch, veteran)
    await tour_play.hints_under_load(watch, members[20:40], members[40:88])
    await tour_play.full_table(watch, members[10:17])
    await tour_play.home_game(watch, members[10:20])
    await tour_office.economy(watch, owner, members[90:100])
    await tour_office.coach(watch, veteran)
    await tour_office.boards(watch, discord, veteran, members[-1])
    rounds = await tour_office.past(watch, veteran)
    await tour_office.settings(watch, discord, owner)
    await tour_office.log(watch, owner, veteran)
    await tour_office.erasure(watch, veteran)
    await tour_office.books(watch, owner, members[100:250], IMPORT_ROWS * scale, chance)
    return rounds


async def _offline(cli, path, rounds, scale, chance):
    """The commands that need no database."""
    lines = rounds.splitlines(keepends=True)
    lines = list(islice(cycle(lines), FILE_ROUNDS * scale))
    path.write_bytes(b"".join(lines))
    for command in ("verify", "replay"):
        await cli(f"{command}, {len(lines):,} rounds", path)
    cards = [chance.choices(range(2, 11), k=3) for _ in range(POSITIONS * scale)]
    await cli(f"advise, {len(cards)} positions", *("{},{}:{}".format(*three) for three in cards))
    await cli("edge", "--rules", "vegas", "--option", f"decks={chance.choice([2, 4, 6, 8])}")


def _everything(discord):
    """Every command and autocomplete that the bot has synced, and every action that a cog handles."""

    def walk(name, spec):
        inner = spec.get("options", ())
        if subcommands := [option for option in inner if option["type"] <= 2]:
            return {found for option in subcommands for found in walk(f"{name} {option['name']}", option)}
        return {name, *(f"{name} {option['name']}" for option in inner if option.get("autocomplete"))}

    found = {name for command, spec in discord.commands.items() for name in walk(f"/{command}", spec)}
    for cog in COGS:
        handlers = vars(getattr(import_module(f"cogs.{cog}"), cog.capitalize())).values()
        found |= {handler.action for handler in handlers if hasattr(handler, "action")}
    return found


def _keys(dictionaries):
    return list(dict.fromkeys(key for dictionary in dictionaries for key in dictionary))


def _report(watches, *notes):
    rows = []
    for name in _keys(watch.waits_ms for watch in watches.values()):
        waits = [watch.waits_ms.get(name) for watch in watches.values()]
        calls = max((watch.calls[name] for watch in watches.values()), key=lambda calls: calls.total())
        remarks = [", ".join(f"{count} {route}" for route, count in calls.items())] * (calls.total() > 1)
        if name.startswith(UNDER_50_MS):
            remarks.insert(0, goal("median under 50", all(median(own) < 50 for own in waits if own)))
        elif name.startswith(ONE_CALL):
            remarks.insert(0, goal("1 call", calls.total() == 1))
        cells = (f"{median(own):,.0f} / {max(own):,.0f}" if own else "" for own in waits)
        rows.append((name, *cells, calls.total(), "; ".join(remarks)))
    table("Time to the final answer, median / worst ms", ("", *watches, "calls", "goal; routes"), rows, *notes)

    rows = []
    for name in _keys(watch.others_ms for watch in watches.values()):
        waits = [round(watch.others_ms[name]) for watch in watches.values()]
        rows.append((name, *waits, goal("under 3,000", max(waits) < 3_000)))
    table("Another server's worst wait meanwhile, ms", ("", *watches, "goal"), rows)
