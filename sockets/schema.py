"""The envelope and the messages that every socket has, for each game's `schema.py` to build on."""

from collections.abc import Mapping

from core.contract import Exchange, Message
from core.refusals import Code
from core.shapes import CURRENCY, FLAG, TEXT, Shape, Sometimes, about, record, word
from sockets.envelope import MAX_EVENT_ID, EventData

EVENT_ID = about(TEXT, "Printable text that this player has not used before, such as a UUID.")
EVENT_ID |= {"minLength": 1, "maxLength": MAX_EVENT_ID}
IGNORED = Sometimes(description="Ignored.")

REFUSALS = (
    Code.CLIENT_NOT_AUTHENTICATED,
    Code.INVALID_EVENT_TYPE,
    Code.INVALID_ACTION,
    Code.INVALID_NEXT_ACTION,
    Code.INVALID_EVENT_INPUTS,
    Code.ID_REUSED,
)


def reply_shape(title: str, event_type: str, /, **fields: Shape) -> Shape:
    return record(title, eventType=word(event_type), eventId=EVENT_ID, **fields)


def question(event_type: str, summary: str) -> Message:
    """A request that needs nothing but its envelope, and in which nothing else is read."""
    shape = reply_shape(event_type, event_type) | {"additionalProperties": True}
    return Message(shape, summary, {summary: {"eventType": event_type, "eventId": "e1"}})


def round_action(
    game: str, action: str, serializer: type[EventData], summary: str, example: Mapping[str, object], game_id: str = ""
) -> Message:
    """`reference` puts the serializer's own shape in its place."""
    data = {"serializer": serializer}
    shape = reply_shape(
        f"{game}{action.capitalize() if action.isupper() else action}Action",
        "RoundAction",
        action=word(action),
        gameId=word(game_id) if game_id else IGNORED,
        roundId=IGNORED,
        data=data
        if any(field.required for field in serializer().fields.values())
        else Sometimes(anyOf=[data, {"type": "null"}]),
    )
    envelope = {"eventType": "RoundAction", "eventId": "e1", "action": action} | (
        {"gameId": game_id} if game_id else {}
    )
    return Message(shape, summary, {summary: envelope | {"data": example}})


ROUND_STATE = question("RoundState", "Ask where play stands")

_AUTHENTICATED = Message(
    reply_shape("Authenticated", "Authenticate", authenticated=FLAG | {"const": True}),
    "The token is good",
    {"Signed in": {"eventType": "Authenticate", "eventId": "e1", "authenticated": True}},
)
_BALANCE = record(
    "SocketBalance",
    balance={"type": "number", "minimum": 0, "description": "The one amount that is a JSON number, written exactly."},
    currency=CURRENCY,
)
_BALANCE_UPDATE = Message(
    reply_shape("BalanceUpdate", "BalanceUpdate", data=_BALANCE),
    "The balance",
    {"12.5 FUN": {"eventType": "BalanceUpdate", "eventId": "e1", "data": {"balance": 12.5, "currency": "FUN"}}},
)
EXCHANGES = (
    Exchange(question("Authenticate", "Sign in, before anything else"), [_AUTHENTICATED]),
    Exchange(question("GetBalance", "Ask for the balance"), [_BALANCE_UPDATE]),
)
