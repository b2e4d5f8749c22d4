"""Lists that have no end. They are read newest first from where the last page stopped, and are never counted."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from types import SimpleNamespace
from typing import Any, ClassVar

from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from unfold.views import ChangeList

from partners.adminkit.scoping import ScopedAdmin

CURSOR = "before"
PAGE_SIZE = 50


def newest(lanes: Iterable[QuerySet[Any]], count: int, order: Sequence[str] = ("pk",)) -> Iterator[Any]:
    """The ids of the newest rows of several queries. An index gives each query in order, as it cannot their union."""
    heads = [lane.order_by(*(f"-{name}" for name in order)).values_list(*order)[:count] for lane in lanes]
    return islice((key[-1] for key, _ in groupby(heapq.merge(*heads, reverse=True))), count)


def past(order: Sequence[str], key: Sequence[Any], direction: str) -> Q:
    """The rows that come after `key`, going up ("gt") or down ("lt"), in a form that an index can begin from."""
    beyond = Q(**{f"{order[0]}__{direction}": key[0]})
    if len(order) == 1:
        return beyond
    return Q(**{f"{order[0]}__{direction}e": key[0]}) & (beyond | past(order[1:], key[1:], direction))


class EndlessList(ChangeList):
    def get_filters_params(self, params: Any = None) -> Any:
        return {name: values for name, values in super().get_filters_params(params).items() if name != CURSOR}

    def get_results(self, request: HttpRequest) -> None:
        admin: Any = self.model_admin
        lanes, order = admin.lanes(request, self.queryset, self.query.strip()), admin.order_of(request)
        if cursor := self.params.pop(CURSOR, None):
            del self.filter_params[CURSOR]  # so that a new filter or search begins at the top
            try:
                key = self.root_queryset.values_list(*order).get(pk=cursor)
            except (ObjectDoesNotExist, ValidationError, ValueError):
                raise IncorrectLookupParameters from None
            lanes = [lane.filter(past(order, key, "lt")) for lane in lanes]
        ids = list(newest(lanes, PAGE_SIZE + 1, order))
        rows = self.apply_select_related(self.root_queryset).in_bulk(ids[:PAGE_SIZE])
        self.result_list = [rows[pk] for pk in ids if pk in rows]
        self.result_count = self.full_result_count = len(rows)
        self.can_show_all = self.multi_page = self.show_full_result_count = self.show_admin_actions = False
        self.paginator = SimpleNamespace(
            template_name="partners/older.html",
            newest=cursor and self.get_query_string(),
            older=ids[PAGE_SIZE:] and self.get_query_string({CURSOR: ids[PAGE_SIZE - 1]}),
        )


class EndlessAdmin(ScopedAdmin):
    order: ClassVar[tuple[str, ...]] = ("pk",)
    sortable_by = ()

    def lanes(self, request: HttpRequest, rows: QuerySet[Any], quoted: str) -> list[QuerySet[Any]]:
        """Queries that hold the list between them. `rows` has had the filters, and `quoted` is the search."""
        if not quoted:
            return [rows]
        return [rows & found for found in (*self.known_as(request, quoted), *self.named_like(request, quoted))]

    def order_of(self, request: HttpRequest) -> Sequence[str]:
        return self.order

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> Any:
        return EndlessList

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return queryset, False
