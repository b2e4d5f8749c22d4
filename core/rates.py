"""A rate limit that is cheap enough for the path of a bet."""

import threading
import time
from collections.abc import Callable, Hashable

from core.refusals import Code, Refusal

FEW_CALLERS = 1024


class RateLimit:
    """A token bucket for each caller, kept as the moment at which it will be full again."""

    def __init__(
        self, per_second: float, burst: int, message: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._per_second, self._burst, self._message, self._clock = per_second, burst, message, clock
        self._full_at: dict[Hashable, float] = {}
        self._sweep_at = FEW_CALLERS
        self._lock = threading.Lock()

    def admit(self, caller: Hashable) -> None:
        now = self._clock() * self._per_second  # counted in requests, so that each adds exactly 1
        with self._lock:
            full_at = max(self._full_at.get(caller, now), now) + 1
            if full_at - now > self._burst + 1e-3:
                raise Refusal(Code.RATE_LIMITED, self._message)
            self._full_at[caller] = full_at
            if len(self._full_at) > self._sweep_at:  # A bucket that is full again is as good as none.
                self._full_at = {each: its for each, its in self._full_at.items() if its > now}
                self._sweep_at = max(FEW_CALLERS, 2 * len(self._full_at))
