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
        defaults = _defaults(type(self))
        if args or not values.keys() <= defaults.keys():
            super().__init__(*args, **values)
            return
        for name in defaults.keys() - values.keys():
            values[name] = defaults[name]()
        self.__dict__.update(values, _state=ModelState())


@functools.cache
def _defaults(model: type[models.Model]) -> dict[str, Callable[[], Any]]:
    return {field.attname: field.get_default for field in model._meta.concrete_fields}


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
