"""The books. A balance is the sum of its entries, and every entry names its cause."""

import secrets
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count
from uuid import UUID

from django.db import models
from django.db.models import Q, Sum
from uuid_utils.compat import uuid7

from core.models import AppendOnly, Quick
from fairness.models import SeedPair
from partners.models import Partner, Player
from partners.models.partners import MAX_EXTERNAL_ID

# Bets and deposits keep a balance within MAX_AMOUNT, but a cash-out is never refused and may pass it.
# This bound is for SQLite, where a sum past 2^63 would quietly become a float.
BALANCE_CEILING = 10**18
# A process has this long to finish a call to a wallet. After that, any other takes it for dead.
CALL_LEASE = timedelta(seconds=8)
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def first_round_id_at(time: datetime) -> UUID:
    """A round's id is a UUIDv7 of its time to the microsecond, so an index of ids also finds a day's rounds."""
    milliseconds, microseconds = divmod((time - EPOCH) // timedelta(microseconds=1), 1000)
    return UUID(int=milliseconds << 80 | 7 << 76 | microseconds * 4096 // 1000 << 64 | 2 << 62)


def round_ids_at(time: datetime) -> Iterator[UUID]:
    for number in count(first_round_id_at(time).int + secrets.randbits(61)):
        yield UUID(int=number)


class Wallet(models.Model):
    """The row whose lock guards all that is a player's: balance, nonce, limits, autobet and repeats."""

    player = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="wallet")
    balance = models.BigIntegerField(default=0)
    seed_pair = models.OneToOneField(SeedPair, models.PROTECT, related_name="+")
    nonce = models.PositiveBigIntegerField(default=0)
    elsewhere = models.PositiveBigIntegerField(
        default=0, help_text="What the partner's own wallet was last known to hold."
    )
    safeguards = models.TextField(blank=True, help_text="A `Safeguards` as JSON, or empty where there are none.")

    class Meta:
        constraints = (
            models.CheckConstraint(condition=Q(balance__range=(0, BALANCE_CEILING)), name="balance_in_range"),
        )

    def __str__(self) -> str:
        return f"Wallet {self.pk}"


class Round(AppendOnly):
    """One player's part in one deal."""

    id = models.UUIDField(primary_key=True)
    partner = models.ForeignKey(Partner, models.PROTECT, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="rounds", db_index=False)
    game = models.CharField(max_length=32)
    config_version = models.PositiveIntegerField()
    seed_pair = models.ForeignKey(SeedPair, models.PROTECT, related_name="+", db_index=False)
    nonce = models.PositiveBigIntegerField()
    cards = models.TextField(help_text="Those that the player saw, in dealing order.")
    stake = models.PositiveBigIntegerField()
    payout = models.PositiveBigIntegerField(help_text="Stake included.")
    detail = models.JSONField()  # the game's own account of the bet and its odds, as history shows it
    time = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["seed_pair", "nonce", "player"], name="one_round_per_nonce"),)
        indexes = (
            models.Index(fields=["player", "game", "id"], name="rounds_of_player"),
            models.Index(fields=["partner", "game", "id"], name="rounds_of_partner"),
        )

    def __str__(self) -> str:
        return f"Round {self.pk}"


class Kind(models.TextChoices):
    BET = "bet"
    REWARD = "reward"
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"
    BUY_IN = "buy_in", "Buy-in"
    CASH_OUT = "cash_out", "Cash-out"
    CORRECTION = "correction"


