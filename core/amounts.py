"""Money is a whole number of its currency's smallest unit. This is how it is read and written."""

import functools
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import TypeAlias

from msgspec import Struct

Amount: TypeAlias = int

MAX_AMOUNT: Amount = 10**15

NUMBER = re.compile(r"[+-]?(\d{1,64}(\.\d{0,64})?|\.\d{1,64})([eE][+-]?\d{1,4})?", re.ASCII)
GROUPED = re.compile(r"[1-9](\d{0,2}([, ]\d{3})+|\d?(,\d{2})+,\d{3})(\.\d*)?", re.ASCII)
DECIMAL_COMMA = re.compile(r"(\d+|[1-9]\d{0,2}([. ]\d{3})+),\d+", re.ASCII)


def read_number(value: object) -> Decimal:
    """A JSON number or a numeric string, exactly. Each ValueError here reads on from a field's name."""
    if isinstance(value, str):
        if "," in value:
            raise ValueError("has a comma, which could mean thousands or decimals: write it like 1000.5")
        value = Decimal(text) if NUMBER.fullmatch(text := value.strip()) else None
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise ValueError("must be a number")
    number = Decimal(value)
    if not number.is_finite():
        raise ValueError("must be a finite number")
    if number < 0:
        raise ValueError("must not be negative")
    return number


def read_units(value: object, decimals: int = 0, most: int = MAX_AMOUNT) -> int:
    """`value` as a count of units of 10^-decimals. What does not fit is refused, never rounded."""
    if type(value) is int and 0 <= (units := value * 10**decimals) <= most:
        return int(units)
    number = read_number(value)
    if number > Decimal(most).scaleb(-decimals):
        raise ValueError(f"must be at most {write_units(most, decimals)}")
    fitted = round(number, decimals)
    if fitted != number:
        raise ValueError(f"must have at most {decimals} decimals" if decimals else "must be a whole number")
    return int(fitted.scaleb(decimals))


def write_units(units: int, decimals: int) -> str:
    """With no trailing zero and no exponent: "16.788", "10", "0"."""
    if units < 0:
        return "-" + write_units(-units, decimals)
    whole, part = divmod(units, 10**decimals)
    return f"{whole}.{part:0{decimals}}".rstrip("0") if part else str(whole)


@functools.cache
def _writer(decimals: int) -> Callable[[Amount], str]:
    """The same few amounts come up again and again."""
    return functools.lru_cache(maxsize=4096)(functools.partial(write_units, decimals=decimals))


def read_typed(typed: str, decimals: int, units: str = "", most: int = MAX_AMOUNT) -> int:
    """As `read_units`, of what a person typed. `units` is a pattern of what they may write before or after it."""
    text = re.sub(rf"(?i)\A\s*({units})|({units})\s*\Z", "", typed).strip()
    if decimals < 3 and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise ValueError("has a point that could mean thousands or decimals: leave out the point, or a digit")
    return read_units(as_typed(text), decimals, most)


def as_typed(typed: str) -> str:
    """What a person typed, as the wire would have it: 1,000 and 1,00,000 and 1 000 lose their separators.

    A comma that cannot be one of those is a decimal comma, as in 2,5 and 1.000,50.
    """
    typed = " ".join(unicodedata.normalize("NFKC", typed).split())
    if GROUPED.fullmatch(typed):
        return re.sub("[, ]", "", typed)
    return re.sub("[. ]", "", typed).replace(",", ".") if DECIMAL_COMMA.fullmatch(typed) else typed


class Denomination(Struct, frozen=True):
    """As much of a currency as it takes to write an amount."""

    code: str
    decimals: int

    @property
    def text(self) -> Callable[[Amount], str]:
        """Writes an amount for the wire."""
        return _writer(self.decimals)

    def show(self, amount: Amount) -> str:
        """For people: "1,000.5 FUN", but "1,000.50 USD"."""
        return f"{Decimal(self.text(amount)):,{'.2' if self.decimals == 2 else ''}f} {self.code}"

    def between(self, least: Amount, most: Amount) -> dict[str, str]:
        """For a message that says "from %(least)s to %(most)s"."""
        return {"least": self.show(least), "most": self.show(most)}
