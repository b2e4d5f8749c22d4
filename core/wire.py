"""JSON as it crosses the wire, where no number may pass through a float."""

import json
from decimal import Decimal
from typing import Any

import msgspec

from core.refusals import Code, Refusal

MAX_MESSAGE_BYTES = 64 * 1024

# The standard decoder lets NaN and Infinity through to the field that holds them, which is then named.
_decoder = json.JSONDecoder(parse_float=Decimal, parse_constant=Decimal)
dumps = msgspec.json.Encoder().encode


def loads(message: bytes | str) -> dict[str, Any]:
    try:
        content = _decoder.decode(message if isinstance(message, str) else message.decode("utf-8-sig"))
    except (ValueError, ArithmeticError, RecursionError) as error:
        detail = f": {error}" if isinstance(error, json.JSONDecodeError | UnicodeError) else ""
        raise Refusal(Code.INVALID_PAYLOAD_SCHEMA, f"The request cannot be read as JSON{detail}.") from None
    if not isinstance(content, dict):
        raise Refusal(Code.INVALID_PAYLOAD_SCHEMA, "The request must be a JSON object.")
    return content


def number(digits: str) -> object:
    """What `dumps` writes as a JSON number with exactly these digits."""
    return msgspec.Raw(digits)


def encoded(value: object) -> msgspec.Raw:
    """A part of many messages, written once."""
    return msgspec.Raw(dumps(value))


def merged(*objects: msgspec.Raw) -> msgspec.Raw:
    """One JSON object with the fields of all these, of which none is empty."""
    return msgspec.Raw(b"{%b}" % b",".join([bytes(each)[1:-1] for each in objects]))
