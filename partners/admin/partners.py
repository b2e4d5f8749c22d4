from typing import Any

from django import forms
from django.contrib import admin
from django.core.validators import FileExtensionValidator
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold import widgets

from core.amounts import write_units
from partners.adminkit.deeds import Secret, deed
from partners.adminkit.fields import SecondsField
from partners.adminkit.scoping import SUPERUSER, Role, ScopedAdmin, is_superuser
from partners.models import Change, Currency, Logo, Partner
from partners.models.configs import add_missing_configs
from partners.models.partners import MAX_ROUND_MS, new_wallet_secret
from partners.origins import OriginsField

MAX_LOGO_KB = 50
LOGO_TYPES = {
    "png": "image/png",
    "jpg": "image/jpeg",
    "jpeg": "image/jpeg",
    "webp": "image/webp",
    "svg": "image/svg+xml",
}


@admin.register(Currency)
class CurrencyAdmin(ScopedAdmin):
    icon = "payments"
    partner_field = "partners"
    viewing_needs = changing_needs = adding_needs = SUPERUSER
    list_display = ("code", "decimals", "play_money")

    def get_readonly_fields(self, request: HttpRequest, obj: Currency | None = None) -> list[str]:
        return ["code"] if obj else []


class PartnerForm(forms.ModelForm[Partner]):
    logo = forms.FileField(
        required=False,
        widget=widgets.UnfoldAdminFileFieldWidget,
        validators=[FileExtensionValidator(list(LOGO_TYPES))],
        help_text=f"Shown square, beside the name. At most {MAX_LOGO_KB} KB.",
    )
    remove_logo = forms.BooleanField(required=False, widget=widgets.UnfoldBooleanSwitchWidget)
    origins = OriginsField(widget=widgets.UnfoldAdminTextareaWidget({"rows": 3, "spellcheck": "false"}))
    least_round_ms = SecondsField(
        MAX_ROUND_MS,
        label="Least time for a round (seconds)",
        required=False,
        help_text="A bet that comes sooner after the player's last must wait. At a table, this is the least pause.",
    )

    class Meta:
        widgets = {"accent": widgets.UnfoldAdminColorInputWidget}  # noqa: RUF012

    def clean_logo(self) -> Any:
        if (upload := self.cleaned_data["logo"]) and upload.size > MAX_LOGO_KB * 1000:
            raise forms.ValidationError(f"This file is {upload.size // 1000} KB, and the most is {MAX_LOGO_KB} KB.")
        return upload

    def clean_currencies(self) -> QuerySet[Currency]:
        chosen: QuerySet[Currency] = self.cleaned_data["currencies"]
        if self.instance.pk and (dropped := self.instance.currencies.exclude(pk__in=chosen).first()):
            raise forms.ValidationError(f"{dropped} cannot be taken away. Switch its games off instead.")
        return chosen


@admin.register(Partner)
class PartnerAdmin(ScopedAdmin):
    icon = "storefront"
    partner_field = "pk"
    changing_needs, adding_needs = Role.OWNER, SUPERUSER
    deeds_need = Role.OWNER
    actions_detail: Any = ("renew_wallet_secret",)
    form = PartnerForm
    list_display = ("name", "time_zone", "is_house", "created_at")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        groups = {
            "Business": ["name", "currencies", "time_zone", *(["guests_allowed"] if obj and obj.is_house else [])],
            "Look": ["accent", *(["logo", "remove_logo"] if self.has_change_permission(request) else [])],
            "Player protection": ["autobet_allowed", "least_round_ms"],
            "Integration": ["origins", "wallet_url"],
        }
        if not self.has_change_permission(request):
            groups["Player protection"][1], groups["Integration"][0] = "least_time_for_a_round", "listed_origins"
        return [(title, {"fields": fields}) for title, fields in groups.items()]

    def least_time_for_a_round(self, partner: Partner) -> str:
        return f"{write_units(partner.least_round_ms, 3)} seconds"

    def listed_origins(self, partner: Partner) -> str:
        return ", ".join(partner.origins) or "-"

    def get_readonly_fields(self, request: HttpRequest, obj: Partner | None = None) -> list[str]:
        return [] if is_superuser(request) else ["currencies", "wallet_url", "least_time_for_a_round", "listed_origins"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        scheme = {"assume_scheme": "https"} if db_field.name == "wallet_url" else {}
        return super().formfield_for_dbfield(db_field, request, **kwargs, **scheme)

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_manytomany(
            db_field, request, widget=widgets.UnfoldAdminCheckboxSelectMultipleWidget, **kwargs
        )

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        add_missing_configs(form.instance)
        if "currencies" in form.changed_data:
            lists = (form.initial.get("currencies", ()), form.cleaned_data["currencies"])
            Change.note(form.instance, currencies=(", ".join(map(str, lists[0])), ", ".join(map(str, lists[1]))))
        if upload := form.cleaned_data["logo"]:
            content_type = LOGO_TYPES[upload.name.rpartition(".")[2].lower()]
            Logo(partner=form.instance, content_type=content_type, content=upload.read()).save()
            Change.note(form.instance, logo=("", upload.name))
        elif form.cleaned_data["remove_logo"]:
            Logo.objects.filter(partner=form.instance).delete()
            Change.note(form.instance, logo=("", "Removed"))

    @deed(
        "New wallet secret",
        "Calls are signed with it at once. Until your wallet has it, bets fail, and credits wait to be sent again.",
        icon="password",
        applies=lambda request, partner: partner.wallet_url,
    )
    def renew_wallet_secret(self, partner: Partner) -> str:
        partner.wallet_secret = new_wallet_secret()
        partner.save(update_fields=["wallet_secret", "config_stamp"])
        Change.note(partner, wallet_secret=("", "Replaced"))
        return Secret(partner.wallet_secret)
