"""Debits that a backup shows as open. Any may have been closed since, in a way that only the partner now knows."""

from collections.abc import Iterator
from contextlib import contextmanager

from wallet.models import Debit
from wallet.seamless.outbox import give_up


@contextmanager
def holding_open_debits() -> Iterator[None]:
    """What is cashed out inside, and what was never played, waits for a person before it is sent.

    A call that was owed already is not held: its id and amount were fixed, so to send it again is only a repeat.
    """
    undecided = list(Debit.objects.filter(state__in=[Debit.State.SENT, Debit.State.AT_TABLE]).values_list("pk"))
    yield
    why = "It was open in a backup that has been restored"
    give_up(Debit.objects.all(), why)
    for (pk,) in undecided:
        if not Debit.objects.filter(pk=pk, state=Debit.State.OWED).update(
            state=Debit.State.HELD, due_at=None, last_answer=why
        ):
            raise RuntimeError(f"Debit {pk} is still at a table: its game's after_restore must cash everyone out")
