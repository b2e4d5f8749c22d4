"""Who is who: operators, their staff, their players and the currencies they play in."""

import secrets
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, RegexValidator
from django.db import models
from django.utils import timezone

from core.amounts import Denomination

MAX_NAME = 64
MAX_EXTERNAL_ID = 128


def new_stamp() -> str:
    return secrets.token_hex(8)


class Currency(models.Model):
    code = models.CharField(
        primary_key=True,
        max_length=8,
        validators=[RegexValidator(r"\A[A-Z0-9]{2,8}\Z", "Use 2 to 8 capital letters or digits.")],
    )
    decimals = models.PositiveSmallIntegerField(validators=[MaxValueValidator(8)])
    play_money = models.BooleanField(default=False)

    class Meta:
        ordering = ("code",)
        verbose_name_plural = "currencies"

    def __str__(self) -> str:
        return self.code

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.clean()
        super().save(*args, **kwargs)

    def clean(self) -> None:
        used = Currency.objects.filter(pk=self.pk, partners__isnull=False)
        if used.exclude(decimals=self.decimals, play_money=self.play_money).exists():
            raise ValidationError(f"{self.code} is in use, and changing it would change what balances mean.")

    @property
    def money(self) -> Denomination:
        return Denomination(self.code, self.decimals)


class Partner(models.Model):
    name = models.CharField(max_length=MAX_NAME, unique=True)
    currencies = models.ManyToManyField(
        Currency, related_name="partners", help_text="Each one gets default configs for every game."
    )
    accent = models.CharField(
        "accent colour",
        max_length=7,
        default="#f5c451",
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Write the colour like #f5c451.")],
    )
    is_house = models.BooleanField(default=False, editable=False)
    guests_allowed = models.BooleanField(default=True, help_text="Whether visitors may press Play.")
    # Changes with any of the partner's configs. A bet reads it with the player, to know if its cache is current.
    config_stamp = models.CharField(max_length=16, default=new_stamp, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ("name",)
        constraints = (
            models.UniqueConstraint(fields=["is_house"], condition=models.Q(is_house=True), name="one_house"),
        )

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.config_stamp = new_stamp()  # Writing back the one that was read could revive an old config.
        super().save(*args, **kwargs)


class Logo(models.Model):
    """In the database, so that every server has it."""

    partner = models.OneToOneField(Partner, models.CASCADE, primary_key=True, related_name="logo")
    content_type = models.CharField(max_length=32)
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Logo of {self.partner}"


class Staff(models.Model):
    """Lets a user into the admin, to see and change one partner."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="staff")
    partner = models.ForeignKey(Partner, models.PROTECT, related_name="staff")

    class Meta:
        verbose_name = verbose_name_plural = "partner's staff"

    def __str__(self) -> str:
        return f"{self.user} at {self.partner}"


class Player(models.Model):
    """All that identifies a person is here: other tables know a player by this row's id alone."""

    partner = models.ForeignKey(Partner, models.PROTECT, related_name="players", db_index=False)
    external_id = models.CharField("partner's id", max_length=MAX_EXTERNAL_ID)
    name = models.CharField(max_length=MAX_NAME)
    currency = models.ForeignKey(Currency, models.PROTECT, related_name="+")
    blocked = models.BooleanField(default=False, help_text="A blocked player can still leave a table.")
    blocked_until = models.DateTimeField(null=True, blank=True, help_text="In UTC. Leave empty for no end.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["partner", "external_id"], name="one_player_per_id"),)

    def __str__(self) -> str:
        return f"Account {self.pk}"  # The admin's log keeps this text, so it must name nobody.
