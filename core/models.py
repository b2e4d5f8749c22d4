import functools
from collections.abc import Callable
from typing import Any, NoReturn

from django.db import models
from django.db.models.base import ModelState


class Quick(models.Model):
    """A model of which every bet makes an instance.

    Django's constructor asks each field what kind it is and sends two signals, at five times the cost of
    this one. Anything but plain column values is still left to it.
    """

    class Meta:
        abstract = True

    def __init__(self, *args: Any, **values: Any) -> None:
        constants, factories = _defaults(type(self))
        columns = constants | values
        if args or len(columns) > len(constants):
            super().__init__(*args, **values)
            return
        for name, factory in factories:
            if name not in values:
                columns[name] = factory()
        columns["_state"] = ModelState()
        self.__dict__ = columns


@functools.cache
def _defaults(model: type[models.Model]) -> tuple[dict[str, Any], list[tuple[str, Callable[[], Any]]]]:
    """A default for every column, and the columns whose default must be made anew each time."""
    fields = model._meta.concrete_fields
    factories = [(field.attname, field.default) for field in fields if field.has_default() and callable(field.default)]
    return {field.attname: field.get_default() for field in fields}, factories


class AppendOnly(Quick):
    """A record that is written once."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"A {self._meta.verbose_name} cannot be changed.")
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(f"A {self._meta.verbose_name} cannot be deleted.")
