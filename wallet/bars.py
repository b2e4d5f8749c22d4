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


def why_barred(player: Barrable, now: datetime) -> str | None:
    if (until := player.excluded_until) and now < until:
        if until == FOREVER:
            return Phrase("This account has excluded itself from play for good.")
        return Phrase("This account is taking a break from play until %(time)s.", time=_in_words(until))
    if player.blocked and not (until := player.blocked_until):
        return Phrase("This account is blocked from play.")
    if player.blocked and until and now < until:
        return Phrase("This account is blocked from play until %(time)s.", time=_in_words(until))
    return None


def check_not_barred(player: Barrable, now: datetime) -> None:
    if reason := why_barred(player, now):
        raise Refusal(Code.PLAYER_BLOCKED, reason)


def _in_words(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"
