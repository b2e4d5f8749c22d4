"""The two things that keep a player from all play: their partner's block, and their own exclusion."""

from datetime import UTC, datetime
from typing import Protocol

from core.phrases import Phrase
from core.refusals import Code, Refusal

FOREVER = datetime(9999, 1, 1, tzinfo=UTC)


class Barrable(Protocol):
    @property
    def blocked(self) -> bool: ...
    @property
    def blocked_until(self) -> datetime | None: ...
    @property
    def excluded_until(self) -> datetime | None: ...


def is_excluded(player: Barrable, now: datetime) -> bool:
    return player.excluded_until is not None and now < player.excluded_until


def is_blocked(player: Barrable, now: datetime) -> bool:
    return player.blocked and (player.blocked_until is None or now < player.blocked_until)


def why_barred(player: Barrable, now: datetime) -> str | None:
    if (until := player.excluded_until) and is_excluded(player, now):
        if until == FOREVER:
            return Phrase("This account has excluded itself from play for good.")
        return Phrase("This account is taking a break from play until %(time)s.", time=_in_words(until))
    if not is_blocked(player, now):
        return None
    if until := player.blocked_until:
        return Phrase("This account is blocked from play until %(time)s.", time=_in_words(until))
    return Phrase("This account is blocked from play.")


def check_not_barred(player: Barrable, now: datetime) -> None:
    if reason := why_barred(player, now):
        raise Refusal(Code.PLAYER_BLOCKED, reason)


def _in_words(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"
