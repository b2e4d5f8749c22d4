"""Closing a table for good, which staff do."""

from uuid import UUID

from msgspec.structs import replace

from teenpatti.models import Table
from teenpatti.rules import table as rules
from teenpatti.saving import LOCKED_TABLES, save
from teenpatti.tasks import lock_seated, wake
from wallet.books import open_books


def close(table_id: UUID) -> None:
    """Call off any hand in play, and cash everyone out."""
    with open_books() as books:
        table = LOCKED_TABLES.fetch([table_id])[table_id]
        accounts = lock_seated(books, [table])
        table.closed, table.state = True, replace(table.state, closed=True)
        books.update(Table, table, "closed")
        if table.state.phase is rules.Phase.BETTING:
            save(books, table, rules.call_off(table.state), table.currency.money)
        wake(books, table, accounts)
