"""An example of every error code."""

from collections.abc import Iterable

from core.refusals import Code, Refusal, busy, outcome_unknown
from core.shapes import COUNT, TEXT, Sometimes, about, words
from core.translation import error_body
from wallet.seamless.funding import unavailable

FIELDS = {
    "code": words(Code) | {"title": "ErrorCode"},
    "message": about(TEXT, "What was wrong and what is allowed, for people."),
    "field": Sometimes(about(TEXT, "The input at fault, if one is.")),
    "retry_after_ms": Sometimes(about(COUNT, "How long until the same request may pass, if that is known.")),
}
# What any request may get, over HTTP or a socket. Even one that needs no token may come from an unlisted origin.
ANYWHERE = (Code.AUTHENTICATION_FAILED, Code.INTERNAL_ERROR, Code.BUSY, Code.OUTCOME_UNKNOWN)
# What any request with a player's token may get.
WITH_A_TOKEN = (Code.RATE_LIMITED, Code.WALLET_UNAVAILABLE)

_REFUSALS = [
    Refusal(Code.INVALID_PAYLOAD_SCHEMA, "The request must be a JSON object."),
    Refusal(Code.INVALID_BET_AMOUNT, "The stake is 0.01 FUN; it must be from 0.1 FUN to 1,000 FUN.", "bet_amount"),
    Refusal(Code.INVALID_AMOUNT, "amount must not be negative.", "amount"),
    Refusal(Code.INVALID_CURRENCY, "currency must be one of yours: FUN.", "currency"),
    Refusal(Code.AUTHENTICATION_FAILED, "This token is unknown, lapsed or revoked."),
    Refusal(Code.INSUFFICIENT_FUNDS, "That takes 10 FUN, and the balance is 2.5 FUN."),
    Refusal(Code.GAME_DISABLED, "This game is switched off."),
    Refusal(Code.PLAYER_BLOCKED, "This account is blocked from play."),
    Refusal(Code.PLAYER_LIMIT_REACHED, "Daily loss limit: you set 100 FUN, and 5 FUN is left."),
    Refusal(Code.NOT_FOUND, "There is no such path."),
    Refusal(Code.METHOD_NOT_ALLOWED, "This path takes POST."),
    Refusal(Code.BATCH_USED, "A different bet was already played on that card.", "batch_id"),
    Refusal(Code.ID_REUSED, "This id belongs to a different deposit or withdrawal.", "id"),
    Refusal(Code.BATCH_EXPIRED, "That card expired: it was dealt more than ten minutes ago.", "batch_id"),
    Refusal(Code.TOO_LARGE, "A request may hold at most 64 KiB."),
    Refusal(Code.MISSING_QUERY_PARAM, "The query parameter game_id is required.", "game_id"),
    Refusal(Code.RATE_LIMITED, "Too fast: the limit is 50 requests a second."),
    Refusal(Code.INTERNAL_ERROR, "The casino met a fault of its own, and has logged it."),
    busy(),
    unavailable(),
    outcome_unknown(),
    Refusal(Code.CLIENT_NOT_AUTHENTICATED, "Send Authenticate first."),
    Refusal(
        Code.INVALID_EVENT_TYPE,
        "eventType must be Authenticate or RoundAction or RoundState or GetBalance.",
        "eventType",
    ),
    Refusal(Code.INVALID_EVENT_INPUTS, "There is no field “amount”. This request takes none.", "amount"),
    Refusal(Code.INVALID_GAME_ID, "gameId must be og-baccarat.", "gameId"),
    Refusal(Code.INVALID_ACTION, "action must be Bet or Autobet or NewBet or EndAutobet.", "action"),
    Refusal(Code.INVALID_NEXT_ACTION, "No autobet is running."),
    Refusal(Code.INVALID_AUTOBET_MAX, "autobetMax must be a whole number.", "autobetMax"),
    Refusal(Code.INVALID_STOP_ON_PROFIT, "stopOnProfit must not be negative.", "stopOnProfit"),
    Refusal(Code.INVALID_STOP_ON_LOSS, "The stop on loss must be at least the first bet, 10 FUN.", "stopOnLoss"),
    Refusal(Code.BET_LIMIT_REACHED, "The bets add up to 2,000 FUN; they must be from 0 FUN to 1,000 FUN."),
    Refusal(Code.STALE_TURN, "That move was for another turn: the table is at turn 4.", "turn"),
    Refusal(Code.NOT_YOUR_TURN, "It is not your turn."),
    Refusal(Code.TABLE_FULL, "Every seat at this table is taken."),
]
EXAMPLES = {refusal.code: error_body(refusal, "en") for refusal in _REFUSALS}


def examples_of(codes: Iterable[Code]) -> dict[Code, dict[str, object]]:
    """Each once, in the order of `Code`."""
    return {code: EXAMPLES[code] for code in sorted(set(codes), key=list(Code).index)}
