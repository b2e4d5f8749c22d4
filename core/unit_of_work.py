"""The rows that one transaction has read and means to write, so that it does both in bulk."""

import functools
from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any, TypeAlias, TypeVar

from django.db.models import Model

from core import bulk
from core.bulk import Lookup

Row = TypeVar("Row")
Need: TypeAlias = tuple[Lookup[Any], Hashable]


class UnitOfWork:
    """A row is read once, so each request sees what the requests before it did to that row."""

    def __init__(self) -> None:
        self.writes = 0
        self._found: dict[Lookup[Any], dict[Hashable, Any]] = defaultdict(dict)
        self._new: dict[type[Model], list[Model]] = defaultdict(list)
        self._wanting_ids: set[type[Model]] = set()
        self._changed: dict[type[Model], dict[int, object]] = defaultdict(dict)
        self._changed_fields: dict[type[Model], set[str]] = defaultdict(set)

    def prefetch(self, needs: Iterable[Need]) -> None:
        wanted: dict[Lookup[Any], set[Hashable]] = defaultdict(set)
        for lookup, key in needs:
            if key not in self._found[lookup]:
                wanted[lookup].add(key)
        for lookup, keys in wanted.items():
            self._found[lookup] |= dict.fromkeys(keys) | lookup.fetch(keys)

    def get(self, lookup: Lookup[Row], key: Hashable) -> Row | None:
        found: dict[Hashable, Row | None] = self._found[lookup]
        if key not in found:
            self.prefetch([(lookup, key)])
        return found[key]

    def insert(self, row: Model, *, found_by: Need | None = None, set_id: bool = False) -> None:
        """With `found_by`, `get` finds the row from now on. With `set_id`, it has its id after `flush`."""
        self.writes += 1
        self._new[type(row)].append(row)
        if found_by:
            self._found[found_by[0]][found_by[1]] = row
        if set_id:
            self._wanting_ids.add(type(row))

    def update(self, model: type[Model], row: object, *fields: str) -> None:
        """A field that is named for one row of a model is written for all that are updated."""
        self.writes += 1
        self._changed[model][id(row)] = row
        self._changed_fields[model].update(fields)

    def flush(self) -> None:
        # Parents first: SQLite searches a table of children whenever a parent that they wait for arrives.
        inserts = [
            bulk.inserting(model, self._new[model], set_ids=model in self._wanting_ids)
            for model in sorted(self._new, key=_depth)
        ]
        updates = [
            bulk.updating(model, tuple(sorted(self._changed_fields[model])), rows.values())
            for model, rows in self._changed.items()
        ]
        if inserts or updates:
            bulk.write(inserts + updates)


@functools.cache
def _depth(model: type[Model]) -> int:
    parents = {field.related_model for field in model._meta.concrete_fields} - {None, model}
    return 1 + max(map(_depth, parents), default=0)
