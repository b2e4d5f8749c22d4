import math
import uuid
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from cards.dealing import commitment
from core.amounts import MAX_AMOUNT
from core.models import AppendOnly, Quick
from core.phrases import Phrase
from fairness.models import SeedPair, new_server_seed
from partners.models import Currency, GameConfig, Partner
from teenpatti.rules import table as rules
from teenpatti.rules.hand import Terms
from teenpatti.rules.ranking import Variant

# The least and the most of each clock, in seconds.
CLOCKS = {"turn_seconds": (1, 120), "pause_seconds": (0, 30), "reveal_after_seconds": (0, 365 * 86_400)}
MAX_BOOTS = 12


def _within(clock: str) -> list[Any]:
    return [MinValueValidator(CLOCKS[clock][0]), MaxValueValidator(CLOCKS[clock][1])]


class TeenPattiConfig(GameConfig):
    """The bet limits bound a table's boot."""

    game = "teenpatti"
    amount_fields = (*GameConfig.amount_fields, "boots", "rake_cap")

    boots = models.JSONField(
        blank=True,
        help_text="One on each line. Each that is within the bet limits gets a public table of each variant.",
    )
    variants = models.JSONField()
    turn_seconds = models.PositiveIntegerField(default=25, validators=_within("turn_seconds"))
    pause_seconds = models.PositiveIntegerField(
        default=3, validators=_within("pause_seconds"), help_text="Between hands."
    )
    reveal_after_seconds = models.PositiveIntegerField(
        default=86_400,
        validators=_within("reveal_after_seconds"),
        help_text="A hand's seed gives away its folded cards, so it stays secret this long.",
    )
    rake_percent = models.DecimalField(
        max_digits=4, decimal_places=2, default=0, validators=[MinValueValidator(0), MaxValueValidator(50)]
    )
    rake_cap = models.PositiveBigIntegerField(null=True, blank=True, help_text="For one hand. Leave empty for no cap.")
    private_tables = models.BooleanField(default=False, help_text="Players may open tables and share them by link.")
    no_limit_tables = models.BooleanField("no-limit tables", default=False, help_text="A private table may be one.")
    bots = models.BooleanField(default=False, help_text="Bots keep players company. For play money only.")

    class Meta(GameConfig.Meta):
        verbose_name = "Teen Patti config"

    @classmethod
    def defaults(cls, currency: Currency) -> dict[str, Any]:
        extras = dict.fromkeys(["private_tables", "no_limit_tables", "bots"], currency.play_money)
        return {"boots": [100, 1000, 10_000], "variants": [variant.value for variant in Variant], **extras}

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        self.open_public_tables()

    def clean(self) -> None:
        boots, variants = self.boots, self.variants
        if not isinstance(boots, list) or not all(type(boot) is int and 0 < boot <= MAX_AMOUNT for boot in boots):
            raise ValidationError("Each boot must be an amount above 0.")
        if len(boots) > MAX_BOOTS:
            raise ValidationError(f"There can be at most {MAX_BOOTS} boots.")
        if not isinstance(variants, list) or not all(variant in list(Variant) for variant in variants):
            raise ValidationError(f"The variants are {', '.join(Variant)}.")
        if self.bots and not self.currency.play_money:
            raise ValidationError("Bots play for play money only.")
        self.boots = sorted(set(boots))
        super().clean()

    def objection_to(self, table: "Table") -> str | None:
        """Why no hand may be dealt at this table, if none may."""
        if not self.active:
            return Phrase("This game is switched off.")
        if table.closed:
            return Phrase("This table has been closed.")
        if table.private and not self.private_tables:
            return Phrase("Private tables are switched off.")
        if table.no_limit and not self.no_limit_tables:
            return Phrase("No-limit tables are switched off.")
        if table.variant not in self.variants:
            return Phrase("The variants on offer are %(variants)s.", variants=", ".join(self.variants))
        if not self.bet_min <= table.boot <= self.bet_max or not (table.private or table.boot in self.boots):
            return Phrase("This boot is no longer on offer.")
        return None

    def public_tables(self) -> list["Table"]:
        tables = Table.objects.filter(partner=self.partner_id, currency=self.currency_id, private=False, closed=False)
        return [table for table in tables.defer("saved_state").order_by("created_at") if not self.objection_to(table)]

    def open_public_tables(self) -> list["Table"]:
        """See that each boot and variant has a table with a free seat. Gives all public tables."""
        tables = self.public_tables()
        with_room = {(table.boot, table.variant) for table in tables if table.seated < table.seats}
        for boot in self.boots:
            for variant in self.variants:
                table = Table(partner_id=self.partner_id, currency_id=self.currency_id, boot=boot, variant=variant)
                if (boot, variant) not in with_room and not self.objection_to(table):
                    table.save()
                    tables.append(table)
        return tables


