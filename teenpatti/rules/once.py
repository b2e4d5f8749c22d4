from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class once(Generic[Value]):
    """`functools.cached_property`, which in Python 3.11 takes a lock that costs more than what is cached here."""

    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self._work_out = work_out

    def __get__(self, instance: object, owner: object = None) -> Value:
        if instance is None:
            raise AttributeError(self._work_out.__name__)
        value = instance.__dict__[self._work_out.__name__] = self._work_out(instance)
        return value
