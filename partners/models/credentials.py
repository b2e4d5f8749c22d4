"""API keys, players' tokens and launch codes. Only their hashes are stored."""

import hashlib
import secrets
from datetime import timedelta
from typing import Self

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone

from partners.models.partners import Partner, Player

MAX_LIVE_KEYS = 2
TOKEN_IDLE = timedelta(minutes=30)
HOUSE_TOKEN_IDLE = timedelta(days=30)
LAUNCH_LIFE = timedelta(minutes=5)


def digest_of(secret: str) -> str:
    """A secret is 256 random bits, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Credential(models.Model):
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        abstract = True

    def issue(self) -> str:
        """Save this with a new secret, and return the secret for the only time."""
        secret = secrets.token_hex(32)
        self.digest = digest_of(secret)
        self.save()
        return secret


class ApiKey(Credential):
    partner = models.ForeignKey(Partner, models.PROTECT, related_name="keys")
    revoked_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = "API key"

    def __str__(self) -> str:
        return f"API key {self.pk}"

    @transaction.atomic
    def issue(self) -> str:
        Partner.objects.select_for_update(no_key=True).get(pk=self.partner_id)
        self.clean()
        return super().issue()

    def clean(self) -> None:
        live = ApiKey.objects.filter(partner=self.partner_id, revoked_at=None)
        if self._state.adding and live.count() >= MAX_LIVE_KEYS:
            raise ValidationError(f"A partner holds at most {MAX_LIVE_KEYS} keys: revoke one first.")


class Token(Credential):
    """Revoking a token deletes it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    idle_seconds = models.PositiveIntegerField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Token {self.pk}"

    @classmethod
    def of(cls, player: Player) -> Self:
        idle = HOUSE_TOKEN_IDLE if player.partner.is_house else TOKEN_IDLE
        return cls(player=player, idle_seconds=int(idle.total_seconds()), expires_at=timezone.now() + idle)


class Launch(Credential):
    """The code in a launch URL."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="launches")
    game = models.CharField(max_length=32, blank=True)
    return_url = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Launch {self.pk}"

    @classmethod
    def redeem(cls, code: str) -> "Launch | None":
        launch = Launch.objects.filter(digest=digest_of(code), created_at__gt=timezone.now() - LAUNCH_LIFE).first()
        # Of two browsers that race for one code, only one deletes it.
        return launch if launch and launch.delete()[0] else None
