"""What happens at tables when time passes: missed turns, bots' moves and the next hand."""

import logging
from datetime import timedelta
from random import SystemRandom
from uuid import UUID

from celery import shared_task
from django.utils import timezone
from uuid_utils.compat import uuid7

from cards.dealing import commitment
from core import bulk
from core.batcher import MAX_BATCH, commit
from core.refusals import Code
from fairness.models import SeedPair, new_server_seed
from teenpatti.models import Table, TeenPattiConfig
from teenpatti.rules import clock
from teenpatti.rules import table as rules
from teenpatti.saving import LOCKED_TABLES, save, under
from teenpatti.tables import PRIVATE_TABLE_LIFE
from wallet.accounts import Account
from wallet.books import Books

LUCK = SystemRandom()
CHUNK = 1000

logger = logging.getLogger(__name__)


def run_clocks() -> None:
    due = Table.objects.filter(wake_at__lte=timezone.now()).order_by("wake_at").values_list("pk", flat=True)
    if table_ids := list(due[:MAX_BATCH]):
        for table_id, refusal in zip(table_ids, commit(_wake_all, table_ids), strict=True):
            if refusal and refusal.code is Code.INTERNAL_ERROR:
                logger.error("Table %s could not move on, and will be tried again in a minute", table_id)
                Table.objects.filter(pk=table_id).update(wake_at=timezone.now() + timedelta(minutes=1))


@shared_task
def forget_unused_tables() -> None:
    """A private table where anyone ever sat stays, for the ledger names it."""
    unused = Table.objects.filter(private=True, version=0, active_at__lt=timezone.now() - PRIVATE_TABLE_LIFE)
    unused.filter(pk__in=unused.values("pk")[:CHUNK]).delete()


def _wake_all(table_ids: list[UUID]) -> list[None]:
    books = Books()
    # Another process may have got there first, so what is due is asked again under the lock.
    tables = [
        table for table in LOCKED_TABLES.fetch(table_ids).values() if table.wake_at and table.wake_at <= books.now
    ]
    accounts = lock_seated(books, tables)
    for table in tables:
        wake(books, table, accounts)
    books.flush()
    return [None] * len(table_ids)


def lock_seated(books: Books, tables: list[Table]) -> dict[int, Account]:
    return books.lock({seat.player for table in tables for seat in table.state.people.values()})


def wake(books: Books, table: Table, accounts: dict[int, Account]) -> None:
    seated = [accounts[seat.player] for seat in table.state.people.values()]
    if seated:
        config = seated[0].config(TeenPattiConfig)
    else:
        config = TeenPattiConfig.current(table.partner_id, table.currency_id, table.partner.config_stamp)
    state = under(config, table)
    if state.phase is rules.Phase.BETTING:
        state, cash_outs = clock.force_turn(state, books.now, LUCK)
    else:
        closed = config.objection_to(table) is not None
        barred = [account.player_id for account in seated if closed or account.must_leave_tables(books.now)]
        state, cash_outs = clock.make_ready(state, barred, books.now)
        if state.is_ready:
            state = _deal(books, table, state)
    for player, chips in cash_outs.items():
        books.cash_out(accounts[player], chips, config.game, table.id)
    save(books, table, state, config.currency.money)


def _deal(books: Books, table: Table, state: rules.Table) -> rules.Table:
    server_seed, table.next_server_seed = table.next_server_seed, new_server_seed()
    state = rules.deal(state, uuid7(), server_seed, commitment(table.next_server_seed))
    assert state.deal is not None
    pair = SeedPair.of(server_seed, state.deal.client_seed)
    bulk.write([bulk.inserting(SeedPair, [pair], set_ids=True)])
    table.seed_pair = pair
    books.update(Table, table, "next_server_seed", "seed_pair_id")
    return state
