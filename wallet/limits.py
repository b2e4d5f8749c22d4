"""The limits that a player sets for themselves, as values. The time is always passed in."""

import functools
from datetime import date, datetime, timedelta
from enum import StrEnum

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from core.amounts import Amount, Denomination
from core.phrases import Phrase
from core.refusals import Code, Refusal

COOLING_OFF = timedelta(hours=24)


class Measure(StrEnum):
    LOSS = "loss"
    STAKE = "stake"

    def of(self, staked: Amount, paid: Amount) -> int:
        return staked - paid if self is Measure.LOSS else staked


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"

    def first_day(self, today: date) -> date:
        if self is Period.WEEK:
            return today - timedelta(today.weekday())
        return today.replace(day=1) if self is Period.MONTH else today

    def next_first_day(self, today: date) -> date:
        longest = {Period.DAY: 1, Period.WEEK: 7, Period.MONTH: 31}[self]
        return self.first_day(self.first_day(today) + timedelta(longest))


@functools.lru_cache(maxsize=8)
def _first_days(today: date) -> dict[Period, date]:
    return {period: period.first_day(today) for period in Period}


TITLES = {
    (Measure.LOSS, Period.DAY): Phrase("Daily loss limit"),
    (Measure.LOSS, Period.WEEK): Phrase("Weekly loss limit"),
    (Measure.LOSS, Period.MONTH): Phrase("Monthly loss limit"),
    (Measure.STAKE, Period.DAY): Phrase("Daily stake limit"),
    (Measure.STAKE, Period.WEEK): Phrase("Weekly stake limit"),
    (Measure.STAKE, Period.MONTH): Phrase("Monthly stake limit"),
}


class Loosening(Struct, frozen=True):
    amount: Amount | None  # None takes the limit away
    at: datetime


class Limit(Struct, frozen=True, omit_defaults=True, array_like=True):
    measure: Measure
    period: Period
    amount: Amount
    since: date
    used: int  # A loss is net, so it is below 0 while the player is ahead.
    pending: Loosening | None = None

    @property
    def title(self) -> str:
        return TITLES[self.measure, self.period]

    def at(self, now: datetime) -> "Limit | None":
        """As time has left it: loosened, gone, or in a new period. `now` is in the partner's time zone."""
        limit = self
        if self.pending and self.pending.at <= now:
            if self.pending.amount is None:
                return None
            limit = replace(limit, amount=self.pending.amount, pending=None)
        since = _first_days(now.date())[self.period]
        return replace(limit, since=since, used=0) if since > self.since else limit

    def changed_to(self, amount: Amount | None, now: datetime) -> "Limit":
        """Tighter at once, and looser only after cooling off. To ask again does not start the wait again."""
        if amount is not None and amount <= self.amount:
            return replace(self, amount=amount, pending=None)
        if self.pending and self.pending.amount == amount:
            return self
        return replace(self, pending=Loosening(amount, now + COOLING_OFF))


class Safeguards(Struct, frozen=True, omit_defaults=True):
    """Kept in the wallet's row, so that it is read and written with the balance, under the same lock."""

    limits: tuple[Limit, ...] = ()
    at_tables: Amount = 0  # Buy-ins that are not cashed out count in full, against every limit.
    last_round_at: datetime | None = None

    @classmethod
    def read(cls, text: str, now: datetime) -> "Safeguards":
        stored = msgspec.json.decode(text or "{}", type=cls)
        return replace(stored, limits=tuple([limit for each in stored.limits if (limit := each.at(now))]))

    @property
    def text(self) -> str:
        return msgspec.json.encode(self).decode() if self.limits or self.last_round_at else ""

    def room_under(self, limit: Limit) -> int:
        return max(0, limit.amount - limit.used - self.at_tables)

    @property
    def are_passed(self) -> bool:
        """Which takes a limit that was tightened after the money was spent."""
        return self._would_pass(0)

    def _would_pass(self, stake: Amount) -> bool:
        return any([limit.used + self.at_tables + stake > limit.amount for limit in self.limits])  # noqa: C419

    def check(self, stake: Amount, money: Denomination) -> None:
        """A limit is never overshot, so a stake is refused if its loss would pass one."""
        if stake and self._would_pass(stake):
            tightest = min(self.limits, key=self.room_under)
            amounts = {"amount": money.show(tightest.amount), "room": money.show(self.room_under(tightest))}
            message = Phrase("%(limit)s: you set %(amount)s, and %(room)s is left.", limit=tightest.title, **amounts)
            raise Refusal(Code.PLAYER_LIMIT_REACHED, message)

    def after(self, staked: Amount, paid: Amount) -> "Safeguards":
        counted = [replace(limit, used=limit.used + limit.measure.of(staked, paid)) for limit in self.limits]
        return replace(self, limits=tuple(counted))

    def after_buy_in(self, bought: Amount) -> "Safeguards":
        return replace(self, at_tables=self.at_tables + bought)

    def after_cash_out(self, bought: Amount, cashed_out: Amount) -> "Safeguards":
        return self.after_buy_in(-bought).after(*as_one_bet(bought, cashed_out))


def as_one_bet(bought: Amount, cashed_out: Amount) -> tuple[Amount, Amount]:
    """What a finished stay at a table counts as staked and paid: chips that came back were not spent."""
    return max(0, bought - cashed_out), max(0, cashed_out - bought)
