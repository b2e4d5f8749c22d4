"""The figures of the dashboard and the statement, for one partner in one currency."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, timedelta
from fractions import Fraction

from backoffice.models import ALL_GAMES, DayTotal
from core.amounts import Amount
from core.games import house_games
from core.odds import MILLIONTHS
from partners.models import Currency, Partner
from wallet.lanes import Span
from wallet.models import Kind

# Luck alone stays within this many standard deviations 99 times in 100, given enough rounds for a bell curve.
DEVIATIONS = Fraction("2.576")
ENOUGH_ROUNDS = 100


@dataclass(frozen=True, slots=True)
class Play:
    rounds: int = 0
    staked: Amount = 0
    paid: Amount = 0
    expected: int = 0
    variance: int = 0

    @classmethod
    def of(cls, totals: Iterable[Counter[str]]) -> "Play":
        listed = list(totals)
        return cls(*(sum(figures[name] for figures in listed) for name in cls.__slots__))

    @property
    def revenue(self) -> int:
        return self.staked - self.paid

    @property
    def actual_return(self) -> Fraction:
        return Fraction(self.paid, self.staked)

    @property
    def theoretical_return(self) -> Fraction:
        return Fraction(self.expected, self.staked * MILLIONTHS)

    @property
    def luck(self) -> Fraction:
        """How far from the theoretical return luck alone may put the actual one."""
        return DEVIATIONS * math.isqrt(self.variance * MILLIONTHS) / (self.staked * MILLIONTHS)

    @property
    def is_beyond_luck(self) -> bool:
        return self.rounds >= ENOUGH_ROUNDS and abs(self.actual_return - self.theoretical_return) > self.luck


@dataclass(frozen=True, slots=True)
class Line:
    """A day of the statement. What leaves a player's balance is negative."""

    day: date
    opening_balances: Amount
    opening_chips: Amount
    deposits: Amount
    withdrawals: int
    corrections: int
    bets: int
    rewards: Amount
    buy_ins: int
    cash_outs: Amount
    rake: int

    @classmethod
    def spanning(cls, lines: Sequence["Line"]) -> "Line":
        """These days as one, which opens as the first does."""
        moves = {field.name for field in fields(cls)} - {"day", "opening_balances", "opening_chips"}
        return replace(lines[0], **{name: sum(getattr(line, name) for line in lines) for name in moves})

    @property
    def closing_balances(self) -> Amount:
        transfers = self.deposits + self.withdrawals + self.corrections
        return self.opening_balances + transfers + self.bets + self.rewards + self.buy_ins + self.cash_outs

    @property
    def closing_chips(self) -> Amount:
        return self.opening_chips + self.net_buy_ins - self.rake

    @property
    def net_buy_ins(self) -> int:
        return -self.buy_ins - self.cash_outs

    @property
    def house_revenue(self) -> int:
        return -self.bets - self.rewards

    @property
    def revenue(self) -> int:
        return self.house_revenue + self.rake


@dataclass(frozen=True)
class Period:
    partner: Partner
    currency: Currency
    first: date
    last: date

    @property
    def days(self) -> list[date]:
        return [self.first + timedelta(count) for count in range((self.last - self.first).days + 1)]

    @property
    def span(self) -> Span:
        return Span.of_days(self.first, self.last, self.partner.zone)

    def totals(self, *, from_the_start: bool = False) -> dict[date, dict[str, Counter[str]]]:
        """By day and game. A day or a game with no play has empty figures."""
        rows = DayTotal.objects.filter(partner=self.partner, currency=self.currency, day__lte=self.last)
        found: dict[date, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for day, game, figures in (rows if from_the_start else rows.filter(day__gte=self.first)).values_list(
            "day", "game", "figures"
        ):
            found[day][game] = Counter(figures)
        return found

    def statement(self) -> Iterator[Line]:
        totals, balances, chips = self.totals(from_the_start=True), 0, 0
        for day in sorted({*totals, *self.days}):
            games, moved = totals[day], totals[day][ALL_GAMES]
            house = Play.of(figures for game, figures in games.items() if game in house_games())
            line = Line(
                day,
                balances,
                chips,
                deposits=moved[Kind.DEPOSIT],
                withdrawals=moved[Kind.WITHDRAWAL],
                corrections=moved[Kind.CORRECTION],
                bets=-house.staked,
                rewards=house.paid,
                buy_ins=moved[Kind.BUY_IN],
                cash_outs=moved[Kind.CASH_OUT],
                rake=Play.of(games.values()).revenue - house.revenue,
            )
            balances, chips = line.closing_balances, line.closing_chips
            if day >= self.first:
                yield line
