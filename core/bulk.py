"""Reads and writes of many rows, as SQL that is built once from the models.

The ORM builds its SQL anew for every query and prepares each value in Python, which costs several times
as much as the bet itself. Here the rows of a batch travel as one JSON text that the database takes apart.
"""

import functools
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from operator import attrgetter, itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
import psycopg
from django.db import connection, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.expressions import RawSQL

Row = TypeVar("Row")
M = TypeVar("M", bound=models.Model)

POSTGRES = connection.vendor == "postgresql"
_ROWS = "jsonb_array_elements(%s::jsonb) AS r" if POSTGRES else "json_each(?) AS r"
_encode = msgspec.json.Encoder(uuid_format="hex").encode
_quote = connection.ops.quote_name


def among(rows: models.QuerySet[M], key: str, values: Iterable[object]) -> models.QuerySet[M]:
    """As `key__in`, for long lists. That makes a statement for each length, and SQLite's driver keeps them all."""
    field = rows.values(key).query.select[0].output_field
    listed = f"SELECT unnest({_array(field)})" if POSTGRES else "SELECT value FROM json_each(%s)"
    return rows.filter(**{f"{key}__in": RawSQL(listed, [_json(list(values))])})


class Lookup(Generic[Row]):
    """Finds rows by a unique key. With `lock`, it locks them first, in the order of their primary keys."""

    def __init__(
        self,
        model: type[models.Model],
        key: str,
        columns: Sequence[str],
        build: Callable[..., Row],
        *,
        lock: bool = False,
    ) -> None:
        self._model, self._key, self._columns, self._build, self._lock = model, key, columns, build, lock

    @staticmethod
    def of(model: type[M], key: str = "pk", *, lock: bool = False) -> "Lookup[M]":
        """A lookup of whole instances."""
        names = [field.attname for field in model._meta.concrete_fields]
        return Lookup(model, key, names, lambda *row: model(**dict(zip(names, row, strict=True))), lock=lock)

    def fetch(self, keys: Collection[Any]) -> dict[Any, Row]:
        locking, reading, conversions = self._statements
        parameters, database = [_json(list(keys))], connections["default"]
        if locking:  # A statement of its own: one that had waited for a lock would join stale rows to it.
            _run(database, locking, parameters)
        found = _run(database, reading, parameters)
        rows = list(map(list, found)) if POSTGRES else msgspec.json.decode(found[0][0])
        for place, convert, column in conversions:
            for row in rows:
                if row[place] is not None:
                    row[place] = convert(row[place], column, database)
        return {key: self._build(*values) for key, *values in rows}

    @functools.cached_property
    def _statements(self) -> tuple[str | None, str, list[tuple[int, Callable[..., Any], Any]]]:
        found = among(self._model._base_manager.all(), self._key, ())
        compiler = found.values_list(models.F(self._key), *self._columns).query.get_compiler("default")
        reading, _ = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        locking = None
        if self._lock and POSTGRES:  # On SQLite, a transaction holds the whole database.
            with transaction.atomic():
                locked = found.select_for_update(of=["self"], no_key=True).order_by("pk").only("pk")
                locking, _ = locked.query.sql_with_params()
        steps = [(place, step, column) for place, (its_steps, column) in converters.items() for step in its_steps]
        return locking, reading if POSTGRES else _as_one_text(reading, len(compiler.select)), steps


def _as_one_text(reading: str, width: int) -> str:
    """Python's SQLite driver gives up the interpreter's lock for every cell, and then has to queue for it again."""
    cells = ", ".join(f"c{place}" for place in range(width))
    return f"WITH r({cells}) AS ({reading.replace('%s', '?')}) SELECT json_group_array(json_array({cells})) FROM r"


class Write(NamedTuple):
    sql: str
    parameters: list[str]
    wanting_ids: Sequence[models.Model] = ()


def inserting(model: type[models.Model], rows: Sequence[models.Model], *, set_ids: bool = False) -> Write:
    sql, values = _insert(model)
    cells = _json(list(map(values, map(vars, rows))))
    return Write(sql + " RETURNING id" * set_ids, [cells], rows if set_ids else ())


