"""Totals by day, so that no report reads the ledger. All of this can be counted again from it."""

from django.db import models

from partners.models import Currency, Partner

ALL_GAMES = ""


class Tally(models.Model):
    """How a partner's totals stand."""

    partner = models.OneToOneField(Partner, models.PROTECT, primary_key=True, related_name="tally")
    time_zone = models.CharField(max_length=64, help_text="The one by which its days were cut.")
    turn = models.PositiveBigIntegerField(default=0, help_text="Goes up with each change to the totals.")

    def __str__(self) -> str:
        return f"Tally of partner {self.pk}"


class DayTotal(models.Model):
    """The row for ALL_GAMES has the day's players, and the money that moved outside rounds."""

    partner = models.ForeignKey(Partner, models.PROTECT, related_name="+", db_index=False)
    currency = models.ForeignKey(Currency, models.PROTECT, related_name="+", db_index=False)
    day = models.DateField()
    game = models.CharField(max_length=32, blank=True)
    figures = models.JSONField(default=dict, help_text="Whole numbers by name. A sum can outgrow a column's 64 bits.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["partner", "currency", "day", "game"], name="one_day_total"),)

    def __str__(self) -> str:
        return f"Total {self.pk}"


class Visit(models.Model):
    """A player whom a total has counted."""

    total = models.ForeignKey(DayTotal, models.CASCADE, related_name="visits", db_index=False)
    player_id = models.BigIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["total", "player_id"], name="one_visit"),)

    def __str__(self) -> str:
        return f"Visit {self.pk}"
