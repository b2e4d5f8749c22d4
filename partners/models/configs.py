"""The base of every game's config: one for each partner, game and currency."""

import functools
from collections.abc import Sequence
from typing import Any, ClassVar, NoReturn, Self, TypeVar

from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.core.validators import MaxValueValidator
from django.db import models, transaction
from django.utils import timezone

from core.amounts import MAX_AMOUNT
from core.games import GAMES
from core.models import AppendOnly
from core.odds import Wager
from core.phrases import Phrase
from core.refusals import Code, Refusal
from partners.models.partners import Currency, Partner, new_stamp

Config = TypeVar("Config", bound="GameConfig")


class ConfigQuerySet(models.QuerySet[Config]):
    def _only_through_save(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("Use save() on a config: it checks the odds, keeps the old version and tells the servers.")

    update = bulk_create = bulk_update = _only_through_save


class GameConfig(models.Model):
    class Status(models.IntegerChoices):
        ON = 1
        OFF = 2

    game: ClassVar[str]
    amount_fields: ClassVar[tuple[str, ...]] = ("bet_min", "bet_max")

    partner = models.ForeignKey(Partner, models.PROTECT, related_name="+")
    currency = models.ForeignKey(Currency, models.PROTECT, related_name="+")
    status = models.SmallIntegerField(choices=Status, default=Status.ON)
    bet_min = models.PositiveBigIntegerField("least bet", default=100)
    bet_max = models.PositiveBigIntegerField(
        "largest bet", default=1_000_000, validators=[MaxValueValidator(MAX_AMOUNT)]
    )
    version = models.PositiveIntegerField(default=0, editable=False)
    ctime = models.DateTimeField("created", auto_now_add=True)
    mtime = models.DateTimeField("changed", auto_now=True)

    objects = ConfigQuerySet.as_manager()

    class Meta:
        abstract = True
        constraints = (models.UniqueConstraint(fields=["partner", "currency"], name="one_%(class)s"),)

    def __str__(self) -> str:
        return f"{GAMES[self.game].title} at {self.partner} in {self.currency_id}"

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        """Always writes the whole row, since it is the whole that was checked."""
        self.full_clean()
        # This also locks the partner, so that two saves cannot take one version.
        Partner.objects.filter(pk=self.partner_id).update(config_stamp=new_stamp())
        self.version = self.versions().count() + 1
        super().save()
        self.versions().create(
            partner=self.partner, game=self.game, currency=self.currency, number=self.version, terms=self.terms()
        )

    def clean(self) -> None:
        if self.bet_min > self.bet_max:
            raise ValidationError("The least bet must not be more than the largest.")
        if not self.currency.play_money and (
            problems := [
                f"{wager.name} would return {wager.return_percent} of stakes. For real money that must not pass "
                f"100%: its highest safe odds are {wager.highest_safe_odds}."
                for wager in self.wagers()
                if wager.returns > 1
            ]
        ):
            raise ValidationError(problems)

    @classmethod
    def defaults(cls, currency: Currency) -> dict[str, Any]:
        """What a new config has in place of its fields' own defaults."""
        return {}

    @classmethod
    def current(cls, partner_id: int, currency: str, stamp: str) -> Self:
        """Shared between requests: read it, and never change it."""
        config: Self = _cached(cls, partner_id, currency, stamp)
        return config

    @property
    def active(self) -> bool:
        return self.status == self.Status.ON

    def check_active(self) -> None:
        if not self.active:
            raise Refusal(Code.GAME_DISABLED, Phrase("This game is switched off."))

    def wagers(self) -> Sequence[Wager]:
        """Every bet against the house that this config offers."""
        return ()

    def arrange_odds(self, odds: list[str]) -> object:
        """Odds in the order of `wagers`, as this config stores them."""
        return odds

    def terms(self) -> dict[str, Any]:
        """What the partner has set."""
        fields = (field for field in self._meta.concrete_fields if field.editable and not field.is_relation)
        return {field.name: getattr(self, field.name) for field in fields if not field.primary_key}

    def versions(self) -> models.QuerySet["ConfigVersion"]:
        return ConfigVersion.objects.filter(partner=self.partner_id, game=self.game, currency=self.currency_id)


@functools.lru_cache(maxsize=4096)
def _cached(model: type[GameConfig], partner_id: int, currency: str, stamp: str) -> Any:
    return model._default_manager.select_related("partner", "currency").get(partner=partner_id, currency=currency)


def config_models() -> dict[str, type[GameConfig]]:
    return {model.game: model for model in apps.get_models() if issubclass(model, GameConfig)}


def add_missing_configs(partner: Partner) -> None:
    for currency in partner.currencies.all():
        for model in config_models().values():
            model._default_manager.get_or_create(partner=partner, currency=currency, defaults=model.defaults(currency))


class ConfigVersion(AppendOnly):
    """A config as it was once saved."""

    partner = models.ForeignKey(Partner, models.PROTECT, related_name="+", db_index=False)
    game = models.CharField(max_length=32)
    currency = models.ForeignKey(Currency, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField()
    terms = models.JSONField(encoder=DjangoJSONEncoder)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["partner", "game", "currency", "number"], name="one_config_version"),
        )

    def __str__(self) -> str:
        return f"Version {self.number} of {self.config()}"

    def config(self) -> GameConfig:
        return config_models()[self.game](partner=self.partner, currency=self.currency, **self.terms)
