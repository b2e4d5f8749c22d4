"""The odds editor. The browser only asks: every return is worked out here, by the rules."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms
from unfold.widgets import INPUT_CLASSES

from core.amounts import GROUPED, as_typed, read_typed
from core.odds import Wager, read_odds
from partners.models import GameConfig

PERCENT_DECIMALS = 4


def at_typed_odds(wager: Wager, typed: str) -> Wager:
    if not typed.strip():
        raise ValueError("Type the odds.")
    try:
        odds = re.sub(r"(?i)(to|:|/)\s*1\s*\Z", "", typed).strip()
        # As odds, 1,125 could well be either, so it is left for `read_odds` to refuse.
        return replace(wager, odds=Decimal(read_odds(odds if GROUPED.fullmatch(odds) else as_typed(odds))))
    except ValueError as problem:
        raise ValueError(f"“{typed.strip()}” {problem}.") from None


def odds_for_return(wagers: Iterable[Wager], typed: str) -> list[str]:
    """Rounded down, so that no bet returns more than was asked for."""
    try:
        units = read_typed(typed, PERCENT_DECIMALS, "%", most=200 * 10**PERCENT_DECIMALS)
    except ValueError as problem:
        raise ValueError(f"The return “{typed.strip()}” {problem}.") from None
    return [wager.odds_returning(Fraction(units, 100 * 10**PERCENT_DECIMALS)) for wager in wagers]


def judge(config: GameConfig, typed_odds: Sequence[str]) -> list[dict[str, object]]:
    """What the grid says beside each of these odds."""
    rows: list[dict[str, object]] = []
    for wager, typed in zip(config.wagers(), typed_odds, strict=True):
        try:
            wager = at_typed_odds(wager, typed)
            verdict, alarm = wager.return_percent, wager.returns > 1
            if alarm:
                verdict += f", in the player's favour. The highest safe odds are {wager.highest_safe_odds}."
        except ValueError as problem:
            verdict, alarm = str(problem), True
        rows.append({"name": wager.name, "chance": wager.win_percent, "odds": typed, "says": verdict, "alarm": alarm})
    return rows


class OddsGrid(forms.Widget):
    template_name = "partners/odds_grid.html"
    use_fieldset = True

    class Media:
        js = (forms.Script("partners/odds.js", type="module"),)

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
        return {"name": name, "rows": judge(self.config, value), "input_classes": " ".join(INPUT_CLASSES)}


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
                odds.append(str(at_typed_odds(wager, typed).odds))
            except ValueError as problem:
                problems.append(f"{wager.name}: {problem}")
        if problems:
            raise forms.ValidationError(problems)
        return self.config.arrange_odds(odds)
