"""A rate limit that is cheap enough for the path of a bet."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

from core.refusals import Code, Refusal


class RateLimit:
    """A token bucket for each caller, kept as the moment at which it will be full again."""

    def __init__(
        self, per_second: float, burst: int, message: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._per_second, self._burst, self._message, self._clock = per_second, burst, message, clock
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()
        self._lock = threading.Lock()

    def admit(self, caller: Hashable) -> None:
        now = self._clock() * self._per_second  # counted in requests, so that each adds exactly 1
        with self._lock:
            full_at = max(self._full_at.get(caller, now), now) + 1
            if full_at - now > self._burst + 1e-3:
                raise Refusal(Code.RATE_LIMITED, self._message)
            self._full_at[caller] = full_at
            self._full_at.move_to_end(caller)
            while next(iter(self._full_at.values())) < now:
                self._full_at.popitem(last=False)
