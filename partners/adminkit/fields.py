"""Form fields for numbers, as people type them."""

from decimal import Decimal
from typing import Any

from django import forms
from unfold.widgets import UnfoldAdminTextareaWidget, UnfoldAdminTextInputWidget

from core.amounts import Amount, Denomination, read_typed

UNITS = {"USD": r"USD|\$", "EUR": "EUR|€", "INR": r"INR|₹|Rs\.?", "JPY": "JPY|¥", "s": "seconds?|secs?|s"}


class AmountField(forms.CharField):
    """Shown and typed in the currency; stored in smallest units."""

    widget = UnfoldAdminTextInputWidget({"inputmode": "decimal"})

    def __init__(self, money: Denomination, **options: Any) -> None:
        super().__init__(**options)
        self.money = money

    def prepare_value(self, value: Any) -> Any:
        return self.money.text(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> Any:
        return self.read(value) if value and value.strip() else None

    def read(self, typed: str) -> Amount:
        try:
            return read_typed(typed, self.money.decimals, UNITS.get(self.money.code, self.money.code))
        except ValueError as problem:
            raise forms.ValidationError(f"“{typed.strip()}” {problem}.") from None


class PercentField(AmountField):
    """A browser's own number field would drop the comma of 2,5."""

    def __init__(self, **options: Any) -> None:
        super().__init__(Denomination("%", 2), **options)

    def to_python(self, value: Any) -> Any:
        return Decimal(super().to_python(value) or 0).scaleb(-2)


class AmountsField(AmountField):
    """One amount on each line."""

    widget = UnfoldAdminTextareaWidget({"rows": 4})  # type: ignore[assignment]

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(self.money.text, value)) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        return [self.read(line) for line in (value or "").splitlines() if line.strip()]


class SecondsField(AmountField):
    """Stored in milliseconds."""

    def __init__(self, most_ms: int, **options: Any) -> None:
        super().__init__(Denomination("s", 3), **options)
        self.most_ms = most_ms

    def to_python(self, value: Any) -> Any:
        if (milliseconds := super().to_python(value) or 0) > self.most_ms:
            raise forms.ValidationError(f"The most is {self.money.text(self.most_ms)} seconds.")
        return milliseconds