def updating(model: type[models.Model], fields: tuple[str, ...], rows: Iterable[object]) -> Write:
    """A row is anything with the model's primary key and those fields as attributes."""
    sql, values = _update(model, fields)
    changed = list(map(values, rows))
    return Write(sql, [_json(changed), *([_json([row[0] for row in changed])] if POSTGRES else [])])


def write(writes: Sequence[Write]) -> None:
    """On PostgreSQL they go as one statement, so no two of them may change one row."""
    if POSTGRES and len(writes) > 1:
        *others, last = sorted(writes, key=lambda each: bool(each.wanting_ids))
        if not others[-1].wanting_ids:  # Only the last can give anything back.
            clauses = ", ".join(f"w{number} AS ({each.sql})" for number, each in enumerate(others))
            parameters = [parameter for each in (*others, last) for parameter in each.parameters]
            writes = [Write(f"WITH {clauses} {last.sql}", parameters, last.wanting_ids)]
    database = connections["default"]
    for sql, parameters, wanting_ids in writes:
        # Ids rise in the order of insertion, whatever the order in which they are returned.
        for row, (new_id,) in zip(wanting_ids, sorted(_run(database, sql, parameters)), strict=True):
            row.pk = new_id


def _run(database: BaseDatabaseWrapper, sql: str, parameters: list[str]) -> list[Any]:
    """On the driver's own cursor: Django's rewrites the SQL every time, which also stops it being prepared."""
    database.close_if_health_check_failed()
    database.ensure_connection()
    database.validate_no_broken_transaction()
    with database.wrap_database_errors:
        if not POSTGRES:
            return list(database.connection.execute(sql, parameters))
        cursor, sql = _cursor_for(database.connection, sql)
        cursor.execute(sql, parameters)
        return [] if cursor.rownumber is None else cursor.fetchall()


@functools.lru_cache(maxsize=256)
def _cursor_for(driver: psycopg.Connection[Any], sql: str) -> tuple[psycopg.Cursor[Any], str]:
    """A cursor keeps its adapters for as long as it is given the very same string."""
    return psycopg.Cursor(driver), sql


def _json(rows: list[Any]) -> str:
    return _encode(rows).decode()


@functools.cache
def _insert(model: type[models.Model]) -> tuple[str, "itemgetter[Any]"]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns = ", ".join(_quote(field.column) for field in fields)
    cells = ", ".join(_cell(field, index) for index, field in enumerate(fields))
    sql = f"INSERT INTO {_quote(model._meta.db_table)} ({columns}) SELECT {cells} FROM {_ROWS}"
    return sql, itemgetter(*(field.attname for field in fields))


@functools.cache
def _update(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, "attrgetter[Any]"]:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    key, fields = model._meta.pk, [by_name[name] for name in names]
    changes = ", ".join(f"{_quote(field.column)} = {_cell(field, n)}" for n, field in enumerate(fields, 1))
    column = f"t.{_quote(key.column)}"
    sql = f"UPDATE {_quote(model._meta.db_table)} AS t SET {changes} FROM {_ROWS} WHERE {column} = {_cell(key, 0)}"
    if POSTGRES:  # Its planner cannot see how few rows the JSON holds, and would read the whole table.
        sql += f" AND {column} = ANY({_array(key)})"
    return sql, attrgetter(key.attname, *names)


def _cell(field: "models.Field[Any, Any]", index: int) -> str:
    if POSTGRES:
        return f"(r.value->>{index})::{_type(field)}"
    cell = f"json_extract(r.value, '$[{index}]')"
    # Django stores a time in SQLite as UTC text with a space and no zone.
    return f"rtrim(replace({cell}, 'T', ' '), 'Z')" if isinstance(field, models.DateTimeField) else cell


def _array(field: "models.Field[Any, Any]") -> str:
    """PostgreSQL's, from JSON. The driver would write a list out in Python."""
    return f"ARRAY(SELECT jsonb_array_elements_text(%s::jsonb)::{_type(field)})"


def _type(field: "models.Field[Any, Any]") -> str:
    """Without its length, since a cast would cut text that the column should refuse."""
    return re.sub(r"\(.*\)", "", field.db_type(connection) or "")
