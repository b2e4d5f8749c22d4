"""Tells drf-spectacular what the casino's own serializers and fields accept. Defining an extension registers it."""

from collections.abc import Iterator
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension, OpenApiSerializerFieldExtension

from core.amounts import NUMBER
from core.refusals import Code
from core.serializers import Money, Strict, Whole, Word
from core.shapes import AMOUNT, INTEGER, UNITS, Shape, words
from sockets.envelope import EventData

BLANK = {"type": "string", "maxLength": 0}


class StrictShape(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = Strict
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> Shape:
        shape: Shape = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        shape.pop("description", None)  # A docstring is for those who read the code.
        for name, field in shape.get("properties", {}).items():
            if field.get("oneOf", [None])[-1] == BLANK:  # It means the same as null, and is not worth a union.
                shape["properties"][name] = {key: value for key, value in field["oneOf"][0].items() if key != "default"}
        return shape | {"additionalProperties": False}


class WholeShape(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = Whole
    match_subclasses = True

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> Shape:
        field = self.target
        if not isinstance(field.parent, EventData):
            # Numeric strings pass too, but naming them would make every amount a union in a generated client.
            return (UNITS if isinstance(field, Money) else INTEGER) | {"minimum": field.least, "maximum": field.most}
        written = {"minimum": 0, "pattern": f"^{NUMBER.pattern}$"}
        if isinstance(field, Money):  # Its bounds depend on the currency.
            return AMOUNT | {"type": ["string", "number"], **written}
        kind = "number" if field.decimals else "integer"
        return {"type": [kind, "string"], **written, "maximum": field.most // 10**field.decimals}


class WordShape(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = Word

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> Shape:
        shape = words(self.target.meanings)
        return shape | {"enum": [*shape["enum"], None]} if self.target.allow_null else shape


def refusals_of(serializer: type[Strict]) -> Iterator[Code]:
    yield serializer.refusal
    yield from (field.refusal for field in serializer().fields.values() if isinstance(field, Whole) and field.refusal)
