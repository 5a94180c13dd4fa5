"""How much the tests do. These are the quick sizes; the soak sets its own."""

from typing import NamedTuple


class Sizes(NamedTuple):
    seed: int = 1
    kills: int = 2
    bouts: int = 1  # in each of which every table finishes a round, amid random faults
    queue_limit: int = 60
    slow_s: float = 0  # the least that a slow call to Discord takes
    rounds: int = 0  # of the soak's memory test
