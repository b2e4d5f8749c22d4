"""Form fields for amounts and odds, as people type them."""

from collections.abc import Mapping
from typing import Any

from django import forms

from core.amounts import Amount, Denomination, read_units, ungroup
from core.odds import read_odds
from partners.models import GameConfig


class AmountField(forms.CharField):
    """Shown and typed in the currency; stored in smallest units."""

    def __init__(self, money: Denomination, **options: Any) -> None:
        super().__init__(**options)
        self.money = money

    def prepare_value(self, value: Any) -> Any:
        return self.money.text(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> Any:
        return self.read(value) if value and value.strip() else None

    def read(self, typed: str) -> Amount:
        try:
            return read_units(ungroup(typed), self.money.decimals)
        except ValueError as problem:
            raise forms.ValidationError(f"“{typed.strip()}” {problem}.") from None


class AmountsField(AmountField):
    """One amount on each line."""

    widget = forms.Textarea({"rows": 4, "cols": 20})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(self.money.text, value)) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        return [self.read(line) for line in (value or "").splitlines() if line.strip()]


class OddsGrid(forms.Widget):
    template_name = "partners/odds_grid.html"
    use_fieldset = True

    def __init__(self, config: GameConfig) -> None:
        super().__init__()
        self.config = config

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:
        return [data.get(f"{name}_{row}", "") for row in range(len(self.config.wagers()))]

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return False

    def id_for_label(self, id_: str) -> str:
        return ""

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return {"name": name, "rows": zip(self.config.wagers(), value, strict=True)}


class OddsField(forms.Field):
    """The odds of each of a config's wagers, with the return that they give."""

    def __init__(self, config: GameConfig, **options: Any) -> None:
        super().__init__(widget=OddsGrid(config), **options)
        self.config = config

    def prepare_value(self, value: Any) -> Any:
        """What was typed comes as a list. What was stored may be a mapping, whose order PostgreSQL does not keep."""
        return value if isinstance(value, list) else [str(wager.odds) for wager in self.config.wagers()]

    def to_python(self, value: Any) -> Any:
        odds, problems = [], []
        for wager, typed in zip(self.config.wagers(), value, strict=True):
            try:
                odds.append(read_odds(typed))
            except ValueError as problem:
                problems.append(f"{wager.name}: “{typed.strip()}” {problem}.")
        if problems:
            raise forms.ValidationError(problems)
        return self.config.arrange_odds(odds)
