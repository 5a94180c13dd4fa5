"""`blackjack restore`: put a backup in the place of the SQLite database."""

import asyncio
from argparse import Namespace

from bot.game.refusal import Refusal
from bot.settings import load_settings
from data.restore import restore
from data.urls import sqlite_path


def run(args: Namespace) -> int:
    path = sqlite_path(load_settings().database_url)
    if path is None:
        raise Refusal("This command is for SQLite. Restore PostgreSQL with pg_restore: see docs/hosting.md.")
    kept = asyncio.run(restore(args.file, path))
    print(f"Restored {path} from {args.file}")
    if kept:
        print(f"The database that it replaced is kept as {kept}")
    return 0
