"""Databases on the server that TEST_POSTGRES_URL names."""

import os
from contextlib import asynccontextmanager
from urllib.parse import urlsplit
from uuid import uuid4

SERVER = os.environ.get("TEST_POSTGRES_URL")
# ALTER SYSTEM cannot override the command line, which is where .ci/postgres turns it off.
HOW = "POSTGRES_FSYNC=on source .ci/postgres"


async def value(url, sql):
    import asyncpg

    connection = await asyncpg.connect(url)
    try:
        return await connection.fetchval(sql)
    finally:
        await connection.close()


async def usable():
    """Whether there is a server whose commits are durable, and a line about it."""
    if not SERVER:
        return False, f"PostgreSQL was skipped. To include it, first run: {HOW}"
    if "off" in [await value(SERVER, f"SHOW {name}") for name in ("fsync", "synchronous_commit")]:
        return False, f"PostgreSQL was skipped, as its commits are not durable. In a new shell, first run: {HOW}"
    return True, f"PostgreSQL {await value(SERVER, 'SHOW server_version')}, with fsync and synchronous_commit on."


@asynccontextmanager
async def database():
    name = f"bench_{uuid4().hex}"
    await value(SERVER, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(SERVER)._replace(path=f"/{name}").geturl()
    finally:
        await value(SERVER, f"DROP DATABASE {name} WITH (FORCE)")
