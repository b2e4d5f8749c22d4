"""The ledger as a partner follows it.

PostgreSQL hands out ids in one order and commits them in another, so a reader who followed ids would pass over
entries that were still to commit. The feed numbers entries when it first sees them, which is after their commit.
"""

from typing import Any

from django.db.models import Max, Value
from django.db.models.functions import NullIf

from core import bulk
from core.transactions import committing
from partners.models import Partner
from wallet.models import Entry

PAGE_SIZE = 500
COLUMNS: dict[str, Any] = {
    "id": "position",
    "time": "time",
    "player": "player__external_id",
    "currency": "player__currency",
    "kind": "kind",
    "amount": "amount",
    "balance": "balance",
    "game": NullIf("game", Value("")),
    "round_id": "round",
    "transfer_id": "transfer__external_id",
    "table_id": "table_id",
}


def entries_after(partner: Partner, position: int) -> list[dict[str, Any]]:
    ledger = Entry.objects.filter(partner=partner)
    if ledger.filter(position=0).exists():
        _number_a_page(partner)
    page = ledger.filter(position__gt=position).order_by("position")
    return [dict(zip(COLUMNS, row, strict=True)) for row in page.values_list(*COLUMNS.values())[:PAGE_SIZE]]


@committing()
def _number_a_page(partner: Partner) -> None:
    Partner.objects.select_for_update(no_key=True).get(pk=partner.pk)
    ledger = Entry.objects.filter(partner=partner)
    last = ledger.aggregate(last=Max("position"))["last"]
    fresh = ledger.filter(position=0).order_by("id").values_list("id", flat=True)[:PAGE_SIZE]
    numbered = [Entry(id=pk, position=place) for place, pk in enumerate(fresh, last + 1)]
    bulk.write([bulk.updating(Entry, ("position",), numbered)])
