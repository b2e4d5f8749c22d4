"""Tables that come back from a backup, whose cards have since been shown."""

from uuid import UUID

from msgspec.structs import replace

from cards.dealing import commitment
from fairness.models import new_server_seed
from teenpatti.models import Table, TeenPattiConfig
from teenpatti.rules import clock
from teenpatti.rules import table as rules
from teenpatti.saving import LOCKED_TABLES, save
from teenpatti.tasks import lock_seated
from wallet.books import open_books


def start_afresh() -> None:
    for table_id in list(Table.objects.values_list("pk", flat=True)):
        _start_afresh(table_id)


def _start_afresh(table_id: UUID) -> None:
    """Call off any hand, cash everyone out, and commit to another seed. The table stays open."""
    with open_books() as books:
        table = LOCKED_TABLES.fetch([table_id])[table_id]
        table.next_server_seed = new_server_seed()
        books.update(Table, table, "next_server_seed")
        if not table.saved_state:
            return
        accounts = lock_seated(books, [table])
        if table.state.phase is rules.Phase.BETTING:
            save(books, table, rules.call_off(table.state), table.currency.money)
        state, cash_outs = clock.make_ready(table.state, accounts.keys(), books.now)
        for player, chips in cash_outs.items():
            books.cash_out(accounts[player], chips, TeenPattiConfig.game, table.id)
        save(books, table, replace(state, next_seed_hash=commitment(table.next_server_seed)), table.currency.money)
