"""The shapes of what the casino sends, as JSON Schema. A shape with a title is published once, under that name."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from cards.deck import FACES, SUITS

Shape: TypeAlias = dict[str, Any]


class Sometimes(dict[str, Any]):
    """The shape of a field that may be left out."""


def record(title: str, /, **fields: Shape) -> Shape:
    """An object with these fields and no others."""
    return {
        "title": title,
        "type": "object",
        "properties": {name: dict(shape) for name, shape in fields.items()},
        "required": [name for name, shape in fields.items() if not isinstance(shape, Sometimes)],
        "additionalProperties": False,
    }


def about(shape: Shape, description: str) -> Shape:
    return shape | {"description": description}


def or_null(shape: Shape) -> Shape:
    if "title" in shape or "enum" in shape:
        return {"anyOf": [shape, NULL]}
    return shape | {"type": [shape["type"], "null"]}


def list_of(shape: Shape) -> Shape:
    return {"type": "array", "items": shape}


def words(allowed: Iterable[str]) -> Shape:
    return {"type": "string", "enum": [str(word) for word in allowed]}


def word(only: str) -> Shape:
    return words([only])


def between(least: int, most: int) -> Shape:
    return {"type": "integer", "minimum": least, "maximum": most}


NULL: Shape = {"type": "null"}
FLAG: Shape = {"type": "boolean"}
TEXT: Shape = {"type": "string"}
INTEGER: Shape = {"type": "integer", "format": "int64"}
COUNT = INTEGER | {"minimum": 0}
DECIMAL = TEXT | {"pattern": r"^(0|[1-9][0-9]*)(\.[0-9]*[1-9])?$"}
UUID = TEXT | {"format": "uuid"}
TIME = TEXT | {"format": "date-time"}
URL = TEXT | {"format": "uri"}
HASH = TEXT | {"pattern": "^[0-9a-f]{64}$"}
CURRENCY = about(TEXT, "A currency's code, such as `FUN` or `USD`.")
CARD = about(TEXT, "Suit, then face: `HT` is the ten of hearts.") | {"pattern": f"^[{SUITS}][{FACES}]$"}
UNITS = about(COUNT, "An amount, in the currency's smallest unit.")
AMOUNT = about(DECIMAL, "An amount, as a decimal of the currency.")
ODDS = about(DECIMAL, "Net odds: a win returns the stake plus the stake times this, rounded down.")
