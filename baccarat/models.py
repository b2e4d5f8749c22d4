from collections.abc import Callable
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from baccarat.rules import chances
from baccarat.rules.bets import Layout, Limits, Paytable, Spot, Stakes, lay_out
from core.odds import Wager, read_odds
from partners.models import Currency, GameConfig, Player

DEFAULT_ODDS = {"player": "1", "banker": "1", "tie": "8", "dragon7": "40", "panda": "25"}


class BaccaratConfig(GameConfig):
    game = "baccarat"
    amount_fields = (*GameConfig.amount_fields, "side_bet_max")

    side_bet_max = models.PositiveBigIntegerField(
        "largest side bet",
        null=True,
        blank=True,
        help_text="On each of Tie, Dragon 7 and Panda. Leave empty for a tenth of the largest bet.",
    )
    odds = models.JSONField(help_text="The odds of each spot, as decimal strings.")
    dragon7_push = models.BooleanField(
        "Dragon 7 push",
        default=True,
        help_text="Banker bets are returned, not paid, on a Dragon 7. Without the push, pay Banker 0.95.",
    )
    autobet_allowed = models.BooleanField(default=True, help_text="Some countries forbid autobet.")

    @classmethod
    def defaults(cls, currency: Currency) -> dict[str, Any]:
        return {"odds": dict(DEFAULT_ODDS)} | ({"bet_min": 0} if currency.play_money else {})

    def clean(self) -> None:
        if not isinstance(self.odds, dict) or self.odds.keys() != DEFAULT_ODDS.keys():
            raise ValidationError(f"There must be odds for each of {', '.join(DEFAULT_ODDS)}.")
        try:
            self.odds = {spot: read_odds(self.odds[spot]) for spot in DEFAULT_ODDS}
        except ValueError as problem:
            raise ValidationError(f"Odds {problem}.") from None
        super().clean()

    def wagers(self) -> list[Wager]:
        return chances.wagers(self.read_paytable())

    def arrange_odds(self, odds: list[str]) -> object:
        return dict(zip(DEFAULT_ODDS, odds, strict=True))

    @property
    def offers_autobet(self) -> bool:
        return self.autobet_allowed and self.partner.autobet_allowed

    def read_paytable(self) -> Paytable:
        return read_paytable(self.odds, self.dragon7_push)

    paytable = cached_property(read_paytable)

    @cached_property
    def limits(self) -> Limits:
        side = self.bet_max // 10 if self.side_bet_max is None else self.side_bet_max
        return Limits(self.bet_min, self.bet_max, side)

    def layout(self, stakes: Stakes) -> Layout:
        return self._layouts(*stakes.items())

    @cached_property
    def _layouts(self) -> Callable[..., Layout]:
        """Players make the same bets again and again."""
        return lru_cache(256)(lambda *bets: lay_out(dict(bets), self.limits, self.paytable, self.currency.money))


def read_paytable(odds: dict[str, str], dragon7_push: bool) -> Paytable:
    return Paytable({spot: Decimal(odds[spot]) for spot in Spot}, dragon7_push)


class Autobet(models.Model):
    player = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="+")
    run = models.TextField(blank=True, help_text="A `Run` as JSON, or empty when none is running.")

    def __str__(self) -> str:
        return f"Autobet of player {self.pk}"
