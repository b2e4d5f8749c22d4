"""Credits and rollbacks that are owed. Each is sent until its wallet takes it, by whichever process gets to it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from datetime import timedelta
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from core.batcher import Batcher
from core.bulk import Lookup
from core.threads import WRITER, run_on
from core.transactions import committing, log
from core.unit_of_work import UnitOfWork
from partners.models import Partner
from wallet.models import CALL_LEASE, Debit
from wallet.seamless.calls import Payer
from wallet.seamless.lines import hang_up

CLAIMED_AT_ONCE = 16
LONGEST_WAIT_SECONDS = 60
LOCKED_DEBITS = Lookup.of(Debit, lock=True)

Result = TypeVar("Result")
logger = logging.getLogger(__name__)

_chores: Batcher[Callable[[], Any]] = Batcher(lambda chores: [chore() for chore in chores])
_running: set[asyncio.Task[None]] = set()
_draining: dict[int, asyncio.Task[None]] = {}  # by partner


async def commit(chore: Callable[[], Result]) -> Result:
    """A small write, in one transaction with any others that are waiting."""
    result: Result = await _chores.submit(chore)
    return result


def in_background(work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
    """If it fails, its rows fall due again."""

    async def run() -> None:
        try:
            await work
        except Exception as error:
            log(error)

    _running.add(task := asyncio.create_task(run()))
    task.add_done_callback(_running.discard)
    return task


async def finish() -> None:
    """Before the process ends, give the calls that are out a moment. Any that are left fall due again."""
    if _running:
        await asyncio.wait(_running, timeout=1)
    for task in _running:
        task.cancel()
    await hang_up()


async def deliver(payer: Payer, debit: Debit) -> None:
    answer = await payer.close(debit)
    if answer.balance is not None:
        in_background(_close(debit))
        return
    if not debit.tries:
        logger.warning(
            "Partner %s did not take the %s of %s. %s", debit.partner_id, debit.closing, debit, answer.problem
        )
    due_at = timezone.now() + timedelta(seconds=min(2 ** min(debit.tries, 10), LONGEST_WAIT_SECONDS))
    owed = Debit.objects.filter(pk=debit.pk, state=Debit.State.OWED)
    await commit(lambda: owed.update(tries=F("tries") + 1, due_at=due_at, last_answer=answer.problem))


async def _close(debit: Debit) -> None:
    await _closings.submit(debit.pk)


def _close_all(ids: list[UUID]) -> list[None]:
    work = UnitOfWork()
    for debit in LOCKED_DEBITS.fetch(ids).values():
        if debit.state == Debit.State.OWED:
            debit.state, debit.due_at = Debit.State.CLOSED, None
            work.update(Debit, debit, "state", "due_at")
    work.flush()
    return [None] * len(ids)


_closings = Batcher(_close_all)


def hurry(debits: QuerySet[Debit]) -> int:
    """Make these due now. One that is locked is being seen to already, and to wait for it could deadlock."""
    with committing():
        free = debits.select_for_update(skip_locked=True, no_key=True).values("pk")
        return Debit.objects.filter(pk__in=free).update(due_at=timezone.now())


def give_up(debits: QuerySet[Debit], why: str) -> int:
    """Of these, those that have not been played never will be."""
    unplayed = debits.filter(state=Debit.State.SENT)
    rollback = {"closing": Debit.Closing.ROLLBACK, "closing_amount": F("amount"), "last_answer": why}
    return unplayed.update(state=Debit.State.OWED, due_at=timezone.now() + CALL_LEASE, **rollback)


def partners_owed() -> list[int]:
    due = Debit.objects.filter(partner=OuterRef("pk"), due_at__lte=timezone.now())
    return list(Partner.objects.exclude(wallet_url="").filter(Exists(due)).values_list("pk", flat=True))


async def send_what_is_due() -> None:
    """Each partner has a task of its own, so that one that hangs delays no other."""
    for partner_id in await run_on(WRITER, partners_owed):
        if partner_id not in _draining or _draining[partner_id].done():
            _draining[partner_id] = in_background(_drain(partner_id))


async def _drain(partner_id: int) -> None:
    while debits := await commit(lambda: _claim(partner_id)):
        await asyncio.gather(
            *(deliver(Payer(d.partner, d.player.external_id, d.player.currency_id), d) for d in debits)
        )


def _claim(partner_id: int) -> list[Debit]:
    due = Debit.objects.filter(partner=partner_id, due_at__lte=timezone.now()).order_by("due_at")
    ids = list(due.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True)[:CLAIMED_AT_ONCE])
    claimed = Debit.objects.filter(pk__in=ids)
    give_up(claimed, "Its server stopped before the round was played")
    claimed.update(due_at=timezone.now() + CALL_LEASE)
    return list(claimed.select_related("partner", "player"))
