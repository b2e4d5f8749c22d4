"""Who is who: operators, their staff, their players and the currencies they play in."""

import functools
import secrets
from base64 import b64encode
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, RegexValidator
from django.db import models
from django.utils import timezone

from core.amounts import Denomination

MAX_NAME = 64
MAX_EXTERNAL_ID = 128
MAX_ROUND_MS = 30_000


def new_stamp() -> str:
    return secrets.token_hex(8)


def new_wallet_secret() -> str:
    return f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"


def check_wallet_url(url: str) -> None:
    try:
        parts = urlsplit(url)
    except ValueError:
        return  # The field's own validator says so.
    if parts.scheme != "https" and not (parts.scheme == "http" and parts.hostname in ("localhost", "127.0.0.1", "::1")):
        raise ValidationError("A wallet URL must begin with https://, unless it is on this machine's loopback.")
    if "?" in url or "#" in url or parts.username is not None:
        raise ValidationError("A wallet URL can have no query, fragment or password: /debit is added to its end.")


@functools.cache
def time_zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones() - {"localtime", "Factory"})]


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
    time_zone = models.CharField(
        max_length=64, choices=time_zones, default="UTC", help_text="Days begin by it, in reports and players' limits."
    )
    autobet_allowed = models.BooleanField(default=True, help_text="Switch this off to forbid it in every currency.")
    least_round_ms = models.PositiveIntegerField(
        "least time for a round (ms)", default=0, validators=[MaxValueValidator(MAX_ROUND_MS)]
    )
    origins = models.JSONField(default=list, blank=True)
    wallet_url = models.URLField(
        "wallet URL",
        max_length=512,
        blank=True,
        validators=[check_wallet_url],
        help_text="If the partner keeps its players' money itself.",
    )
    wallet_secret = models.CharField(max_length=64, blank=True, editable=False)
    # Changes with the partner or any of its configs. A bet reads it with the player, to know if its cache is current.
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
        if self.wallet_url and not self.wallet_secret:
            self.wallet_secret = new_wallet_secret()
        super().save(*args, **kwargs)

    def clean(self) -> None:
        was = Partner.objects.filter(pk=self.pk).first()
        if was and bool(was.wallet_url) != bool(self.wallet_url) and (self.is_house or self.players.exists()):
            raise ValidationError("Who keeps the money cannot change once there are players. Make a new partner.")

    @staticmethod
    @functools.lru_cache(maxsize=1024)
    def current(partner_id: int, stamp: str) -> "Partner":
        """Shared between requests: read it, and never change it."""
        return Partner.objects.get(pk=partner_id)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Logo(models.Model):
    """In the database, so that every server has it."""

    partner = models.OneToOneField(Partner, models.CASCADE, primary_key=True, related_name="logo")
    content_type = models.CharField(max_length=32)
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Logo of {self.partner}"


class Staff(models.Model):
    """Lets a user into the admin, for one partner."""

    class Role(models.IntegerChoices):
        """Each may do all that those before it may."""

        READ_ONLY = 1, "Read-only"
        SUPPORT = 2
        OWNER = 3

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="staff")
    partner = models.ForeignKey(Partner, models.PROTECT, related_name="staff")
    role = models.SmallIntegerField(
        choices=Role,
        default=Role.READ_ONLY,
        help_text="Support also blocks players, corrects balances and closes tables. An owner does everything.",
    )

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
    blocked_until = models.DateTimeField(null=True, blank=True, help_text="Leave empty for no end.")
    # The player's own doing, which nobody can shorten.
    excluded_until = models.DateTimeField(null=True, editable=False)
    reminder_minutes = models.PositiveSmallIntegerField(default=60, editable=False)
    erased_at = models.DateTimeField(null=True, editable=False)
    # What an erased player who may not play is known by, should their id come again.
    barred_as = models.CharField(max_length=64, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["partner", "external_id"], name="one_player_per_id"),)
        indexes = (
            models.Index(fields=["partner", "id"], name="players_of_partner"),
            models.Index(fields=["barred_as"], name="players_barred_as"),
        )

    def __str__(self) -> str:
        return f"Account {self.pk}"  # The admin's log keeps this text, so it must name nobody.
