from datetime import timedelta

from core.contract import NOW, Endpoint, Reply
from core.shapes import COUNT, INTEGER, TIME, UNITS, about, list_of, or_null, record, words
from wallet.api import protection
from wallet.bars import FOREVER
from wallet.limits import COOLING_OFF, Loosening, Measure, Period

LIMIT = record(
    "Limit",
    measure=words(Measure),
    period=words(Period),
    amount=UNITS,
    left=about(UNITS, "The most that may still be staked."),
    resets_at=TIME,
    pending=or_null(record("Loosening", amount=about(or_null(UNITS), "Null takes the limit away."), at=TIME)),
)
LIMITS = record("Limits", results=list_of(LIMIT))
EXCLUSION = record("Exclusion", until=about(or_null(TIME), f"Null with none, and in {FOREVER.year} if it is for good."))
REMINDER = record(
    "Reminder",
    every_minutes=COUNT,
    began_at=about(or_null(TIME), "Of this spell of play, which is over after half an hour with no round."),
    seconds=COUNT,
    rounds=COUNT,
    staked=UNITS,
    paid=UNITS,
    net=about(INTEGER, "Paid less staked."),
)

_ASKED = {"measure": Measure.LOSS, "period": Period.DAY, "amount": 100_000}
_LIMIT = _ASKED | {"left": 90_000, "resets_at": NOW.replace(hour=0) + timedelta(days=1), "pending": None}
_LIMITS = {
    "In force": {"results": [_LIMIT]},
    "A looser one is waiting": {"results": [_LIMIT | {"pending": Loosening(200_000, NOW + COOLING_OFF)}]},
}
_EXCLUDED = {"A break": {"until": NOW + timedelta(days=7)}, "For good": {"until": FOREVER}}
_AT_REST = {"every_minutes": 60, "began_at": None, "seconds": 0, "rounds": 0, "staked": 0, "paid": 0, "net": 0}
_PLAYED = {"began_at": NOW, "seconds": 600, "rounds": 3, "staked": 30_000, "paid": 20_000, "net": -10_000}
_SPELLS = {"Playing": _AT_REST | _PLAYED, "At rest": _AT_REST}

ENDPOINTS = [
    Endpoint(
        view=protection.LimitsView,
        method="GET",
        name="list_limits",
        tag="Protection",
        summary="Your limits, and what is left under each",
        replies=[Reply(LIMITS, _LIMITS | {"None": {"results": []}})],
    ),
    Endpoint(
        view=protection.LimitsView,
        method="POST",
        name="set_limit",
        tag="Protection",
        summary="Set a limit on losses or stakes",
        description="A tighter limit holds at once, and a looser one after 24 hours. A null `amount` takes it away.",
        body=protection.LimitSerializer,
        example=_ASKED,
        replies=[Reply(LIMITS, _LIMITS)],
    ),
    Endpoint(
        view=protection.ExclusionView,
        method="GET",
        name="get_exclusion",
        tag="Protection",
        summary="When your break ends",
        replies=[Reply(EXCLUSION, {"None": {"until": None}, **_EXCLUDED})],
    ),
    Endpoint(
        view=protection.ExclusionView,
        method="POST",
        name="exclude",
        tag="Protection",
        summary="Stop all your play, for some days or for good",
        description="Give either `days` or `permanent`. **It cannot be undone or made shorter.**",
        body=protection.ExclusionSerializer,
        example={"days": 7},
        replies=[Reply(EXCLUSION, _EXCLUDED)],
    ),
    Endpoint(
        view=protection.ReminderView,
        method="GET",
        name="get_reminder",
        tag="Protection",
        summary="How long you have been playing, and to what end",
        replies=[Reply(REMINDER, _SPELLS)],
    ),
    Endpoint(
        view=protection.ReminderView,
        method="POST",
        name="set_reminder",
        tag="Protection",
        summary="Choose how often the pages remind you",
        body=protection.ReminderSerializer,
        example={"every_minutes": 60},
        replies=[Reply(REMINDER, _SPELLS)],
    ),
]
