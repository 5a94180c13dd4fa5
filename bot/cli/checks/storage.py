"""The database, its disk and its backups. Nothing here takes the bot's lock or writes."""

import glob
import os
import time
from collections.abc import AsyncIterator
from pathlib import Path

from bot.cli.checks.finding import Finding, mend, note, ok
from bot.config import Config
from bot.hosts import check_disk
from bot.words.refusal import Refusal
from bot.words.typed.durations import HOUR_S
from data.drivers import sqlite
from data.drivers.connect import require_asyncpg
from data.drivers.database import StorageError, Unusable
from data.drivers.urls import describe, sqlite_path
from data.maintenance.backup import MEGABYTE, backup_path, free_bytes, play_bytes
from data.migrations.upgrade import REVISIONS

OLDEST_BACKUP_S = 48 * HOUR_S


async def check_storage(config: Config) -> AsyncIterator[Finding]:
    yield await _database(config)
    path = sqlite_path(config.database_url)
    if path is None:
        yield note("PostgreSQL's free space and backups cannot be seen from here. Back it up with pg_dump.")
        return
    yield _disk(path)
    if path.exists():
        yield _last_backup(path, config.backups_kept)


async def _database(config: Config) -> Finding:
    place = describe(config.database_url)
    try:
        check_disk(config)
        revision = await _revision(config.database_url)
    except (Refusal, Unusable, StorageError) as error:
        return mend(str(error))
    if revision is None:
        return note(
            f"There is no database at {place}, so the bot will make an empty one. "
            "If you expected one, check DATABASE_URL and the working folder."
        )
    if revision != REVISIONS[-1]:
        return note(f"The database {place} is from an older release. The next start upgrades it.")
    return ok(f"The database {place} opens, and is up to date.")


async def _revision(url: str) -> str | None:
    if path := sqlite_path(url):
        return await sqlite.inspect(path)
    require_asyncpg()
    from data.drivers.postgres_link import Link

    link = Link(url)
    try:
        await link.connect()
        return await link.revision()
    finally:
        link.drop()


def _disk(path: Path) -> Finding:
    folder = next(parent for parent in path.parents if parent.exists())
    for place in (folder, path):
        if place.exists() and not os.access(place, os.W_OK):
            return mend(f"This user cannot write to {place}. Change its owner, or run as the bot's user.")
    size = path.stat().st_size if path.exists() else 0
    needed = size + play_bytes(size)  # a backup is as large as the database
    free = free_bytes(folder)
    if free < needed:
        return mend(
            f"{folder} has {free // MEGABYTE:,} MB free, and needs {needed // MEGABYTE:,} MB for a backup and play. "
            "Free some space, or lower BACKUPS_KEPT."
        )
    return ok(f"{folder} has {free // MEGABYTE:,} MB free.")


def _last_backup(path: Path, kept: int) -> Finding:
    folder = backup_path(path, "").parent
    times = [file.stat().st_mtime for file in folder.glob(f"{glob.escape(path.stem)}-*.db*") if _is_whole(file)]
    age_s = time.time() - max(times, default=0)
    if age_s < OLDEST_BACKUP_S:
        return ok(f"The last backup in {folder} is {max(age_s, 0) / HOUR_S:.1f} hours old.")
    if not kept:
        return note("Daily backups are off, as BACKUPS_KEPT is 0. `blackjack backup` takes one.")
    return mend(
        f"{folder} has no backup from the last {OLDEST_BACKUP_S // HOUR_S} hours. Run `blackjack backup`. "
        "A running bot takes one a day, and logs why if it cannot."
    )


def _is_whole(backup: Path) -> bool:
    return ".partial" not in backup.name
