"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

# A STRICT table takes no other name for its 64-bit integer.
INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _numbers(names: str, default: str | None = None) -> list[sa.Column[Any]]:
    return [sa.Column(name, INTEGER, nullable=False, server_default=default) for name in names.split()]


def _bytes(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.LargeBinary, nullable=False)


def _text(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Text, nullable=False, server_default="")


def _table(name: str, key: str, *rest: sa.schema.SchemaItem) -> None:
    primary = sa.PrimaryKeyConstraint(*key.split())
    op.create_table(name, *_numbers(key), *rest, primary, sqlite_strict=True, sqlite_with_rowid=False)


def _index(name: str, table: str, columns: str, where: str, unique: bool = False) -> None:
    only = sa.text(where)
    op.create_index(name, table, columns.split(), unique=unique, sqlite_where=only, postgresql_where=only)


def upgrade() -> None:
    _table(
        "guilds",
        "guild id",
        _bytes("salt"),
        _bytes("settings"),
        *_numbers("season paused_until import_id removed_at erasing"),
    )
    _table(
        "members",
        "guild user_id",
        *_numbers("id"),
        *_numbers(
            "absent balance held rounds wins net best week week_rounds week_wins week_net week_best "
            "month month_rounds month_wins month_net month_best pushes blackjacks wagered "
            "streak best_streak worst_streak last_bet daily_day daily_streak topped_up_at gave_at banned",
            default="0",
        ),
        _text("name"),
        sa.CheckConstraint("balance >= 0 AND held >= 0", name="nobody_owes"),
    )
    # The condition is always true. It keeps the planner from using this index where a query does not ask
    # for it: with stale statistics, PostgreSQL would search a whole guild through it for one user.
    _index("members_by_id", "members", "guild id", "id > 1", unique=True)
    if op.get_context().dialect.name == "postgresql":
        # With room beside each row for its next version, an update leaves the indexes alone.
        # More room than this would slow the leaderboards, which scan the table.
        op.execute("ALTER TABLE members SET (fillfactor = 85)")

    _table("tables", "guild id", *_numbers("shared"), sa.Column("deadline_ms", INTEGER), _bytes("state"))
    _index("tables_by_deadline", "tables", "deadline_ms", "deadline_ms IS NOT NULL")
    _index("tables_shared", "tables", "shared guild id", "shared = 1")

    _table(
        "ledger",
        "guild id",
        *_numbers("at kind source target amount actor"),
        sa.CheckConstraint("amount > 0", name="chips_move"),
    )
    _index("ledger_by_source", "ledger", "guild source id", "source > 1")
    _index("ledger_by_target", "ledger", "guild target id", "target > 1")
    _index("ledger_without_play", "ledger", "guild id kind", "kind >= 10")
    _table("reasons", "guild entry", *_numbers("member"), _text("reason"))
    op.create_index("reasons_by_member", "reasons", ["guild", "member"])

    _table("history", "guild member round", *_numbers("at place chips"), _bytes("record"))
    _table("standings", "guild season user_id", *_numbers("balance held rounds wins net best"), _text("name"))
    _table("staged", "guild user_id", *_numbers("chips"), *_numbers("erased", default="0"))

    # Each process's last commit on PostgreSQL, to look up when the answer to one is lost.
    _table("commits", "writer", *_numbers("number at"))
