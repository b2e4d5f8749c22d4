"""How a table's changes reach its sockets. The news has everyone's view, and each socket takes its own from it."""

from collections.abc import Iterator
from uuid import UUID

import msgspec

from core import wire
from core.bulk import among
from core.news import Topic
from teenpatti.models import Table
from teenpatti.showing import Showing


def publish(table: Table, showing: Showing) -> None:
    TABLES.publish(str(table.id), table.version, wire.dumps(showing).decode())


def _moved_on(known: dict[str, int]) -> Iterator[tuple[str, int, Showing]]:
    versions = among(Table.objects.all(), "pk", map(UUID, known)).values_list("pk", "version")
    moved = [pk for pk, version in versions if version > known[str(pk)]]
    for table in among(Table.objects.select_related("currency"), "pk", moved):
        yield str(table.pk), table.version, Showing.of(table.state, table.currency.money.text)


TABLES = Topic("teenpatti table", _moved_on, msgspec.json.Decoder(Showing).decode)
