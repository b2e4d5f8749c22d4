"""The base of each game's config admin, and the versions that every save leaves."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import display_for_field
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils.text import capfirst

from core.amounts import Denomination
from partners.adminkit.fields import AmountField, AmountsField, PercentField
from partners.adminkit.markup import joined, labelled, link, list_of
from partners.adminkit.odds import OddsField, judge, odds_for_return
from partners.adminkit.scoping import Role, ScopedAdmin
from partners.models import ConfigVersion, GameConfig


class ConfigForm(forms.ModelForm[Any]):
    # Two people may have the page open. The second to save must not undo the first's change unawares.
    seen_version = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        money, self.initial["seen_version"] = self.instance.currency.money, self.instance.version
        for name in self.fields.keys() & self.instance.amount_fields:
            plain, kind = self.fields[name], AmountsField if isinstance(self.initial[name], list) else AmountField
            label = f"{plain.label} ({money.code})"
            self.fields[name] = kind(money, label=label, required=plain.required, help_text=plain.help_text)
        for name, plain in self.fields.items():
            if name.endswith("_seconds"):
                self.fields[name] = AmountField(Denomination("s", 0), label=plain.label, help_text=plain.help_text)
            elif name.endswith("_percent"):
                self.fields[name] = PercentField(label=plain.label, help_text=plain.help_text)
        if "odds" in self.fields:
            help_text = "A win pays the stake times the odds, and the stake."
            self.fields["odds"] = OddsField(self.instance, help_text=help_text)

    def clean(self) -> None:
        if self.cleaned_data.get("seen_version") not in (None, self.instance.version):
            raise forms.ValidationError("Somebody has changed this config since you opened it. Open it again.")


class ConfigAdmin(ScopedAdmin):
    """A config is made when its partner gets a currency, and is then only ever changed."""

    section, icon = "Games", "casino"
    changing_needs = Role.OWNER
    form = ConfigForm
    list_display = ("__str__", "status", "limits", "returns", "version", "mtime")
    list_select_related = ("partner", "currency")
    list_filter = ("status",)
    ordering = ("partner__name", "currency")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        if self.has_change_permission(request):
            return [*self.model().terms(), "versions", "seen_version"]
        return ["settings", *(["odds_grid"] if obj.wagers() else []), "versions"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["settings", "odds_grid", "versions"]

    def get_urls(self) -> list[URLPattern]:
        view, name = self.admin_site.admin_view(self.returns_view), f"{self.opts.app_label}_{self.opts.model_name}"
        return [path("<path:object_id>/returns/", view, name=f"{name}_returns"), *super().get_urls()]

    def returns_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        config = self.get_object(request, object_id)
        if not (self.has_change_permission(request) and config.wagers()):
            raise PermissionDenied
        form = self.get_form(request, config)(request.GET, instance=config)
        form.full_clean()  # which gives `config` whatever else was typed, since a rule can change the chances
        try:
            typed = odds_for_return(config.wagers(), request.GET["return"]) if "return" in request.GET else None
        except ValueError as problem:
            return JsonResponse({"problem": str(problem)})
        return JsonResponse({"rows": judge(config, typed or form["odds"].data)})

    def limits(self, config: GameConfig) -> str:
        return f"{config.currency.money.show(config.bet_min)} to {config.currency.money.show(config.bet_max)}"

    @admin.display(description="return to player")
    def returns(self, config: GameConfig) -> str | None:
        wagers = sorted(config.wagers(), key=lambda wager: wager.returns)
        return f"{wagers[0].return_percent} to {wagers[-1].return_percent}" if wagers else None

    def settings(self, config: GameConfig) -> str:
        return labelled(settings_in_words(config).items())

    @admin.display(description="odds")
    def odds_grid(self, config: GameConfig) -> str:
        return _odds_grid(config)

    def versions(self, config: GameConfig) -> str:
        all_of_them = list_of(
            ConfigVersion, partner__id__exact=config.partner_id, game=config.game, currency=config.currency_id
        )
        links = [link("../history/", "Who changed what"), link(all_of_them, "Every version")]
        return joined([f"This is version {config.version}", *links])


@admin.register(ConfigVersion)
class ConfigVersionAdmin(ScopedAdmin):
    section = ""
    list_display = ("__str__", "saved_at")
    list_select_related = ("partner", "currency")
    fields = ("saved_at", "settings", "odds")
    ordering = ("-id",)
    linked_by = ("game", "currency")

    def settings(self, version: ConfigVersion) -> str:
        return labelled(settings_in_words(version.config()).items())

    def odds(self, version: ConfigVersion) -> str:
        return _odds_grid(version.config())


def settings_in_words(config: GameConfig) -> dict[str, str]:
    fields = [field for field in config._meta.concrete_fields if field.name in config.terms().keys() - {"odds"}]
    return {str(capfirst(field.verbose_name)): _in_words(config, field) for field in fields}


def _in_words(config: GameConfig, field: Any) -> str:
    value = field.to_python(getattr(config, field.name))
    if value is not None and field.name in config.amount_fields:
        return "; ".join(map(config.currency.money.show, value if isinstance(value, list) else [value]))
    if isinstance(value, bool):
        return "On" if value else "Off"
    return ", ".join(value) if isinstance(value, list) else display_for_field(value, field, "-")


def _odds_grid(config: GameConfig) -> str:
    rows = judge(config, [str(wager.odds) for wager in config.wagers()])
    return render_to_string("partners/odds_grid.html", {"rows": rows}) if rows else "-"
