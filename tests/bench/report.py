"""Plain tables, and the machine that they were measured on."""

import os
import platform
import re
import sqlite3
from importlib.metadata import version
from pathlib import Path

import psutil


def table(title, header, rows, *notes):
    cells = [[_cell(value) for value in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    print(f"\n## {title}\n")
    for row in cells:
        padded = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
        print("  ".join([row[0].ljust(widths[0]), *padded[1:-1], row[-1]]).rstrip())
    print("", *notes, sep="\n", flush=True)


def _cell(value):
    if isinstance(value, float):
        return f"{value:,.2f}"
    return f"{value:,}" if isinstance(value, int) else value


def goal(text, met):
    return f"{text}: {'met' if met else 'MISSED'}"


def machine():
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    memory = psutil.virtual_memory().total / 2**30
    print(f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB")
    print(f"{platform.platform()}; load average {psutil.getloadavg()[0]:.1f} at the start")
    libraries = ", ".join(f"{name} {version(name)}" for name in ("blackjack-bot", "discord.py", "aiosqlite"))
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {libraries}", flush=True)
