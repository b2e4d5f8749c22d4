"""Odds are net: a win returns the stake, and the stake times the odds, rounded down."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from core.amounts import Amount, Denomination, read_units, write_units
from core.phrases import Phrase
from core.refusals import Code, Refusal

ODDS_DECIMALS = 4
MAX_ODDS = 10_000
MILLIONTHS = 10**6


def read_odds(value: object) -> str:
    """Odds in the one spelling in which they are stored and shown."""
    units = read_units(value, ODDS_DECIMALS, most=MAX_ODDS * 10**ODDS_DECIMALS)
    if not units:
        raise ValueError("must be more than 0")
    return write_units(units, ODDS_DECIMALS)


def winnings(stake: Amount, odds: Decimal) -> Amount:
    numerator, denominator = odds.as_integer_ratio()
    return stake * numerator // denominator


def check_can_win(stake: Amount, odds: Decimal, money: Denomination, field: str) -> None:
    if not winnings(stake, odds):
        least = money.show(math.ceil(1 / Fraction(odds)))
        message = Phrase(
            "That stake could win nothing at odds of %(odds)s: the least is %(least)s.", odds=odds, least=least
        )
        raise Refusal(Code.INVALID_BET_AMOUNT, message, field)


def percent(share: Fraction, decimals: int) -> str:
    return f"{Decimal(round(share * 100 * 10**decimals)).scaleb(-decimals)}%"


@dataclass(frozen=True, slots=True)
class Wager:
    """One bet on offer, with its exact chances."""

    name: str
    odds: Decimal
    win: Fraction
    push: Fraction

    @property
    def returns(self) -> Fraction:
        """The share of all stakes that goes back to players in the long run."""
        return self.win * (1 + Fraction(self.odds)) + self.push

    @property
    def return_percent(self) -> str:
        return percent(self.returns, 4)

    @property
    def win_percent(self) -> str:
        return percent(self.win, 2)

    @property
    def highest_safe_odds(self) -> str:
        return self.odds_returning(Fraction(1))

    def odds_returning(self, share: Fraction) -> str:
        """The highest that return no more than this."""
        units = math.floor(((share - self.push) / self.win - 1) * 10**ODDS_DECIMALS)
        if units <= 0:
            least = percent(self.win + self.push, 2)
            raise ValueError(f"{self.name} gives back {least} in stakes alone, so the return must be more than that.")
        return write_units(units, ODDS_DECIMALS)


class Prospects(NamedTuple):
    """The mean and the variance of a bet's payout, each in millionths. Those of separate rounds add up."""

    expected: int
    variance: int

    @classmethod
    def of(cls, outcomes: Collection[tuple[int, Amount]]) -> "Prospects":
        """Each outcome is the number of ways in which it can come, and what it pays."""
        all_ways = sum([ways for ways, _ in outcomes])
        paid = sum([ways * payout for ways, payout in outcomes])
        squared = sum([ways * payout**2 for ways, payout in outcomes])
        return cls(MILLIONTHS * paid // all_ways, MILLIONTHS * (squared * all_ways - paid**2) // all_ways**2)


def at_odds(amount: str, odds: str) -> Phrase:
    return Phrase("%(amount)s at %(odds)s to 1", amount=amount, odds=odds)
