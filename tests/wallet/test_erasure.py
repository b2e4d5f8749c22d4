import pytest
from django.utils import timezone

from core.refusals import Refusal
from tests.support.backstage import undone, wallet_of
from tests.support.clients import new_id
from wallet.erasure import erase
from wallet.models import Debit


@pytest.mark.parametrize("state", [Debit.State.SENT, Debit.State.OWED, Debit.State.HELD])
def test_a_call_that_may_yet_be_sent_keeps_its_players_id(operator, player, state):
    account = wallet_of(player).pk
    cause = {"round_id": new_id(), "game": "hilo", "amount": 1, "time": timezone.now()}

    with undone():
        Debit.objects.create(partner_id=operator.id, player_id=account, state=state, **cause)
        with pytest.raises(Refusal, match="still owed a call"):
            erase(account)
