"""The short form: each kind of fault once."""

from django.db import connection

from tests.soak.run import soak
from tests.support.clients import at_once


def test_no_reply_is_belied_by_any_kind_of_fault(own_env):
    scaled_out = connection.vendor == "postgresql"

    (outcome,) = at_once([lambda: soak(scaled_out=scaled_out, faults=8 if scaled_out else 3, players=8)])

    assert outcome.wrong == []
    assert "Traceback" not in outcome.log
    assert set(outcome.faults.values()) == {1}
    assert min(outcome.rounds, outcome.seamless_rounds, outcome.table_moves) > 0
