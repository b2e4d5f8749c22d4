"""How a table's changes reach its sockets. The news is the whole state: each socket makes its own view of it."""

from collections.abc import Iterator
from uuid import UUID

from core.news import Topic
from teenpatti.models import Table
from teenpatti.rules import table as rules


def _moved_on(known: dict[str, int]) -> Iterator[tuple[str, int, rules.Table]]:
    versions = Table.objects.filter(pk__in=map(UUID, known)).values_list("pk", "version")
    for table in Table.objects.filter(pk__in=[pk for pk, version in versions if version > known[str(pk)]]):
        yield str(table.pk), table.version, table.state


TABLES = Topic("teenpatti table", rules.Table, _moved_on)
