"""Serializers that read numbers exactly, take no unknown field, and refuse in the casino's own words."""

import functools
from collections.abc import Collection, Iterable, Mapping
from typing import Any, cast

from rest_framework import serializers
from rest_framework.fields import empty

from core.amounts import MAX_AMOUNT, read_units
from core.refusals import Code, Refusal

MAX_ID = 2**63 - 1


class Strict(serializers.Serializer[Any]):
    refusal = Code.INVALID_PAYLOAD_SCHEMA

    @classmethod
    def read(cls, data: Mapping[str, Any], decimals: int = 0) -> dict[str, Any]:
        """The parsed values, with amounts in smallest units; `decimals` is how many they are written with."""
        fields, defaults = _layout(cls, decimals)
        check_fields(data, fields, cls.refusal)
        values = defaults.copy()
        for name, field in fields.items():
            if name in data or field.required:
                try:
                    values[name] = field.run_validation(data.get(name, empty))
                except serializers.ValidationError as error:
                    raise Refusal(cls.refusal, f"{name}: {cast(list[str], error.detail)[0]}", name) from None
        return values


def check_fields(given: Iterable[str], known: Collection[str], refusal: Code) -> None:
    for name in given:
        if name not in known:
            shown = name[:64].encode(errors="replace").decode()
            allowed = f"The fields are {', '.join(known)}." if known else "This request takes none."
            raise Refusal(refusal, f"There is no field “{shown}”. {allowed}", shown)


@functools.cache
def _layout(
    kind: type[Strict], decimals: int
) -> tuple[dict[str, "serializers.Field[Any, Any, Any, Any]"], dict[str, Any]]:
    """Building a serializer's fields costs many times as much as using them, and reading leaves no state in them."""
    fields = dict(kind(context={"decimals": decimals}).fields)
    return fields, {name: field.default for name, field in fields.items()}


class Whole(serializers.Field[int, object, int, Any]):
    """A count or an id. `100`, `100.0`, `1e2` and `"100"` are the same."""

    decimals = 0

    def __init__(self, *, least: int = 0, most: int = MAX_ID, refusal: Code | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.least, self.most, self.refusal = least, most, refusal

    def to_internal_value(self, data: object) -> int:
        try:
            units = read_units(data, self.decimals, self.most)
        except ValueError as problem:
            raise self.refuse(str(problem)) from None
        if units < self.least:
            raise self.refuse("must be more than 0" if self.least == 1 else f"must be at least {self.least}")
        return units

    def refuse(self, problem: str) -> Refusal:
        assert isinstance(self.parent, Strict)
        return Refusal(self.refusal or self.parent.refusal, f"{self.field_name} {problem}.", self.field_name)


class Money(Whole):
    """An amount, written with as many decimals as its reader was given."""

    def __init__(self, refusal: Code, **options: Any) -> None:
        super().__init__(most=MAX_AMOUNT, refusal=refusal, **options)

    def bind(self, field_name: str, parent: serializers.BaseSerializer[Any]) -> None:
        super().bind(field_name, parent)
        self.decimals = self.context.get("decimals", 0)


class Text(serializers.CharField):
    """Text that is kept as it came, spaces and all: an id or a seed."""

    def __init__(self, max_length: int, **options: Any) -> None:
        super().__init__(max_length=max_length, trim_whitespace=False, **options)


class Word(serializers.Field[Any, object, str, Any]):
    """One of a few words, in any case."""

    def __init__(self, meanings: Mapping[str, Any], **options: Any) -> None:
        super().__init__(**options)
        self.meanings = meanings

    def to_internal_value(self, data: object) -> Any:
        try:
            return self.meanings[data.strip().lower() if isinstance(data, str) else ""]
        except KeyError:
            raise serializers.ValidationError(f"Must be one of {', '.join(self.meanings)}.") from None
