"""SQLite through aiosqlite: one connection that writes, and one that only reads."""

import sqlite3
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import aiosqlite
from filelock import AsyncFileLock, Timeout

from data.database import Statement, StorageError, Unavailable, Unusable, Values
from data.migrate import REVISIONS, check_revision, upgrade_script

LOCK_WAIT_S = 15.0
BUSY_WAIT_S = 1.0


@lru_cache(maxsize=256)
def _dialect(sql: str) -> str:
    # SQLite binds $2 by order of appearance, and ?2 by number.
    return sql.replace("$", "?")


def _translated(error: Exception) -> StorageError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    everyone = code in (
        sqlite3.SQLITE_BUSY,
        sqlite3.SQLITE_FULL,
        sqlite3.SQLITE_IOERR,
        sqlite3.SQLITE_READONLY,
    )
    return (Unavailable if everyone else StorageError)(str(error))


async def _query(connection: aiosqlite.Connection, sql: str, args: Values) -> Sequence[Values]:
    try:
        return cast("list[Values]", await connection.execute_fetchall(_dialect(sql), args))
    except sqlite3.Error as error:
        raise _translated(error) from error


def read_only(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


async def inspect(path: Path) -> str | None:
    """The format of a database file, or None if it is new. Refuses a damaged, foreign or newer one."""
    if not path.exists():
        return None
    try:
        async with read_only(path) as connection:
            [(verdict,), *_] = await connection.execute_fetchall("PRAGMA quick_check(1)")
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)
            if not await connection.execute_fetchall("SELECT 1 FROM sqlite_schema"):
                return None
            [(revision,)] = await connection.execute_fetchall("SELECT version_num FROM alembic_version")
    except (sqlite3.Error, ValueError) as error:
        raise Unusable(
            f"{path} is damaged, or is not a blackjack-bot database ({error}). It was not changed. "
            "`blackjack restore FILE` puts a backup in its place."
        ) from error
    check_revision(revision)
    return str(revision)


class SQLite:
    def __init__(
        self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, exits: AsyncExitStack
    ) -> None:
        self._writer = writer
        self._reader = reader
        self._exits = exits

    @classmethod
    async def open(cls, path: Path) -> "SQLite":
        path.parent.mkdir(parents=True, exist_ok=True)
        async with AsyncExitStack() as exits:
            lock = AsyncFileLock(f"{path.resolve()}.lock", timeout=LOCK_WAIT_S, run_in_executor=False)
            try:
                await exits.enter_async_context(lock)
            except Timeout:
                raise Unusable(f"Another bot is using {path}. Stop it first.") from None
            revision = await inspect(path)
            writer = await exits.enter_async_context(aiosqlite.connect(path, timeout=BUSY_WAIT_S))
            await writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
            if revision != REVISIONS[-1]:
                await writer.executescript(upgrade_script("sqlite", revision))
            reader = await exits.enter_async_context(read_only(path))
            return cls(writer, reader, exits.pop_all())

    async def reconnect(self) -> bool:
        return False

    async def fetch(self, sql: str, *args: Any) -> Sequence[Values]:
        return await _query(self._writer, sql, args)

    async def read(self, sql: str, *args: Any) -> Sequence[Values]:
        return await _query(self._reader, sql, args)

    async def commit(self, statements: Sequence[Statement]) -> None:
        try:
            # sqlite3 begins a transaction by itself at the first INSERT, UPDATE or DELETE.
            for sql, rows in statements:
                await self._writer.executemany(_dialect(sql), rows)
            await self._writer.commit()
        except (sqlite3.Error, OverflowError, UnicodeError) as error:
            with suppress(sqlite3.Error):
                await self._writer.rollback()
            raise _translated(error) from error

    async def close(self) -> None:
        await self._exits.aclose()
