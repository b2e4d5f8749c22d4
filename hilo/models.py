from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from core.models import AppendOnly, Quick
from core.odds import Wager, read_odds
from fairness.models import SeedPair
from hilo import rules
from partners.models import Currency, GameConfig, Partner, Player
from wallet.models import Round


class HiLoConfig(GameConfig):
    game = "hilo"

    odds = models.JSONField(help_text="The odds of LO on each face from 2 to Q, as decimal strings.")

    class Meta(GameConfig.Meta):
        db_table = "hi_lo_config"
        verbose_name = "Hi-Lo config"

    @classmethod
    def defaults(cls, currency: Currency) -> dict[str, Any]:
        return {"odds": list(rules.STANDARD_ODDS if currency.play_money else rules.REAL_MONEY_ODDS)}

    def clean(self) -> None:
        if not isinstance(self.odds, list | tuple) or len(self.odds) != len(rules.FACES_UP):
            raise ValidationError("There must be odds for each of the eleven faces from 2 to Q.")
        try:
            self.odds = [read_odds(odds) for odds in self.odds]
        except ValueError as problem:
            raise ValidationError(f"Odds {problem}.") from None
        if not self.bet_min:
            raise ValidationError("Hi-Lo has no free play: the least bet must be more than 0.")
        super().clean()

    def wagers(self) -> list[Wager]:
        return self.read_table().wagers()

    def read_table(self) -> rules.OddsTable:
        return rules.OddsTable.of(self.odds)

    table = cached_property(read_table)


class Status(models.IntegerChoices):
    ACTIVE = 1
    USED = 2
    EXPIRED = 3


class CardBatch(Quick):
    """A first card that has been shown. The second is not stored: it follows from the seeds."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_column="user_id", db_index=False)
    first_card = models.CharField(max_length=2)
    seed_pair = models.ForeignKey(SeedPair, models.PROTECT, related_name="+", db_index=False)
    nonce = models.PositiveBigIntegerField()
    odds = models.TextField(help_text="The partner's table when the card was shown.")
    status = models.SmallIntegerField(choices=Status, default=Status.ACTIVE)
    ctime = models.DateTimeField()
    mtime = models.DateTimeField()

    class Meta:
        db_table = "hi_lo_card_batch"
        indexes = (models.Index(fields=["status", "ctime"], name="batches_by_age"),)

    def __str__(self) -> str:
        return f"Batch {self.pk}"


class GameRecord(AppendOnly):
    """A bet that was played, with all that its reply held."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_column="user_id", db_index=False)
    partner = models.ForeignKey(Partner, models.PROTECT, related_name="+", db_index=False)
    hi_lo_batch = models.OneToOneField(CardBatch, models.PROTECT, related_name="record")
    round = models.OneToOneField(Round, models.PROTECT, related_name="hi_lo_record")
    first_card = models.CharField(max_length=2)
    second_card = models.CharField(max_length=2)
    game_type = models.CharField(max_length=2)
    by_number = models.BooleanField(help_text="The request gave game_type as a number, so the reply does.")
    bet_amount = models.PositiveBigIntegerField()
    result_type = models.SmallIntegerField()
    reward_amount = models.PositiveBigIntegerField()
    balance = models.PositiveBigIntegerField()
    status = models.SmallIntegerField(choices=Status, default=Status.ACTIVE)
    ctime = models.DateTimeField()
    mtime = models.DateTimeField()

    class Meta:
        db_table = "hi_lo_game_record"

    def __str__(self) -> str:
        return f"Hi-Lo record {self.pk}"