class Debit(Quick):
    """Money asked of a partner's wallet, and the one call that closes it: one row cannot be closed in two ways."""

    class State(models.TextChoices):
        SENT = "sent", "Waiting for its answer"
        REFUSED = "refused"
        AT_TABLE = "at_table", "At a table"
        OWED = "owed"
        HELD = "held", "Held since a restore"
        CLOSED = "closed"

    class Closing(models.TextChoices):
        CREDIT = "credit"
        ROLLBACK = "rollback"

    id = models.UUIDField("debit's id", primary_key=True, default=uuid7)
    partner = models.ForeignKey(Partner, models.PROTECT, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    game = models.CharField(max_length=32)
    round_id = models.UUIDField(db_index=True)  # A buy-in has one too, though it is no round.
    table_id = models.UUIDField(null=True)
    amount = models.PositiveBigIntegerField()
    time = models.DateTimeField()
    state = models.CharField(max_length=8, choices=State, default=State.SENT)
    closing = models.CharField(max_length=8, choices=Closing, blank=True)
    closing_amount = models.PositiveBigIntegerField(default=0)
    due_at = models.DateTimeField("next try", null=True)
    tries = models.PositiveIntegerField("failed tries", default=0)
    last_answer = models.CharField("last problem", max_length=200, blank=True)

    class Meta:
        verbose_name = "wallet call"
        indexes = (
            models.Index(fields=["partner", "due_at"], condition=Q(due_at__isnull=False), name="debits_due"),
            models.Index(fields=["partner", "time"], condition=Q(state="held"), name="debits_held"),
            models.Index(fields=["player", "state"], name="debits_of_player"),
        )

    def __str__(self) -> str:
        return f"Debit {self.pk}"

    @staticmethod
    def other_id(call_id: UUID) -> UUID:
        """A debit's id gives that of the call that closes it, and the other way round."""
        return UUID(int=call_id.int ^ (2**48 - 1))

    @property
    def closing_id(self) -> UUID:
        return self.other_id(self.id)

    @classmethod
    def owed_to(cls, partner_id: int) -> models.QuerySet["Debit"]:
        return cls.objects.filter(partner=partner_id, due_at__isnull=False, state=cls.State.OWED)

    @classmethod
    def held_for(cls, partner_id: int) -> models.QuerySet["Debit"]:
        return cls.objects.filter(partner=partner_id, state=cls.State.HELD)


class Transfer(AppendOnly):
    """A partner's order to pay money in or out. With a reason, it is its staff's correction of a balance."""

    partner = models.ForeignKey(Partner, models.PROTECT, related_name="+", db_index=False)
    external_id = models.CharField(max_length=MAX_EXTERNAL_ID)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    amount = models.BigIntegerField(help_text="Negative for a withdrawal.")
    reason = models.TextField(blank=True)
    debit = models.ForeignKey(Debit, models.PROTECT, null=True, related_name="transfers")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["partner", "external_id"], name="one_transfer_per_id"),)

    def __str__(self) -> str:
        return self.external_id

    @property
    def kind(self) -> Kind:
        if self.reason:
            return Kind.CORRECTION
        return Kind.DEPOSIT if self.amount > 0 else Kind.WITHDRAWAL


class Entry(AppendOnly):
    partner = models.ForeignKey(Partner, models.PROTECT, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    amount = models.BigIntegerField(help_text="Negative where money left the balance.")
    balance = models.PositiveBigIntegerField("balance after")
    game = models.CharField(max_length=32, blank=True)
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="entries")
    transfer = models.ForeignKey(Transfer, models.PROTECT, null=True, related_name="entries", db_index=False)
    table_id = models.UUIDField("table", null=True)
    time = models.DateTimeField()
    # Its place in the partner's feed, or 0 until the feed reaches it: the one column that is written later.
    position = models.PositiveBigIntegerField("id in the feed", default=0)

    class Meta:
        verbose_name = "ledger entry"
        verbose_name_plural = "ledger"
        constraints = (
            models.CheckConstraint(
                condition=Q(kind=Kind.BET, amount__lt=0, round__isnull=False)
                | Q(kind=Kind.REWARD, amount__gt=0, round__isnull=False)
                | Q(kind=Kind.DEPOSIT, amount__gt=0, transfer__isnull=False)
                | Q(kind=Kind.WITHDRAWAL, amount__lt=0, transfer__isnull=False)
                | Q(kind=Kind.CORRECTION, transfer__isnull=False)
                | Q(kind=Kind.BUY_IN, amount__lt=0, table_id__isnull=False)
                | Q(kind=Kind.CASH_OUT, amount__gt=0, table_id__isnull=False),
                name="entry_names_its_cause",
            ),
            models.UniqueConstraint(
                fields=["transfer"], condition=Q(transfer__isnull=False), name="one_entry_per_transfer"
            ),
        )
        indexes = (
            models.Index(fields=["player", "id"], name="entries_of_player"),
            models.Index(fields=["partner", "position", "id"], name="entries_of_partner"),
            models.Index(fields=["partner", "kind", "time", "id"], name="entries_by_kind"),
        )

    def __str__(self) -> str:
        return f"Entry {self.pk}"


class Stack(models.Model):
    """A player's stay at a table, from their first buy-in to their cash-out."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    table_id = models.UUIDField()
    bought = models.PositiveBigIntegerField()
    cashed_out = models.PositiveBigIntegerField(default=0)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["table_id", "player"], condition=Q(closed_at=None), name="one_open_stack"),
        )
        indexes = (models.Index(fields=["player", "closed_at"], name="stacks_of_player"),)

    def __str__(self) -> str:
        return f"Stack {self.pk}"

    @classmethod
    def open(cls, player_id: int) -> models.QuerySet["Stack"]:
        return cls.objects.filter(player=player_id, closed_at=None)

    @classmethod
    def at_tables(cls, player_id: int) -> int:
        """What the player has bought in for, and not yet cashed out."""
        return int(cls.open(player_id).aggregate(bought=Sum("bought", default=0))["bought"])


class Slip(Quick):
    """See `wallet.slips`."""

    partner = models.ForeignKey(Partner, models.PROTECT, related_name="+")
    time = models.DateTimeField()
    lines = models.TextField()

    def __str__(self) -> str:
        return f"Slip {self.pk}"
