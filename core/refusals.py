"""Every way that the casino says no. A refusal changes nothing."""

import math
from enum import StrEnum
from typing import Self

from core.phrases import Phrase


class Code(StrEnum):
    """What a program reads in an error, with the status that it has over HTTP."""

    status: int

    def __new__(cls, name: str, status: int = 400) -> Self:
        code = str.__new__(cls, name)
        code._value_, code.status = name, status
        return code

    INVALID_PAYLOAD_SCHEMA = "INVALID_PAYLOAD_SCHEMA", 400
    INVALID_BET_AMOUNT = "INVALID_BET_AMOUNT", 400
    INVALID_AMOUNT = "INVALID_AMOUNT", 400
    INVALID_CURRENCY = "INVALID_CURRENCY", 400
    AUTHENTICATION_FAILED = "AUTHENTICATION_FAILED", 401
    INSUFFICIENT_FUNDS = "INSUFFICIENT_FUNDS", 402
    GAME_DISABLED = "GAME_DISABLED", 403
    PLAYER_BLOCKED = "PLAYER_BLOCKED", 403
    PLAYER_LIMIT_REACHED = "PLAYER_LIMIT_REACHED", 403
    NOT_FOUND = "NOT_FOUND", 404
    METHOD_NOT_ALLOWED = "METHOD_NOT_ALLOWED", 405
    BATCH_USED = "BATCH_USED", 409
    ID_REUSED = "ID_REUSED", 409
    BATCH_EXPIRED = "BATCH_EXPIRED", 410
    TOO_LARGE = "TOO_LARGE", 413
    MISSING_QUERY_PARAM = "MISSING_QUERY_PARAM", 422
    RATE_LIMITED = "RATE_LIMITED", 429
    INTERNAL_ERROR = "INTERNAL_ERROR", 500
    BUSY = "BUSY", 503
    WALLET_UNAVAILABLE = "WALLET_UNAVAILABLE", 503
    # The one code that is no refusal: the request may have been played, so the client sends it again.
    OUTCOME_UNKNOWN = "OUTCOME_UNKNOWN", 503

    CLIENT_NOT_AUTHENTICATED = "CLIENT_NOT_AUTHENTICATED"
    INVALID_EVENT_TYPE = "INVALID_EVENT_TYPE"
    INVALID_EVENT_INPUTS = "INVALID_EVENT_INPUTS"
    INVALID_GAME_ID = "INVALID_GAME_ID"
    INVALID_ACTION = "INVALID_ACTION"
    INVALID_NEXT_ACTION = "INVALID_NEXT_ACTION"
    INVALID_AUTOBET_MAX = "INVALID_AUTOBET_MAX"
    INVALID_STOP_ON_PROFIT = "INVALID_STOP_ON_PROFIT"
    INVALID_STOP_ON_LOSS = "INVALID_STOP_ON_LOSS"
    BET_LIMIT_REACHED = "BET_LIMIT_REACHED"
    STALE_TURN = "STALE_TURN"
    NOT_YOUR_TURN = "NOT_YOUR_TURN"
    TABLE_FULL = "TABLE_FULL"


class Refusal(Exception):
    """`message` says what was wrong and what is allowed; `field` names the input at fault, if one is.

    A message that a player may meet on a page is a Phrase, and reaches them in their language.
    """

    def __init__(self, code: Code, message: str, field: str | None = None, *, retry_after_ms: int = 0) -> None:
        super().__init__(message)
        self.code, self.message, self.field, self.retry_after_ms = code, message, field, retry_after_ms

    @property
    def retry_after_seconds(self) -> int:
        return math.ceil(self.retry_after_ms / 1000) or 1


def outcome_unknown() -> Refusal:
    return Refusal(
        Code.OUTCOME_UNKNOWN, "The database was lost while this was being saved. Send the same request again."
    )


def busy() -> Refusal:
    return Refusal(Code.BUSY, Phrase("The casino is busy. Nothing was changed; try again in a moment."))
