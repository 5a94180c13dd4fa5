"""`blackjack`, with each SQLite commit taking 10 ms more in the database's own thread, as a slow sync would."""

import sqlite3
import sys
import time
from functools import partial

from bot.cli import main


class SlowConnection(sqlite3.Connection):
    def commit(self):
        super().commit()
        time.sleep(0.010)


if __name__ == "__main__":
    sqlite3.connect = partial(sqlite3.connect, factory=SlowConnection)
    sys.exit(main())
