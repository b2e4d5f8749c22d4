"""The base of each game's config admin, and the versions that every save leaves."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import display_for_field
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst

from core.games import GAMES
from partners.admin.fields import AmountField, AmountsField, OddsField
from partners.admin.scoping import ScopedAdmin, labelled
from partners.models import ConfigVersion, GameConfig


class ConfigForm(forms.ModelForm[Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        money = self.instance.currency.money
        for name in self.instance.amount_fields:
            plain, kind = self.fields[name], AmountsField if isinstance(self.initial[name], list) else AmountField
            label = f"{plain.label} ({money.code})"
            self.fields[name] = kind(money, label=label, required=plain.required, help_text=plain.help_text)
        if "odds" in self.fields:
            self.fields["odds"] = OddsField(
                self.instance, help_text="A win pays the stake times the odds, and the stake."
            )


class ConfigAdmin(ScopedAdmin):
    """A config is made when its partner gets a currency, and is then only ever changed."""

    changeable = True
    form = ConfigForm
    list_display = ("__str__", "status", "limits", "returns", "version", "mtime")
    list_select_related = ("partner", "currency")
    list_filter = ("status",)
    readonly_fields = ("partner", "currency", "versions")
    ordering = ("partner__name", "currency")

    class Media:
        css = {"all": ["partners/admin.css"]}  # noqa: RUF012

    def get_fields(self, request: Any, obj: Any = None) -> list[Any]:
        return ["partner", "currency", *self.model().terms(), "versions"]

    def limits(self, config: GameConfig) -> str:
        return f"{config.currency.money.show(config.bet_min)} to {config.currency.money.show(config.bet_max)}"

    @admin.display(description="return to player")
    def returns(self, config: GameConfig) -> str | None:
        wagers = sorted(config.wagers(), key=lambda wager: wager.returns)
        return f"{wagers[0].return_percent} to {wagers[-1].return_percent}" if wagers else None

    def versions(self, config: GameConfig) -> str:
        query = urlencode(
            {"partner__id__exact": config.partner_id, "game": config.game, "currency": config.currency_id}
        )
        url = reverse("admin:partners_configversion_changelist")
        return format_html('This is version {}. <a href="{}?{}">See them all</a>', config.version, url, query)


@admin.register(ConfigVersion)
class ConfigVersionAdmin(ScopedAdmin):
    list_display = ("__str__", "saved_at")
    list_select_related = ("partner", "currency")
    fields = ("partner", "game_title", "currency", "number", "saved_at", "settings", "odds")
    ordering = ("-id",)
    Media = ConfigAdmin.Media

    @admin.display(description="game")
    def game_title(self, version: ConfigVersion) -> str:
        return GAMES[version.game].title

    def settings(self, version: ConfigVersion) -> str:
        config = version.config()
        fields = [field for field in config._meta.concrete_fields if field.name in version.terms.keys() - {"odds"}]
        return labelled((capfirst(field.verbose_name), _in_words(config, field)) for field in fields)

    def odds(self, version: ConfigVersion) -> str:
        rows = [(wager, None) for wager in version.config().wagers()]
        return render_to_string("partners/odds_grid.html", {"rows": rows}) if rows else "-"


def _in_words(config: GameConfig, field: Any) -> str:
    value = getattr(config, field.name)
    if value is not None and field.name in config.amount_fields:
        return "; ".join(map(config.currency.money.show, value if isinstance(value, list) else [value]))
    return ", ".join(value) if isinstance(value, list) else display_for_field(value, field, "-")