class Table(Quick):
    """Its state holds live cards and its next seed is secret, so the admin shows neither."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)  # all that guards a private table
    partner = models.ForeignKey(Partner, models.PROTECT, related_name="+", db_index=False)
    currency = models.ForeignKey(Currency, models.PROTECT, related_name="+")
    private = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    boot = models.PositiveBigIntegerField()
    variant = models.CharField(max_length=16)
    seats = models.PositiveSmallIntegerField(default=rules.MAX_SEATS)
    no_limit = models.BooleanField(default=False)
    bots = models.BooleanField(default=True)
    # A host's choices. Where there is none, the partner's config holds.
    turn_seconds = models.PositiveIntegerField(null=True)
    pause_seconds = models.PositiveIntegerField(null=True)
    reveal_after_seconds = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    next_server_seed = models.CharField(max_length=64, default=new_server_seed)
    seed_pair = models.ForeignKey(SeedPair, models.PROTECT, null=True, related_name="+", db_index=False)
    saved_state = models.TextField(blank=True, help_text="JSON, or empty until somebody sits down.")
    # Copied from the state, for queries.
    version = models.PositiveBigIntegerField(default=0)
    seated = models.PositiveSmallIntegerField(default=0, help_text="People. A bot gives way, so it does not count.")
    wake_at = models.DateTimeField(null=True, db_index=True)
    active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (models.Index(fields=["partner", "currency", "private"], name="tables_of_partner"),)

    def __str__(self) -> str:
        return f"Table {self.pk}"

    @property
    def variant_label(self) -> str:
        return Variant(self.variant).label

    @cached_property
    def state(self) -> rules.Table:
        if self.saved_state:
            return rules.Table.read(self.saved_state)
        terms = Terms(self.boot, Variant(self.variant), self.no_limit)
        return rules.Table((None,) * self.seats, terms, commitment(self.next_server_seed))

    def terms_under(self, config: TeenPattiConfig) -> Terms:
        clocks = {name: self._clock(name, config) for name in CLOCKS} | {"pause_seconds": self.pause_under(config)}
        rake = int(config.rake_percent * 100), config.rake_cap
        return Terms(self.boot, Variant(self.variant), self.no_limit, *rake, **clocks, config_version=config.version)

    def pause_under(self, config: TeenPattiConfig) -> int:
        """A hand can be over at once, so it is the pause that keeps to the partner's least time for a round."""
        return max(self._clock("pause_seconds", config), math.ceil(config.partner.least_round_ms / 1000))

    def _clock(self, name: str, config: TeenPattiConfig) -> int:
        return int(getattr(config if getattr(self, name) is None else self, name))


class Hand(AppendOnly):
    id = models.UUIDField(primary_key=True)
    table = models.ForeignKey(Table, models.PROTECT, related_name="hands", db_index=False)
    number = models.PositiveBigIntegerField()
    seed_pair = models.OneToOneField(SeedPair, models.PROTECT, related_name="+")
    record = models.TextField(help_text="The very text that was hashed.")
    record_hash = models.CharField(max_length=64)
    rake = models.PositiveBigIntegerField()
    ended_version = models.PositiveBigIntegerField()
    ended_state = models.TextField(help_text="The table as the hand left it, less the hand, which can be replayed.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["table", "number"], name="one_hand_per_number"),)
        indexes = (
            models.Index(fields=["table", "ended_version"], name="hands_by_version"),
            models.Index(fields=["record_hash"], name="hands_by_hash"),
        )

    def __str__(self) -> str:
        return f"Hand {self.pk}"
