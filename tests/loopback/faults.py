"""Discord misbehaving on request."""

import asyncio
import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from .errors import Error
from .rest import ROUTES


@dataclass(eq=False)
class Fault:
    """Waits for `delay_s` and `hold`, then answers `error`, resets the connection, or carries on."""

    route: str  # a name in rest.ROUTES, or "*"
    error: Error | None = None
    reset: bool = False
    delay_s: float = 0
    hold: asyncio.Event | None = None  # a delay that the test ends, to order a race without a clock
    after: bool = False  # strike once the call has taken effect
    retry_after_s: float = 0.05  # for a 429
    is_global: bool = False  # for a 429
    rate: float | None = None  # the share of matching calls
    times: float | None = None  # by default once, or without end if there is a rate
    where: Callable | None = None  # takes the Call
    hits: int = 0


class Faults:
    def __init__(self, seed):
        self._random = random.Random(seed)
        self._faults = []

    def add(self, route, error=None, **how):
        if route != "*" and route not in ROUTES:
            raise ValueError(f"no route {route!r}; there are {', '.join(ROUTES)}")
        fault = Fault(route, error, **how)
        if fault.times is None:
            fault.times = 1 if fault.rate is None else math.inf
        self._faults.append(fault)
        return fault

    def clear(self):
        self._faults.clear()

    def pick(self, call):
        for fault in self._faults:
            if (
                fault.route in ("*", call.route)
                and fault.hits < fault.times
                and (fault.where is None or fault.where(call))
                and (fault.rate is None or self._random.random() < fault.rate)
            ):
                fault.hits += 1
                return fault
        return None
