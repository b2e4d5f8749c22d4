import secrets
from typing import Self

from django.db import models
from django.utils import timezone

from cards.dealing import commitment


def new_server_seed() -> str:
    return secrets.token_hex(32)


class SeedPair(models.Model):
    """A server seed and the client seed that goes with it: a player's, or that of one hand at a table.

    Until `revealed_at`, the server seed leaves this row only to deal cards. That is why no admin shows it.
    """

    server_seed = models.CharField(max_length=64)
    server_seed_hash = models.CharField(max_length=64)
    client_seed = models.TextField(blank=True)
    # Committed before the player chooses the client seed that will go with it. Emptied when it is taken up.
    next_server_seed = models.CharField(max_length=64, blank=True)
    previous = models.OneToOneField("self", models.PROTECT, null=True, related_name="+")
    revealed_at = models.DateTimeField(null=True)
    final_nonce = models.PositiveBigIntegerField(null=True)

    class Meta:
        indexes = (models.Index(fields=["server_seed_hash"], name="seed_pairs_by_hash"),)

    def __str__(self) -> str:
        return f"Seed pair {self.pk}"

    @classmethod
    def of(cls, server_seed: str, client_seed: str, **others: object) -> Self:
        return cls(server_seed=server_seed, server_seed_hash=commitment(server_seed), client_seed=client_seed, **others)

    @classmethod
    def first(cls, previous: "SeedPair | None" = None) -> Self:
        """A new player's pair. It proves nothing until they bring a client seed of their own."""
        pair = cls.of(new_server_seed(), secrets.token_hex(8), next_server_seed=new_server_seed(), previous=previous)
        pair.save()
        return pair

    def retire(self, final_nonce: int, client_seed: str) -> "SeedPair":
        """Reveal this pair, and return the one that follows it."""
        successor = SeedPair.of(self.next_server_seed, client_seed, next_server_seed=new_server_seed(), previous=self)
        self.revealed_at, self.final_nonce, self.next_server_seed = timezone.now(), final_nonce, ""
        self.save()
        successor.save()
        return successor

    def abandon(self, final_nonce: int) -> "SeedPair":
        """As `retire`, but the next seed is never used either. What follows is like a first pair."""
        self.revealed_at, self.final_nonce = timezone.now(), final_nonce
        self.save()
        return SeedPair.first(previous=self)

    @classmethod
    def unchosen(cls) -> models.QuerySet["SeedPair"]:
        """Those whose client seed the server chose."""
        return cls.objects.filter(models.Q(previous=None) | models.Q(previous__next_server_seed__gt=""))

    @property
    def revealed_seed(self) -> str | None:
        return self.server_seed if self.revealed_at and self.revealed_at <= timezone.now() else None
