import pytest

from core.rates import RateLimit
from core.refusals import Refusal


def admitted(limit, caller):
    for count in range(1000):
        try:
            limit.admit(caller)
        except Refusal:
            return count
    pytest.fail("never refused")


def test_a_burst_of_twice_the_rate_passes_and_then_the_rate():
    now = [12345.678]
    limit = RateLimit(50, 100, "Too fast.", lambda: now[0])

    assert admitted(limit, "a") == 100
    assert admitted(limit, "b") == 100
    now[0] += 1
    assert admitted(limit, "a") == 50
    now[0] += 3600
    assert admitted(limit, "a") == 100
