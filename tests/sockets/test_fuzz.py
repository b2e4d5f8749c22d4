"""Whatever is sent, the casino answers it, and a refused message moves no money."""

import itertools
import json
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat.consumers import ACTIONS as BACCARAT
from core.amounts import MAX_AMOUNT, as_typed, read_units
from teenpatti.consumers import ACTIONS as TEEN_PATTI
from tests.support.backstage import wallet_of
from wallet.models import Entry, Wallet

NUMERALS = st.text("0123456789.,eE+-_ \u0661\uff11", max_size=12)
SCALARS = (
    st.none() | st.booleans() | st.integers() | st.floats() | NUMERALS | st.text(st.characters(codec=None), max_size=8)
)
ANYTHING = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=4), inner), max_leaves=4
)
IDS = (f"event-{number}" for number in itertools.count())


def messages(actions):
    """Mostly right, so that they get far, with anything at all in any one place."""

    def action(name):
        fields = dict.fromkeys(
            actions[name][0]().fields, st.integers(0, 12) | st.sampled_from(["0.1", "0.2"]) | SCALARS
        )
        fixed = {"eventType": "RoundAction", "gameId": "og-baccarat", "action": name}
        return st.fixed_dictionaries({}, optional=fields).map(lambda data: fixed | {"data": data})

    envelope = st.sampled_from(["eventType", "eventId", "action", "gameId", "roundId", "data", "other"])
    sound = st.sampled_from(list(actions)).flatmap(action)
    return sound | st.builds(lambda message, name, value: message | {name: value}, sound, envelope, ANYTHING)


@pytest.mark.parametrize("game", ["baccarat", "teenpatti"])
def test_a_socket_survives_anything_and_a_refusal_moves_nothing(player, game):
    socket = player.baccarat() if game == "baccarat" else player.watch(player.open_table())
    mine, outcomes = wallet_of(player).pk, set()

    def books():
        return Wallet.objects.values_list("balance", "nonce").get(pk=mine), Entry.objects.filter(player=mine).count()

    @settings(max_examples=400)
    @given(messages(BACCARAT if game == "baccarat" else TEEN_PATTI) | st.text(max_size=20) | st.binary(max_size=20))
    def send(message):
        before = books()
        socket.connection.send(json.dumps({"eventId": next(IDS)} | message) if isinstance(message, dict) else message)
        while "eventId" not in (reply := socket.receive()):
            pass
        outcomes.add(code := reply.get("code"))
        assert code != "INTERNAL_ERROR"
        assert code is None or books() == before

    send()
    assert None in outcomes and len(outcomes) >= 6


@settings(max_examples=2000)
@given(SCALARS | st.decimals() | NUMERALS.map(as_typed) | st.from_regex(r"\A\d{1,18}\.\d{0,9}\Z"), st.integers(0, 8))
def test_an_amount_is_read_exactly_or_refused(value, decimals):
    try:
        units = read_units(value, decimals)
    except ValueError:
        return
    assert type(units) is int and 0 <= units <= MAX_AMOUNT and not isinstance(value, bool | float)
    assert units == Fraction(Decimal(value)) * 10**decimals
