"""The fields that every socket message has."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from core.refusals import Code, Refusal
from core.serializers import Strict, check_fields

MAX_EVENT_ID = 64
ACTION_FIELDS = ("eventType", "eventId", "action", "gameId", "roundId", "data")


class EventData(Strict):
    """The `data` of a RoundAction."""

    refusal = Code.INVALID_EVENT_INPUTS


@dataclass(slots=True)
class Event:
    id: str
    content: dict[str, Any]

    @classmethod
    def of(cls, content: dict[str, Any]) -> "Event":
        event_id = content.get("eventId")
        if not (isinstance(event_id, str) and 0 < len(event_id) <= MAX_EVENT_ID and event_id.isprintable()):
            message = f"eventId must be printable text of 1 to {MAX_EVENT_ID} characters, such as a UUID."
            raise Refusal(Code.INVALID_PAYLOAD_SCHEMA, message, "eventId")
        return cls(event_id, content)

    def choice(self, field: str, allowed: Collection[str], refusal: Code) -> str:
        value = self.content.get(field)
        if not (isinstance(value, str) and value in allowed):
            raise Refusal(refusal, f"{field} must be {' or '.join(allowed)}.", field)
        return value

    def data(self, serializer: type[EventData], decimals: int) -> dict[str, Any]:
        # A bet beside `data`, or under a misspelling of it, must not pass for free play.
        check_fields(self.content, ACTION_FIELDS, Code.INVALID_PAYLOAD_SCHEMA)
        data = self.content.get("data")
        if not isinstance(data, dict | None):
            raise Refusal(Code.INVALID_PAYLOAD_SCHEMA, "data must be a JSON object.", "data")
        return serializer.read(data or {}, decimals)
